"""A family edits its sheet and its scorebook in turn, and imports the sheet again and again."""

import json
from copy import deepcopy
from dataclasses import dataclass, field
from random import Random

import pytest

from scorekeeper.book.admin.checking import check_games
from scorekeeper.formats.incoming import read_incoming
from scorekeeper.formats.sheets.answers import Answers, UnsettledError
from scorekeeper.rules.presets import PRESETS
from tests.book.test_sheet_imports import undo
from tests.book.test_transfers import bring, exported

FLAGS = {"running_totals": False, "row_per_game": False}


@dataclass
class Round:
    """`written` is on the sheet, `seen` was at the last import, and `stored` is in the book."""

    written: list[int] | None
    seen: list[int] | None = None
    stored: list[int] | None = None


@dataclass
class Game:
    written_day: int
    rounds: list[Round]
    is_marked: bool = False
    """It has no date on the sheet, and is told from the game above by a mark in the preview."""
    id: str = ""
    is_binned: bool = False


@dataclass
class Family:
    random: Random
    headings: list[str] = field(default_factory=lambda: ["Mum", "Dad", "Cy", "Tea"])
    games: list[Game] = field(default_factory=list)
    days: int = 0

    def new_round(self):
        return Round([self.random.choice([-5, 5]) * self.random.randint(1, 30) for _ in range(3)])

    def add_game(self, is_marked=False):
        self.days += 1
        rounds = [self.new_round() for _ in range(self.random.randint(4, 6))]
        self.games.append(Game(self.days, rounds, is_marked))

    def sheet(self):
        lines = [",".join(["Date", *self.headings])]
        for game in self.games:
            date = (
                ""
                if game.is_marked
                else f"{2000 + game.written_day % 25}-{game.written_day // 25 + 1:02}-14"
            )
            for one in (one for one in game.rounds if one.written):
                lines.append(",".join(map(str, [date, *one.written, abs(sum(one.written)) + 5])))
                date = ""
        return "\n".join(lines).encode()

    def edit_sheet(self):
        random, game = self.random, self.random.choice(self.games)
        written = [one for one in game.rounds if one.written]
        is_as_seen = all(one.written == one.seen for one in game.rounds)
        edit = random.choice(
            ["game", "round", "round", "date", "heading", "cell", "insert", "delete"]
        )
        if edit == "game":
            self.add_game()
        elif edit == "round":
            game.rounds.append(self.new_round())
        elif edit == "date":
            self.days += 1
            game.written_day = self.days
        elif edit == "heading":
            self.headings[random.randrange(4)] = f"Nick{''.join(random.choices('abcdefg', k=4))}"
        elif edit == "cell" and is_as_seen:
            one, at = random.choice(written), random.randrange(3)
            one.written = [*one.written[:at], one.written[at] + 500, *one.written[at + 1 :]]
        elif edit == "insert" and is_as_seen:
            game.rounds.insert(game.rounds.index(random.choice(written[1:])), self.new_round())
        elif edit == "delete" and is_as_seen and len(written) > 4:
            random.choice(written[1:-1]).written = None

    def edit_book(self, api, owner):
        random = self.random
        game = random.choice([one for one in self.games if one.id])
        edit = random.choice(["correct", "correct", "void", "date", "rename", "bin"])
        if edit == "bin" or game.is_binned:
            game.is_binned = not game.is_binned
            api.event(game.id, "set_binned", binned=game.is_binned)
            return
        scored = api.game(game.id)
        one, theirs = random.choice(list(zip(stored_rounds(game), scored["rounds"], strict=True)))
        if edit == "correct":
            one.stored = [one.stored[0] + 1, *one.stored[1:]]
            entries = {
                name: {"score": n} for name, n in zip(scored["players"], one.stored, strict=True)
            }
            body = {"entries": entries, "base_revision": theirs["revision"]}
            assert api.put(f"games/{game.id}/rounds/{theirs['id']}", body).status_code == 200
        elif edit == "void" and len(scored["rounds"]) > 2:
            one.stored = None
            api.event(game.id, "void", round=theirs["id"])
        elif edit == "date":
            api.event(game.id, "set_details", date=f"1999-01-{random.randint(10, 28)}")
        elif edit == "rename":
            owner.post("/players/1/rename", data={"name": f"Gran {random.getrandbits(20)}"})

    def needs_a_question(self):
        for game in (one for one in self.games if one.id and not one.is_binned):
            last_seen = max(at for at, one in enumerate(game.rounds) if one.seen)
            for one in game.rounds[: last_seen + 1]:
                if one.written != one.seen and (one.stored or not one.seen):
                    return True
        return False

    def imported(self, mends):
        for game in (one for one in self.games if not one.is_binned):
            last_seen = max((at for at, one in enumerate(game.rounds) if one.seen), default=-1)
            for at, one in enumerate(game.rounds):
                if one.written and not one.seen and (mends or at > last_seen):
                    one.stored = one.written
                elif mends and one.stored and one.seen and not one.written:
                    one.stored = None
                elif mends and one.stored and one.seen:
                    cells = zip(one.written, one.seen, one.stored, strict=True)
                    one.stored = [ours if now == then else now for now, then, ours in cells]
                one.seen = one.written


def stored_rounds(game):
    return [one for one in game.rounds if one.stored]


def assert_agrees(app, family):
    stored = {
        game["id"]: [
            [one["entries"][name]["score"] for name in game["players"]] for one in game["rounds"]
        ]
        for game in json.loads(exported(app))["games"]
    }
    games = (game for game in family.games if game.id)
    assert stored == {game.id: [one.stored for one in stored_rounds(game)] for game in games}


def import_first(app, family):
    """With a name typed over a column, another given to a player, a column left out and a mark."""
    (table,) = read_incoming("f", family.sheet(), Answers(), None, PRESETS).sheet.tables
    parts = {
        f"{table.columns[2].key}-name": "Bob",
        table.columns[4].key: "other",
        table.rows[len(family.games[0].rounds) + 1].key: "opening",
    }
    return bring(app, family.sheet(), parts=parts, renames={"Mum": "Grandma"}, **FLAGS)


def import_again(app, family, mends):
    if not family.needs_a_question():
        return bring(app, family.sheet())
    with pytest.raises(UnsettledError):
        bring(app, family.sheet())
    return bring(app, family.sheet(), mend=mends)


def note_import(family, plan, mends):
    new_games = [game for game in family.games if not game.id]
    for game, journal in zip(new_games, plan.new, strict=True):
        game.id = journal.stored.id
    family.imported(mends)


@pytest.mark.parametrize("seed", range(12))
def test_no_game_is_doubled_and_no_edit_is_lost(app, api, owner, seed):
    family = Family(random := Random(seed))
    for is_marked in (False, True, False):
        family.add_game(is_marked)
    note_import(family, import_first(app, family), mends=True)
    for _ in range(8):
        for _ in range(random.randint(0, 3)):
            family.edit_sheet()
        for _ in range(random.randint(0, 2)):
            family.edit_book(api, owner)
        before, mends = deepcopy(family.games), random.random() < 0.6
        plan = import_again(app, family, mends)
        note_import(family, plan, mends)
        assert_agrees(app, family)
        assert len(plan.in_bin) == sum(game.is_binned for game in family.games)
        if (plan.new or plan.updated) and random.random() < 0.25:
            assert undo(app) == []
            family.games = before
            assert_agrees(app, family)
    assert len(api.get("players").json["players"]) in (0, 3)
    with app.app_context():
        assert not any(finding.problem for finding in check_games())
