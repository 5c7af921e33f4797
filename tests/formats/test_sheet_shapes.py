"""The many shapes in which families keep score. Each game is (date, rounds, totals)."""

import io
import json
import re
import zipfile

import pytest
import xlwt
from openpyxl import load_workbook

from scorekeeper.formats.sheets.game_reader import sums_of
from scorekeeper.rules.errors import InputError
from tests.formats.test_sheets import PLAIN, ROUNDS, games, read, rounds, workbook

ONE = [("", 3, {"Ann": 75, "Bob": 70})]
FIRST, SECOND = (2, {"Ann": 45, "Bob": 65}), (1, {"Ann": 30, "Bob": 5})
TWO = [("", *FIRST), ("", *SECOND)]
DATED = [("2024-07-01", *FIRST), ("2024-07-14", *SECOND)]
RESULTS = [("2024-07-01", 1, {"Ann": 310, "Bob": 95}), ("2024-07-14", 1, {"Cy": 80, "Di": 305})]


def summed(sheet, **answers):
    return [(g.played_on, len(g.rounds), dict(sums_of(g.rows))) for g in games(sheet, **answers)]


def flags(sheet, **answers):
    return [option.flag for asked in read(sheet, **answers).questions for option in asked.options]


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("Easter 2024\nAnn,Bob\n45,-15\n0,80\n\nSummer 2024\nAnn,Bob\n30,5", TWO),
        ("Ann Bob\n45 -15\n0 80\n\nAt the lake, later\nAnn Bob\n30 5", TWO),
        ("1/7/24,Ann,Bob\n1,45,-15\n2,0,80\n\n14/7/24,Ann,Bob\n1,30,5", DATED),
        ("Mon 1 July 2024 (rain)\nAnn,Bob\n45,-15\n0,80\n\n14 juillet 2024\nAnn,Bob\n30,5", DATED),
        ("1 July 2024 # ferry\nAnn Bob\n45 -15\n0 80\n\nJuly 14, 2024\nAnn Bob\n30 5", DATED),
        ("Datum;Ann;Bob\n1. Juli 2024;45;-15\n1. Juli 2024;0;80\n14. Juli 2024;30;5", DATED),
        ("Timestamp,Ann,Bob\n2024/07/01 9:05:02 PM EST,45,-15\n2024/07/01 11:50:00 PM EST,0,80\n"
         "2024/07/14 1:00:00 AM CET,30,5", DATED),
        ("Game 1,,,,Game 2\nRound,Ann,Bob,,Round,Ann,Bob\n1,45,-15,,1,30,5\n2,0,80", TWO),
        ("Ann,Bob,,Ann,Bob\n45,-15,,30,5\n0,80", TWO),
        ("Round,Ann,Bob,Round,Ann,Bob\n1,45,-15,1,30,5\n2,0,80", TWO),
        ("Game,Hand,Player,Score\n1,1,Ann,45\n1,1,Bob,-15\n1,2,Ann,0\n1,2,Bob,80\n2,1,Ann,30\n"
         "2,1,Bob,5", TWO),
        ("Player,Round,Points\nAnn,1,45\nAnn,2,0\nAnn,3,30\nBob,1,-15\nBob,2,80\nBob,3,5", ONE),
        ("Hand,Winner,Points\n1,Ann,45\n2,Bob,70\n3,Ann,30", ONE),
        ("Porch rummy\n\nPlayed 2024-07-01 19:45\nAnn 310\nBob 95\n\n2024-07-14\nCy 80\nDi 305",
         RESULTS),
        ("2024-07-01\nAnn: 310\nBob: 95\nGame 2024-07-14\nCy: 80\nDi: 305", RESULTS),
        ("Date,Name,Score\n2024-07-01,Ann,310\n2024-07-01,Bob,95\n2024-07-14,Cy,80\n,Di,305",
         RESULTS),
        ("2024-07-01\n\nAnn Bob\n310 95\n\nCy Di Ed\n80 305 5",
         [RESULTS[0], ("2024-07-01", 1, {"Cy": 80, "Di": 305, "Ed": 5})]),
        ("# We play to 300 with 2 decks\n\nAnn Bob\n45 -15\n# tea at 4\n0 80\n30 5", ONE),
        ("| Hand | Ann | Bob |\n|-:|:-:|-|\n|1|**45**|-15|\n|2|0|__80__|\n|3|30|5|", ONE),
        ("Round,Ann,,Bob,\n1,45,45,-15,-15\n2,0,45,80,65\n3,30,75,5,70", ONE),
        ("Round,Ann pts,Bob pts,Ann phase,Bob phase\n1,45,-15,1,1\n2,0,80,2,2\n3,30,5,3,2", ONE),
        (",Ann,Bob\n,45,-15\n,0,80\n,30,5\nTotal,75,70\nPlace,1,2", ONE),
        ("Round,Ann,Bob\n10,45,-15\nJ,0,80\nQ,30,5", ONE),
        ("Name,3s,4s,Jacks,Total\nAnn,45,0,30,75\nBob,-15,80,5,70", ONE),
        ("Ann,Outdoors,Bob\n45,TRUE,-15\n0,FALSE,80\n30,TRUE,5", ONE),
        ("Ann 45 0 30 45 45 75\nBob -15 80 5 -15 65 70", ONE),
        ("Ann 45 0 30 75\n\nBob -15 80 5 70\n\nCy 5 10 20 35\n\nDi 60 5 5 70",
         [("", 3, {"Ann": 75, "Bob": 70, "Cy": 35, "Di": 70})]),
        ("Ann Bob\n45 -15\n0 80 # 3 jokers\n30 5 after 2 deals", ONE),
        ("Porch 2024-07-01 20.15\nAnn 310\nBob 95", RESULTS[:1]),
        ("Trump,Ann,Bob\n10,45,-15\nJ,0,80\nQ,30,5\nTotal,75,70", ONE),
        ("Round,Name,Running total,Score this round\n1,Ann,45,45\n1,Bob,-15,-15\n2,Ann,45,0\n"
         "2,Bob,65,80\n3,Ann,75,30\n3,Bob,70,5", ONE),
        ("Ann,Bob,,\n45,-15,45,-15\n0,80,45,65\n30,5,75,70", ONE),
        ("Date,Ann,Bob\n13/03/68,30,5", [("1968-03-13", *SECOND)]),
        ("Nan,Bob\n45,-15\n0,80", [("", 2, {"Nan": 45, "Bob": 65})]),
        ("Cy,Ann,Bob\n0,45,5\n1,0,5\n0,30,5\n1,0,55", [("", 4, {"Cy": 2, "Ann": 75, "Bob": 70})]),
        ("Date,Round,Ann,Bob\n2024-07-01,1,45,-15\n,2,0,80\n2024-07-02,3,30,5\n,Total,75,70",
         [("2024-07-01", *ONE[0][1:])]),
        (",Ann,Bob\nGame 1,45,-15\n,0,80\nGame 2,30,5", TWO),
        (",Ann,Bob\n3 cards,45,-15\n4 cards,0,80\n5 cards,30,5", ONE),
        ("Round,Ann,Bob\n9,45,-15\n10,0,80\nJack,30,5", ONE),
        (",Ann,Bob\n10,45,-15\nJack,0,80\nQueen,30,5", ONE),
        ("Game 1 - 1 July 2024\nAnn = 310\nBob = 95", RESULTS[:1]),
        ("Hand,Winner,Points\n1,Ann,5\n2,Bob,28\n3,Bob,19\n4,Bob,20\n5,Bob,31",
         [("", 5, {"Ann": 5, "Bob": 98})]),
        ("Game,Hand,Player,Score,Won game\n1,1,Ann,45,no\n1,1,Bob,-15,yes\n1,2,Ann,0,no\n"
         "1,2,Bob,80,yes", TWO[:1]),
        ("Hand,Player,Score,Winner\n1,Ann,0,0\n1,Bob,80,1\n2,Ann,45,1\n2,Bob,-15,0", TWO[:1]),
        ("2024-07-01,,,2024-07-14,\nAnn,Bob,,Cy,Di\n310,95,,80,305", RESULTS),
        ("Ann,Bob,,Ann,Cy\n45,-15,,30,5\n0,80", [TWO[0], ("", 1, {"Ann": 30, "Cy": 5})]),
        ("Date,Player 1,Score 1,Player 2,Score 2\n2024-07-01,Ann,310,Bob,95\n"
         "2024-07-14,Cy,80,Di,305", RESULTS),
        ("Date,Winner,Winner score,Loser,Loser score\n2024-07-01,Ann,310,Bob,95\n"
         "2024-07-14,Di,305,Cy,80", RESULTS),
        ("2024-07-01 Ann 310 Bob 95\n2024-07-14 Di 305 Cy 80", RESULTS),
        ("Round,Ann,Bob\nCarried over,45,-15\n1,0,80\n2,30,5", ONE),
        ("Round,Ann,Bob\n3,45,-15\n4,0,80\n5,30,5\n4,0,0\n3,0,0", [("", 5, ONE[0][2])]),
        ("Deal,Ann,Bob\n7,45,-15\n6,0,80\n5,30,5\n6,0,0\n7,0,0", [("", 5, ONE[0][2])]),
        (",Ann,,Bob,\nRound,Phase,Points,Phase,Points\n1,1,45,1,-15\n2,2,0,2,80\n3,3,30,2,5", ONE),
        ("Hand,Won by,Score\n1,Ann,45\n2,Bob,70\n3,Ann,30", ONE),
        ("Hand,Knocker,Points\n1,Ann,45\n2,Bob,70\n3,Ann,30", ONE),
        ("Round,Who,Penalty\n1,Ann,45\n1,Bob,-15\n2,Ann,0\n2,Bob,80", TWO[:1]),
        ("2024-07-01\n- Ann 310\n- Bob 95", RESULTS[:1]),
        ("Hand|Ann|Bob\n-|-|-\n1|_45_|-15\n2|0|`80`\n3|30|5", ONE),
        ("Ann Bob\n45 -15 (2 jokers)\n0 80 -- tea at 4\n30 5", ONE),
        (",Ann,Bob\n3,45,-15\n4,0,80\n5,30,5", ONE),
        ("Name,2 sets,Set and run,2 runs,Total\nAnn,45,0,30,75\nBob,-15,80,5,70", ONE),
        ("Hand,Ann,Bob,Ann,Bob\n1,45,-15,45,-15\n2,0,80,45,65\n3,30,5,75,70", ONE),
        ("Hand,Ann,Running,Bob,Running\n1,45,45,-15,-15\n2,0,45,80,65\n3,30,75,5,70", ONE),
        ("No,Ann,,Bob,\n,Hand,Total,Hand,Total\n1,45,45,-15,-15\n2,0,45,80,65\n3,30,75,5,70", ONE),
        ("Hand,Ann,Bob,,,Ann,Bob\n1,45,-15,,Sum,75,70\n2,0,80\n3,30,5", ONE),
        ("Ann,Bob,Cy\n85,40,-5\n45,90,10\n60,55,-10",
         [("", 3, {"Ann": 190, "Bob": 185, "Cy": -5})]),
    ],
)  # fmt: skip
def test_a_shape_that_is_read_with_no_question(sheet, expected):
    assert summed(sheet) == expected


