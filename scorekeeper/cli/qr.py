"""A QR code for the terminal. segno's own takes the theme's colours, so can come out inverted."""

from itertools import zip_longest

import segno

# A theme changes the first 16 of a terminal's colours, but not these.
_BLACK, _WHITE = 16, 231
_RESET = "\x1b[0m"


def qr_code(link: str, encoding: str) -> str:
    rows = [list(row) for row in segno.make(link, micro=False).matrix_iter(border=2)]
    # Half blocks keep the code small, but not every terminal's encoding has them.
    if encoding.lower().replace("-", "") == "utf8":
        lines = [
            f"\x1b[38;5;{_BLACK};48;5;{_WHITE}m"
            + "".join(" ▄▀█"[2 * top + foot] for top, foot in zip_longest(*pair, fillvalue=0))
            for pair in zip_longest(rows[::2], rows[1::2], fillvalue=[0])
        ]
    else:
        lines = [
            "".join(f"\x1b[48;5;{_BLACK if dark else _WHITE}m  " for dark in row) for row in rows
        ]
    return "\n".join(line + _RESET for line in lines)
