import re

import pytest
import segno

from scorekeeper.cli.qr import qr_code

LINK = "http://scorebook.test:8300/join/ABCD"


@pytest.mark.parametrize("encoding", ["UTF-8", "cp1252"])
def test_the_terminals_code_is_black_on_white_in_fixed_colours(encoding):
    rows = []
    for line in qr_code(LINK, encoding).encode(encoding).decode(encoding).split("\n"):
        if blocks := line.partition("\x1b[38;5;16;48;5;231m")[2].removesuffix("\x1b[0m"):
            rows += [[block in half for block in blocks] for half in ("▀█", "▄█")]
        else:
            rows.append([colour == "16" for colour in re.findall(r"48;5;(16|231)m  ", line)])
    wanted = [list(map(bool, row)) for row in segno.make(LINK, micro=False).matrix_iter(border=2)]
    assert rows[: len(wanted)] == wanted