@pytest.mark.parametrize(
    ("sheet", "flag", "answers", "expected"),
    [
        ("Ann,Bob\n45,20\n75,70", "--running-totals", {"running_totals": True},
         [("", 2, ONE[0][2])]),
        ("Date,Ann,Bob\n31 Dec,45,-15\n31 Dec,0,80\n2 Jan,30,5", "--year YYYY", {"year": 2023},
         [("2023-12-31", *FIRST), ("2024-01-02", *SECOND)]),
        ("Game,Ann,Bob,Winner\n1,310,95,Ann\n2,80,305,Bob", "--row-per-game",
         {"row_per_game": True},
         [("", 1, {"Ann": 310, "Bob": 95}), ("", 1, {"Ann": 80, "Bob": 305})]),
        ("Ann,Bob,Cy\n,,34\n22,,\n,,7", "--blank-is-zero", {"blank_is_zero": True},
         [("", 3, {"Ann": 22, "Bob": 0, "Cy": 41})]),
        ("Ann,Bob,Max\n45,-15,30\n0,80,80\n30,5,35", "--skip Max", {"skip": ["max"]}, ONE),
        ("turns_taken,Ann,Bob\n9,45,-15\n14,0,80\n7,30,5", "--skip turns_taken",
         {"players": ["Ann", "Bob"]}, ONE),
        (",Ann,Bob\n,45,-15\n,0,80\n,30,5\nTotal,75,70\nStars,4,2", "--skip Stars",
         {"skip": ["Stars"]}, ONE),
        ("Hand,Ann,Bob,,Record,Ann,Bob\n1,45,-15,,So far,75,70\n2,0,80,,Mean hand,25,23.3\n3,30,5",
         "--skip Record", {"skip": ["Record"]}, ONE),
        ("Ann 45 5 50 15 65 10 75\nBob 15 20 35 5 50 30 80", "--ignore-totals",
         {"ignore_totals": True}, [("", 4, {"Ann": 75, "Bob": 70})]),
        *((f"{said}\n{PLAIN}", "--rules any-low", {"rules": "contract"}, ONE)
          for said in ("Winner: fewest points", "Highest score loses")),
        ("Hand,Ann,Bob,Winner\n1,45,-15,Bob\n2,0,80,Ann\n3,30,5,Bob", "--rules any-low",
         {"rules": "contract"}, ONE),
        ("Hand,Name,Score,Winner\n1,Ann,45,Ann\n1,Bob,-15,Ann\n2,Ann,0,Ann\n2,Bob,80,Ann",
         "--rules any-low", {"rules": "contract"}, TWO[:1]),
        ("Ann,Bob\n45,-15\n0,80\n\n30,5", "--split-at-gaps", {"split_at_gaps": True}, TWO),
        ("Ann,Bob\n45,-15\n0,80\n\n30,5", "--ignore-gaps", {"split_at_gaps": False}, ONE),
        ("Buys,Ann,Bob\n3,45,-15\n1,0,80\n4,30,5", "--skip Buys", {"skip": ["Buys"]}, ONE),
        ("Ann,Bob,Up,Down\n45,-15,45,-15\n0,80,45,65\n30,5,75,70", "--skip Up",
         {"players": ["Ann", "Bob"]}, ONE),
        ("Cy,Ann,Bob\n0,45,-15\n1,0,80\n2,30,5", "--players Ann,Bob,Cy",
         {"players": ["Ann", "Bob", "Cy"]}, [("", 3, {"Cy": 3, "Ann": 75, "Bob": 70})]),
        ("Date,Ann,Bob\n2024-07-01,5,-5\n2024-07-08,-9,9\n2024-07-08,7,-7\n2024-07-15,2,-2",
         "--row-per-game", {"row_per_game": True},
         [(f"2024-07-{day}", 1, {"Ann": n, "Bob": -n})
          for day, n in (("01", 5), ("08", -9), ("08", 7), ("15", 2))]),
        (f"Lowest score wins\n{PLAIN}", "--rules any-low", {"rules": "contract"}, ONE),
        (f"{PLAIN}Winner: Bob", "--rules any-low", {"trust_rules": True}, ONE),
        ("Date,Round,Ann,Bob\n2024-07-01,1,45,-15\n,2,0,80\n2024-07-02,3,30,5", "--day-per-game",
         {"past_midnight": False}, [DATED[0], ("2024-07-02", *SECOND)]),
        *((f"{said}\n{PLAIN}", "--rules any-low", {"rules": "contract"}, ONE)
          for said in ("Bob wins!", "Champion: Bob", "Penalty points", "Low after 3 hands wins")),
        *((f"Ann,Bob\n45,-15\n0,80\n{rule}\n30,5", "--split-at-gaps", {"split_at_gaps": True}, TWO)
          for rule in ("-,-", "***", "===,===")),
        ("Date,Ann,Bob\n2024-07-01 23:20,45,-15\n2024-07-01 11:50 PM,0,80\n2024-07-02 00:15,30,5",
         "--past-midnight", {"past_midnight": True}, [("2024-07-01", *ONE[0][1:])]),
        ("#,Date,Ann,Bob,Won by\n1,2024-07-01,310,95,Ann\n2,,80,305,Bob\n3,2024-07-14,300,5,Ann",
         "--row-per-game", {"row_per_game": True},
         [("2024-07-01", 1, {"Ann": 310, "Bob": 95}), ("2024-07-01", 1, {"Ann": 80, "Bob": 305}),
          ("2024-07-14", 1, {"Ann": 300, "Bob": 5})]),
        ("Cy,Ann,Bob\n1,45,-15\n1,0,80\n2,30,5", "--players Ann,Bob,Cy",
         {"players": ["Ann", "Bob", "Cy"]}, [("", 3, {"Cy": 4, "Ann": 75, "Bob": 70})]),
        ("Bout,Ann,Bob\n1,45,-15\n1,0,80\n2,30,5", "--players Ann,Bob",
         {"players": ["Ann", "Bob"]}, TWO),
        ("Ann,Bob,Draws\n44,-15,11\n3,78,14\n21,5,9\n7,2,17", "--skip Draws", {"skip": ["Draws"]},
         [("", 4, ONE[0][2])]),
        (",Ann,Bob\n,45,-15\n,0,80\n,30,5\nFinish,1,2", "--skip Finish", {"skip": ["Finish"]}, ONE),
        (",Ann,Bob\nGame 1,310,95\nGame 2,80,305", "--row-per-game", {"row_per_game": True},
         [("", 1, {"Ann": 310, "Bob": 95}), ("", 1, {"Ann": 80, "Bob": 305})]),
        *((f"Round,Ann,Bob\n1,45,-15\n2,0,80\n3,30,5\nTotal,75,70\n{said}", "--rules any-low",
           {"rules": "contract"}, ONE)
          for said in ("Place,2,1", "Rank,2nd,1st", "Winner,,X", ",,WINNER")),
        ("Name,1,2,3,Total,Place\nAnn,45,0,30,75,2\nBob,-15,80,5,70,1", "--rules any-low",
         {"rules": "contract"}, ONE),
        ("Date,Player,Score,Rank\n2024-07-01,Ann,310,2\n2024-07-01,Bob,95,1", "--rules any-low",
         {"rules": "contract"}, RESULTS[:1]),
        ("Round,Ann,Bob,Notes\n1,45,-15,lowest wins\n2,0,80\n3,30,5", "--rules any-low",
         {"rules": "contract"}, ONE),
        ("Joker,Ann,Bob\n7,45,-15\n13,0,80\n9,30,5", "--skip Joker", {"skip": ["Joker"]}, ONE),
        ("Hand,Ann,Bob,,Card,Worth\n1,45,-15,,Ace,15\n2,0,80,,King,10\n3,30,5,,Pip,5",
         "--skip Worth", {"skip": ["Worth"]}, ONE),
        ("Hand,Ann,Bob,,Card,Value\n1,45,-15,,Ace,15\n2,0,80,,King,10\n3,30,5",
         "--skip 'Card Value'", {"skip": ["Card Value"]}, ONE),
        ("Ann,Bob\n45,-15\n0,80\n\nRematch\nAnn,Bob\n30,5\n\nAll time\nBob,Ann\n70,75",
         "--skip 'All time'", {"skip": ["All time"]}, TWO),
    ],
)  # fmt: skip
def test_a_shape_that_is_asked_about(sheet, flag, answers, expected):
    assert flag in flags(sheet)
    assert summed(sheet, **answers) == expected


