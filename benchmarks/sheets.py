"""How often a sheet is asked about as running totals: when it holds them, and when it does not."""

from itertools import accumulate
from random import Random

from scorekeeper.cli.simulation import round_json
from scorekeeper.formats.sheets.questions import Answers, UnsettledError
from scorekeeper.formats.sheets.reading import read_sheet
from scorekeeper.rules.presets import PRESETS
from tests.helpers import NAMES, score_round

SHEETS = 300


def is_asked_about(rows):
    lines = [NAMES[: len(rows[0])], *rows]
    try:
        read_sheet("\n".join(",".join(map(str, line)) for line in lines).encode(), Answers())
    except UnsettledError:
        return True
    return False


def played_rounds(preset, players, random):
    rounds = (round_json(PRESETS[preset], NAMES[:players], random) for _ in range(100))
    return [list(score_round(r, rules={"preset": preset})["scores"].values()) for r in rounds]


if __name__ == "__main__":
    random = Random(1)
    print(f"{'% asked about':<16}{'rounds':>7}{'of totals':>11}{'of scores':>11}")
    for preset in ("rummy-point", "basic"):
        pools = [played_rounds(preset, players, random) for players in (2, 3, 4)]
        for length in (3, 5, 8):
            sheets = [random.sample(random.choice(pools), length) for _ in range(SHEETS)]
            running = [
                list(zip(*map(accumulate, zip(*s, strict=True)), strict=True)) for s in sheets
            ]
            rates = (100 * sum(map(is_asked_about, kind)) / SHEETS for kind in (running, sheets))
            print(f"{preset:<16}{length:>7}" + "".join(f"{rate:>11.0f}" for rate in rates))