@pytest.mark.parametrize(
    ("sheet", "choice", "expected"),
    [
        ("Ann,Bob\n45,-15\n0,80\n30,5\n75,70\n0,0", "Leave it out", [("", 4, ONE[0][2])]),
        ("Ann,Bob\n75,70\n45,-15\n0,80\n30,5", "Leave it out", ONE),
        (",Ann,Bob\n,45,-15\n,0,80\n,30,5\nTotal,75,70\n,1,2", "Leave it out", ONE),
        ("Round,Ann,Bob\n1,45,-15\n2,0,80\nTiebreak,30,5", "It is a round", ONE),
        ("Hand,Player,Melded,Held,Net\n1,Ann,50,5,45\n1,Bob,10,25,-15\n2,Ann,20,20,0\n"
         "2,Bob,80,0,80", "It has the scores", TWO[:1]),
    ],
)  # fmt: skip
def test_a_shape_that_the_preview_asks_about(sheet, choice, expected):
    (asked,) = read(sheet).questions
    value = next(option.value for option in asked.options if option.label == choice)
    assert summed(sheet, parts={asked.key: value}) == expected


def test_two_scores_in_one_cell_are_not_taken_for_a_sum():
    with pytest.raises(InputError, match="row 3, column 1"):
        games("Ann\tBob\n0\t80\n45 -15\n30\t5")


def test_dashes_with_a_total_may_be_a_player_who_always_went_out():
    sheet = "Hand,Ann,Bob,Cy\n1,45,15,-\n2,5,80,-\n3,30,5,-\nTotal,80,100,0"
    assert "--blank-is-zero" in flags(sheet, rules="contract")


@pytest.mark.parametrize("heading", ["", "Weekday", "Where"])
def test_words_beside_runs_of_rows_may_name_the_games(heading):
    sheet = f"{heading},Ann,Bob\nLunch,45,-15\n,0,80\nSupper,30,5"
    (asked,) = read(sheet).questions
    assert summed(sheet, parts={asked.key: asked.options[0].value}) == TWO


@pytest.mark.parametrize(
    ("sheet", "typed"),
    [
        ("Ann,Bob\n4S,-15\n0,8O\n30,5", ["45", "80"]),
        ("Hand\tAnn\tBob\n1\t45\t-15\n2 0 80\n3\t30\t5", ["2 0 80"]),
        ("Ann 45 0 30\n\nBob -15 5", ["-15 80 5"]),
        ("Ann,45,0,30\nBob,-15,8O,5", ["80"]),
    ],
)
def test_what_cannot_be_read_can_be_retyped(sheet, typed):
    assert summed(sheet, parts=dict(zip(read(sheet).faulty_cells, typed, strict=True))) == ONE


def test_a_dash_is_asked_about_only_if_it_decides_who_wins():
    sheet = "Ann,Bob,Cy\n10,-,30\n-,15,20"
    assert (flags(sheet), flags(sheet, rules="contract")[0]) == ([], "--blank-is-zero")


def test_every_cell_that_is_not_used_is_reported():
    sheet = "Kept by Di\nRound,Ann,Bob,Mood\n1,45,-15,fine\n2,0,80\nTotal,45,65,,,wow\nMean,22,32"
    told = " ".join(read(sheet).remarks)
    assert all(unused in told for unused in ("Kept by Di", "Mood", "wow", "Mean 22 32"))


def test_the_user_can_give_any_row_and_column_its_role():
    sheet = "We,pts,They,pts\nAnn,45,Bob,-15\nBob,80,Ann,0\nAnn,999,Bob,999\nAnn,30,Bob,5"
    (table,) = read(sheet).tables
    roles = zip(table.columns, ["names", "points"] * 2, strict=True)
    parts = {column.key: role for column, role in roles} | {table.rows[3].key: "out"}
    assert rounds(sheet, parts=parts) == [ROUNDS]


@pytest.mark.parametrize("name", ["Zoë", "É", "−Ann", "Łucja", "Ann’s"])
def test_utf8_is_never_taken_for_another_encoding(name):
    assert list(rounds(PLAIN.replace("Ann", name))[0][0]) == [name, "Bob"]


def test_any_other_encoding_can_be_named():
    data = PLAIN.replace("Ann", "Łucja").encode("cp1250")
    assert list(rounds(data, encoding="cp1250")[0][0]) == ["Łucja", "Bob"]


def changed(data, change):
    change(book := load_workbook(io.BytesIO(data)))
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def test_worksheets_give_their_dates_and_a_hidden_one_is_left_out():
    def name(book):
        for sheet, title in zip(book, ("1 Jul 2024", "14 Jul 2024", "Old", "All"), strict=True):
            sheet.title = title
        book["Old"].sheet_state = "hidden"

    heading = ["Ann", "Bob"]
    tables = [[45, -15], [0, 80]], [[30, 5]], [[1, 2]], [[45, 65], [30, 5]]
    data = changed(workbook(*([heading, *rows] for rows in tables)), name)
    assert flags(data)[0] == "--skip All"
    assert summed(data, skip=["all"]) == DATED
    assert "“Old” is hidden" in " ".join(read(data).remarks)


def rezipped(data, old, new):
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(out := io.BytesIO(), "w") as to,
    ):
        for name in source.namelist():
            to.writestr(name, re.sub(old, new, source.read(name)))
    return out.getvalue()


@pytest.mark.parametrize("formula", ["=30+15", "=A2*9", "=SUM(30,15)"])
def test_a_formula_that_was_saved_as_zero_is_not_read_as_zero(formula):
    data = rezipped(
        workbook([["Ann", "Bob"], [5, 10], [0, formula]]), rb"<v ?/>|<v></v>", b"<v>0</v>"
    )
    if formula == "=30+15":
        assert rounds(data)[0][1]["Bob"] == 45
    else:
        assert "formula" in str(read(data).problem)


def test_an_old_excel_file():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Scores")
    for row, line in enumerate(PLAIN.split()):
        for column, cell in enumerate(line.split(",")):
            sheet.write(row, column + 1, int(cell) if row else cell)
    sheet.write(0, 0, "Date")
    sheet.write(1, 0, 45474, xlwt.easyxf(num_format_str="D-MMM-YY"))
    book.save(saved := io.BytesIO())
    assert summed(saved.getvalue()) == [("2024-07-01", *ONE[0][1:])]


def ods(rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("content.xml", f"<d {spaces}><table:table>{rows}</table:table></d>")
    return packed.getvalue()


def test_a_libreoffice_file_with_repeated_rows_and_cells():
    names = "".join(f"<table:table-cell><text:p>{n}</text:p></table:table-cell>" for n in "AB")
    row = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'.format
    cell = '<table:table-cell table:number-columns-repeated="{}" {}/>'.format
    fives, nothing = cell(2, 'office:value="5"'), cell(16_000, "")
    data = ods(row(1, names) + row(2, fives + nothing) + row(1_000_000, nothing))
    assert rounds(data, running_totals=False) == [[{"A": 5, "B": 5}] * 2]
    with pytest.raises(InputError, match="at most 200,000 rows"):
        read(ods(row(10**9, fives)))


def test_libreoffice_names_keep_their_spaces_and_a_covered_cell_is_no_score():
    cell = "<table:table-cell {}><text:p>{}</text:p></table:table-cell>".format
    names = cell("", "Ann<text:s/>Lee") + cell("", "Bob<text:line-break/><text:span>Jo</text:span>")
    names += cell('office:string-value="Cy"', "Player: Cy")
    scores = cell("", 5) + '<table:covered-table-cell office:value="99"/>' + cell("", 10)
    rows = (names, scores, cell("", 0) + cell("", 20) + cell("", 5))
    data = ods("".join(f"<table:table-row>{row}</table:table-row>" for row in rows))
    assert rounds(data) == [[{"Ann Lee": 5, "Cy": 10}, {"Ann Lee": 0, "Bob Jo": 20, "Cy": 5}]]


def bg_stats(games, *plays):
    """Each play is its game's place in `games`, its players' parts and any other keys."""
    players = [{"id": 0, "name": "Ann"}, {"id": 1, "name": "Bob"}]
    players.append({"id": 9, "name": "Anonymous player", "isAnonymous": True})
    return json.dumps({
        "players": players,
        "games": [{"id": at, "name": name, "highestWins": True} for at, name in enumerate(games)],
        "plays": [
            {"gameRefId": game, **more, "playerScores": [
                {"playerRefId": at if at < 2 else 9, **part} for at, part in enumerate(parts)
            ]}
            for game, parts, more in plays
        ],
    })  # fmt: skip


def test_bg_stats_guests_stay_apart_and_unscored_or_ignored_plays_are_left_out():
    parts = [{"score": "60+15+"}, {"score": "2*30+10"}, {"score": 5}, {"score": "10"}]
    plays = [(0, [{}, {"score": ""}], {}), (0, parts, {"ignored": True}), (0, parts, {})]
    content = bg_stats(["Rummy"], *plays)
    totals = {"Ann": 75, "Bob": 70, "Anonymous player": 5, "Anonymous player 2": 10}
    assert summed(content) == [("", 1, totals)]
    assert "without scores: 1 play" in " ".join(read(content).remarks)


def test_two_bg_stats_players_of_one_name_stay_apart_in_every_play():
    content = json.loads(bg_stats(["Rummy"], (0, [{"score": "100+-25"}, {"score": 70}], {})))
    content["players"][1]["name"] = "Ann"
    later = [{"playerRefId": 1, "score": 30}, {"playerRefId": 9, "score": 5}]
    content["plays"].append({"gameRefId": 0, "playerScores": later})
    assert [totals for _, _, totals in summed(json.dumps(content))] == [
        {"Ann": 75, "Ann 2": 70},
        {"Ann 2": 30, "Anonymous player": 5},
    ]


def test_a_file_whose_games_are_all_left_out_says_why():
    plays = ((at, [{"score": 1}, {"score": 0}], {}) for at in range(2))
    with pytest.raises(InputError, match="“Chess” is not a rummy"):
        games(bg_stats(["Chess", "Go"], *plays))


def test_a_bg_stats_team_has_its_score_once():
    parts = [
        {"score": score, "team": team, "winner": team == "0", "anonymousName": name}
        for name, team, score in (
            ("Ann", "0", 310),
            ("Bob", "1", 95),
            ("Cy", "0", 310),
            ("Di", "1", None),
        )
    ]
    (game,) = games(bg_stats(["Rummy"], (0, parts, {"usesTeams": True})))
    assert game.teams == [["Ann", "Cy"], ["Bob", "Di"]]
    assert sums_of(game.rows) == {"Ann": 310, "Bob": 95, "Cy": 0, "Di": 0}


def test_each_bg_stats_game_gets_rules_that_its_winner_suits():
    parts = [{"score": 75}, {"score": 70}]
    content = bg_stats(["Rummy", "Shanghai", "Onze"], *((at, parts, {}) for at in range(3)))
    assert flags(content)[0] == "--rules any-low"
    assert [one.rules.preset for one in read(content).games] == ["rummy-point"] * 2 + ["onze"]
    assert [one.rules.direction for one in games(content, rules="contract")] == [1, -1, -1]


def test_bg_stats_brings_its_rummy_and_leaves_other_games_out():
    def play(game, *scores):
        scored = [{"playerRefId": at, "score": score} for at, score in enumerate(scores)]
        return {"playDate": "2024-07-01 19:00:00", "gameRefId": game, "playerScores": scored}

    content = {
        "players": [{"id": 0, "name": "Ann"}, {"id": 1, "name": "Bob"}],
        "games": [{"id": 1, "name": "Gin Rummy"}, {"id": 2, "name": "Chess"}],
        "plays": [play(1, "300+10", "95"), play(2, "1", "0"), play(1, "320", "100")],
    }
    assert summed(json.dumps(content)) == [RESULTS[0], ("2024-07-01", 1, {"Ann": 320, "Bob": 100})]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"app": "Tally", "players": [{"name": "Ann"}]}', "not a game file"),
        ('{"players": ["Ann", "Bob"], "rounds": [[5, 10]]}', "not a game file"),
        ("[[5, 10]]", "not a game file"),
        ('// Friday\n{"players": ["Ann", "Bob"], "rounds": []}', "not valid JSON"),
        ('{"players": ["Ann", "Bob"], "rounds": [{"entries": {"Cy": {}}}]}', "not in this game"),
    ],
)
def test_other_json_is_told_apart_from_a_game_file_with_a_mistake(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: "A," * 20_000 + "\n" + "5," * 20_000, "1,000 columns"),
        (lambda: "Ann,Bob\n" + "5,10\n" * 200_001, "200,000 rows"),
        (lambda: "Ann,Bob\n" + "5,10\n10,5\n" * 8000, "5,000 rounds"),
        (lambda: '{"games": [' + "{}," * 3_000_000, "5,000,000 values"),
        (lambda: rezipped(workbook([[5]]), rb"</row>", b"<c/>" * 600_000 + b"</row>"), "columns"),
    ],
)
def test_a_file_past_a_limit_is_refused_by_name(make, limit):
    with pytest.raises(InputError, match=limit):
        games(make())
