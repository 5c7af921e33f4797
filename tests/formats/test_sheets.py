import io
import zipfile
from datetime import datetime

import pytest
from openpyxl import Workbook

from scorekeeper.formats.incoming import read_incoming
from scorekeeper.formats.sheets.answers import Answers, UnsettledError
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.presets import PRESETS

ROUNDS = [{"Ann": 45, "Bob": -15}, {"Ann": 0, "Bob": 80}, {"Ann": 30, "Bob": 5}]
PLAIN = "Ann,Bob\n45,-15\n0,80\n30,5\n"
RUNNING = "Ann,Bob\n45,60\n110,45\n95,130\n170,185\n230,260\n"


def read(sheet, rules=None, **answers):
    data = sheet if isinstance(sheet, bytes) else sheet.encode()
    return read_incoming("f", data, Answers(**answers), PRESETS.get(rules), PRESETS).sheet


def games(sheet, **answers):
    found = read(sheet, **answers)
    if found.problem or found.questions:
        raise found.problem or UnsettledError(found.questions)
    return found.games


def rounds(sheet, **answers):
    return [[one.by_name for one in game.rounds] for game in games(sheet, **answers)]


def workbook(*worksheets):
    book = Workbook()
    book.remove(book.active)
    for rows in worksheets:
        worksheet = book.create_sheet()
        for row in rows:
            worksheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(
    "sheet",
    [
        PLAIN,
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        *(PLAIN.replace(",", separator) for separator in (";", "\t", "|", " ", ", ", "   ")),
        "sep=;\nAnn;Bob\n45,0;-15,0\n0,0;80,0\n30,0;5,0",
        "Ann;Bob\n45,0;-15,0\n0,0;80,0\n30,0;5,0",
        '"Ann","Bob"\n"45","-15"\n"0","80"\n"30","5"',
        "| Ann | Bob |\n|---|---|\n| 45 | -15 |\n| 0 | 80 |\n| 30 | 5 |",
        f"Rummy at the beach\n\n{PLAIN}",
        f"Rummy, summer 2024\nKept by Ann,on the porch\n{PLAIN}",
        f"Rummy,2024\n{PLAIN}",
        f"{PLAIN}\nThanks for playing!",
        "Ann,Bob\npts,pts\n45,-15\n0,80\n30,5",
        ",,,\n,Ann,Bob,\n,45,-15,\n,,,\n,0,80,\n\n,30,5,",
        "Ann,Bob\n45,-15\nAnn,Bob\n0,80\n30,5",
        *(
            f"{label},Ann,Bob\n1,45,-15\n2,0,80\n3,30,5"
            for label in ("Round", "", "#", "Game", "Omgang")
        ),
        "Round,Ann,Bob\n1.0e+00,4.5e+01,-1.5e+01\n2.0e+00,0.0e+00,8.0e+01\n3.0,30.0,5.0",
        "Kierros,Ann,Bob\n0,45,-15\n1,0,80\n2,30,5",
        "Ann,Bob\n1,45,-15\n2,0,80\n3,30,5",
        "Ann,Bob\n0,45,-15\n1,0,80\n2,30,5\nTotal,75,70",
        "Ann Bob\n1 45 -15\n2 0 80\n3 30 5",
        "Ann,Bob\nRound 1,45,-15\nRound 2,0,80\nRound 3,30,5",
        ",Ann,Bob\nR1,45,-15\nR2,0,80\nR3,30,5\nR4,,",
        "Round,Ann,Bob\n1.,45,-15\n2.,0,80\n3.,30,5\n,75,70",
        "Round,Ann,Bob\n1,45,-15\n2,0,80\n3,30,5\nTOTAL:,75,70\nAverage,25,23.3",
        "Round,Ann,Bob\n1,45,-15\n2,0,80\n3,30,5\nYhteensä,75,70",
        "Round,Ann,Bob\nTotal,75,70\n1,45,-15\n2,0,80\n3,30,5",
        "Round,Ann,Bob\n1,45,-15\n2,0,80\nSubtotal,45,65\n3,30,5\nTotal,75,70",
        f"{PLAIN}75,70",
        f"{PLAIN}Total,75,70",
        f"{PLAIN}Total\n75,70",
        "Ann,Bob,Total\n45,-15,30\n0,80,80\n30,5,35\n75,70,145",
        "Ann,Bob,\n45,-15,30\n0,80,80\n30,5,35",
        "Ann,Ann total,Bob,Bob total\n45,45,-15,-15\n0,45,80,65\n30,75,5,70",
        "Id,Dealer,Ann,Bob,Notes\n71,1,45,-15,close\n74,2,0,80,\n79,1,30,5,7",
        "Who gave,Ann,Bob,Mood\nAnn,45,-15,fine\nBob,0,80,\nAnn,30,5,tired",
        "Ann,45,0,30\nBob,-15,80,5",
        "Ann  Bob\n45   -15\n0    80\n---  ---\n45   65\n30   5\n---  ---\n75   70",
        "Ann,Bob\n45,-15\n0,80\n45,65\n30,5\n75,70",
        "Ann,Bob\n45,-15\n45,-15\n0,80\n45,65\n30,5\n75,70",
        "Round,Ann,Bob\n2 sets,45,-15\n1 set 1 run,0,80\n1 run,30,5\nTotal,75,70",
        "Round,Ann,Bob\n1,45,-15\n2,0,80\nBonus,30,5\nTotal,75,70",
        "Ann: 45, 0, 30 = 75\nBob: -15, 80, 5 = 70",
        "id,Player,R1,R2,R3\n1,Ann,45,0,30\n2,Bob,-15,80,5",
        "Rank,Player,1,2,3,Total\n1,Ann,45,0,30,75\n2,Bob,-15,80,5,70",
        "Player,id,1,2,3,Total,Place,Notes\nAnn,17,45,0,30,75,1,lucky\nBob,22,-15,80,5,70,2,",
        "Beach rummy\nAnn 45 0 30\nBob -15 80 5",
        "Rummy night,Lake house\nAnn,45,0,30\nBob,-15,80,5",
        "Ann,Bob,Notes\n1,45,-15,\n2,0,80,\n3,30,5,",
        "Ann,Bob,Cy\n1,45,-15,\n2,0,80,\n3,30,5,",
        "Dealer,Ann,Bob\n1,Ann,45,-15\n2,Bob,0,80\n3,Ann,30,5",
        "Ann,Bob\n1,45,-15\n2,0,80\n3,30,5\n75,70",
        "Ann,Bob,Cy\n45,-15,\n0,80,\n30,5,\n75,70,0",
        "No,Ann,Bob\n1,45,-15\n2,0,80\n3,30,5\nMax,45,80",
        "GameID,RoundNo,Ann,Bob\n7,1,45,-15\n7,2,0,80\n7,3,30,5",
        "Round,Ann,Bob\n3,30,5\n2,0,80\n1,45,-15",
        "Ann,Bob,Ann total,Bob total\n45,-15,45,-15\n0,80,45,65\n30,5,75,70",
        "Round,Ann,,Bob,\n,Score,Total,Score,Total\n1,45,45,-15,-15\n2,0,45,80,65\n3,30,75,5,70",
        "Notes,Ann score,Bob (pts)\n,45,-15\nbest,0,80\n,30,5",
        "Ann 45 Bob -15\nAnn 0 Bob 80\nAnn 30 Bob 5",
        "Ann 45 0 30\nBob -15 80 5",
        "Ann: 45, 0, 30\nBob: -15, 80, 5",
        "Beach\nPlayer,1,2,3,Total\nAnn,45,0,30,75\nBob,-15,80,5,70",
        ",Round 1,Round 2,Round 3\nAnn,45,0,30\nBob,-15,80,5\nTotal,30,80,35",
        "Name,a,b,c\nAnn,45,0,30\nBob,-15,80,5\nDealer,Ann,Bob,Ann",
        "0,1,2\nAnn,45,0,30\nBob,-15,80,5",
        "R1,R2,R3\nAnn,45,0,30\nBob,-15,80,5",
        "Round,1,2,3\nAnn,45,0,30,75\nBob,-15,80,5,70",
        "Ann,45,0,30,75\nBob,-15,80,5,70",
        "Rummy to 300\n\nRound  Ann  Bob\n-----  ---  ---\n    1   45  -15\n    2    0   80\n"
        "    3   30    5\nTotal   75   70\n\nUnfinished after 3 rounds.",
    ],
)
def test_a_sheet_reads_the_same_however_it_is_laid_out(sheet):
    assert rounds(sheet) == [ROUNDS]


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *((encoding, "Zoë") for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        ("utf-32", "Zoë"),
        ("cp1252", "Zoë"),
        ("cp1252", "José"),
        ("cp1252", "João Müller"),
        ("cp1251", "Людмила"),
    ],
)
def test_names_survive_any_usual_encoding(encoding, name):
    assert list(rounds(PLAIN.replace("Ann", name).encode(encoding))[0][0]) == [name, "Bob"]


@pytest.mark.parametrize(
    ("cell", "score"),
    [
        *((cell, -15) for cell in ("-15", "−15", "–15", "(15)", "15-", "- 15", "'-15", "30-45")),
        *((cell, 45) for cell in ("+45", "45.0", "45,00", "45.000", "4.5e+01", "=15+30", "45 pts")),
        *((cell, 75) for cell in ("45+30", "45+30+", "75*", "*75", "75 ✓")),
        ("1,205", 1205),
        ("0", 0),
        *((cell, None) for cell in ("", " ", "-", "—", "N/A", "x", "X")),
    ],
)
def test_a_cell_is_read_as_its_writer_meant(cell, score):
    assert rounds(f"Ann;Bob\n25;10\n20;{cell}")[0][1].get("Bob") == score


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("Title\n\nAnn,Bob\n5,10\n20,1O", "row 5, column 2, Bob: cannot read “1O”"),
        ("Ann,Bob\n5,10\n20,4.5", "row 3, column 2, Bob: a score is a whole number"),
        ("Ann,Bob\n5,10\n20,1.234", "row 3, column 2, Bob: “1.234” may be in thousands"),
        ("Ann,Bob\n5,10\n20,10000", "row 3, column 2: a score of 10000 is beyond"),
        ("Ann,Bob\n5,10\nlost,won\n5,5", "row 3, column 1"),
        ("Ann,Bob\n5,10\n6,7\nabc,", "row 4, column 1"),
        ("Ann,Bob,Cy\n45,10,q\n-5,20,q\n5,5,q\n15,0,q\n10,35,20", "row 2, column 3"),
        (
            "Ann Bob\n5 10\n20 0\n7 8 9\n15 5",
            "row 4: this row has fewer cells than the others or more",
        ),
        ("Hand\tAnn\tBob\n1\t5\t10\n2 20 0\n3\t15\t5", "row 3, column 1: “2 20 0” has several"),
        ("Ann,Bob,Cy\n45,10,forty", "row 2, column 3"),
        ("Ann,Bob\nten,five\n45,10", "row 2, column 1"),
        ("Round,Ann,Bob\n,red,blue\n1,45,10", "row 2, column 2"),
        ("Ann,Bob\n5,abc", "row 2, column 2"),
        ("Ann,Bob,Cy\n5,abc,10", "row 2, column 2"),
        ("Ann,Bob,Cy\n5,10,abc\n5,5,5", "row 2, column 3"),
        ("Ann,5,10\nBob,7,q", "row 2, column 3, Bob"),
        ("Ann,Bob\n5,10,20\n7,8", "row 2, column 3: “20” is under no player’s name"),
        ("Ann,Bob,ann\n5,10,20", "“ann” is named twice"),
        ('Ann,Bob,Notes\n5,10,"oops\n7,8,', "row 2: a quotation mark"),
        ("Ann Bob Cy\n5 10 20\n7 8", "row 3: this row has fewer cells"),
        (",Ann,Bob\nSun,5,7\nRain,8,9", "The players may be"),
        ("Date,Ann,Bob\n31/2/24,5,7", "row 2, column 1: cannot read “31/2/24” as a date"),
        ("Date,Ann,Bob\n13/2/24,5,7\n2/13/24,5,7", "row 3, column 1"),
        ("Round,Ann\n1,5\n2,7", "at least 2 players"),
        ("Ann,Bob\n", "No scores"),
        (b"\xd0\xcf\x11\xe0", "not a workbook"),
        (b"PK\x03\x04junk", "not a workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
    ],
)
def test_what_cannot_be_read_is_named(sheet, message):
    with pytest.raises(InputError) as refusal:
        games(sheet)
    assert message in str(refusal.value)


def test_a_blank_in_aligned_text_is_a_player_who_sat_out():
    sheet = "Ann   Mary Jo   Cy\n 45        10    5\n 20             15"
    assert rounds(sheet) == [[{"Ann": 45, "Mary Jo": 10, "Cy": 5}, {"Ann": 20, "Cy": 15}]]


@pytest.mark.parametrize("sheet", ["45,-15\n0,80\n30,5", "1,45,-15\n2,0,80\n3,30,5\n,75,70"])
def test_players_without_a_header_get_stand_in_names(sheet):
    assert rounds(sheet) == [[{"Player 1": r["Ann"], "Player 2": r["Bob"]} for r in ROUNDS]]


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("Ann,Bob\n1,10\n2,0\n3,5", [[1, 10], [2, 0], [3, 5]]),
        ("Ann,Bob,Cy\n0,10,0\n0,0,25\n14,0,0", [[0, 10, 0], [0, 0, 25], [14, 0, 0]]),
        ("Ann,Bob,Cy\n0,25,0\n1,0,0\n0,0,31", [[0, 25, 0], [1, 0, 0], [0, 0, 31]]),
        ("Ann,Bob\n10,0\n15,0\n25,0", [[10, 0], [15, 0], [25, 0]]),
        ("Ann,Bob,Cy\n0,0,0\n5,15,20\n0,0,0", [[0, 0, 0], [5, 15, 20], [0, 0, 0]]),
        ("2024\n45,10\n-5,20", [[45, 10], [-5, 20]]),
        ("Ann,Bob,Cy\n1,10,20", [[1, 10, 20]]),
        ("Ann,Bob\n5,10\n5,10", [[5, 10], [5, 10]]),
        ("Ann,Bob\n10,20\n20,10\n30,30\n0,5", [[10, 20], [20, 10], [30, 30], [0, 5]]),
        ("Ann,Bob\n5,10\n5,10\n5,10\n5,10", [[5, 10]] * 4),
        ("Round,Ann,Bob\n1,50,-10\n2,-20,40\n3,30,30", [[50, -10], [-20, 40], [30, 30]]),
        ("Player 1,Player 2\n5,10\n20,0", [[5, 10], [20, 0]]),
    ],
)
def test_scores_that_resemble_numbering_or_totals_stay_scores(sheet, expected):
    assert [list(row.values()) for row in rounds(sheet, running_totals=False)[0]] == expected


@pytest.mark.parametrize(
    ("sheet", "dates"),
    [
        ("Game,Ann,Bob\n1,45,-15\n1,0,80\n2,30,5", ["", ""]),
        ("Game,Round,Ann,Bob\n1,1,45,-15\n,2,0,80\n2,1,30,5", ["", ""]),
        ("Round,Ann,Bob\n1,45,-15\n2,0,80\n1,30,5", ["", ""]),
        ("Round,Ann,Bob\n1,45,-15\n2,0,80\nTotal,45,65\n1,30,5\nTotal,30,5", ["", ""]),
        (",Ann,Bob\n,45,-15\n,0,80\nTotal,45,65\n,30,5\nTotal,30,5", ["", ""]),
        ("Round,Ann,Bob\n1,45,-15\n2,0,80\n,45,65\n1,30,5\n,30,5", ["", ""]),
        ("Evening,Ann,Bob\n1,45,-15\n1,0,80\n2,30,5", ["", ""]),
        ("Game,Ann,Bob\n1.0,45,-15\n1,0,80\n2,30,5", ["", ""]),
        ("Game 1\nAnn,45,0\nBob,-15,80\n\nGame 2\nAnn,30\nBob,5", ["", ""]),
        ("Player,1,2\nAnn,45,0\nBob,-15,80\nPlayer,1\nAnn,30\nBob,5", ["", ""]),
        (
            "Date,Player,R1,R2\n2024-07-01,Ann,45,0\n,Bob,-15,80\n2024-07-14,Ann,30\n,Bob,5",
            ["2024-07-01", "2024-07-14"],
        ),
        ("Round,Ann,Bob\n2,0,80\n1,45,-15\n2,,\n,,\nGame 2\n1,30,5", ["", ""]),
        ("Ann,Bob\n45,-15\n0,80\n\nAnn,Bob\n30,5", ["", ""]),
        ("Game 1\nAnn,Bob\n45,-15\n0,80\n\nGame 2\nBob,Ann\n5,30", ["", ""]),
        ("Date,Ann,Bob\n1/7/24,45,-15\n,0,80\n14/7/24,30,5", ["2024-07-01", "2024-07-14"]),
        ("Ann,Bob,\n45,-15,7/1/2024\n0,80,7/1/2024\n30,5,7/14/2024", ["2024-07-01", "2024-07-14"]),
        (
            "Date,Ann,Bob\n45474,45,-15\n14 Jul 2024,30,5\n2024-07-01 20:15,0,80",
            ["2024-07-01", "2024-07-14"],
        ),
        ("Ann,Bob\n1 July 2024\n45,-15\n0,80\n14.07.2024\n30,5", ["2024-07-01", "2024-07-14"]),
        ("Date,Session,Ann,Bob\n14/7/24,1,45,-15\n14/7/24,1,0,80\n,2,30,5", ["2024-07-14", ""]),
        ("Date,Game,Ann,Bob\n14/7/24,1,45,-15\n,,0,80\n,2,30,5", ["2024-07-14"] * 2),
        (
            "Date,2024-07-01,2024-07-01,2024-07-14\nAnn,45,0,30\nBob,-15,80,5",
            ["2024-07-01", "2024-07-14"],
        ),
    ],
)
def test_dates_games_and_fresh_starts_part_a_sheet_into_games(sheet, dates):
    assert rounds(sheet) == [ROUNDS[:2], ROUNDS[2:]]
    assert [game.played_on for game in games(sheet)] == dates


@pytest.mark.parametrize("name", ["Max", "Min", "Won", "Day", "No", "Mano", "Sum", "May", "Win"])
@pytest.mark.parametrize(
    "layout",
    [
        "Ann,{0}\n45,-15\n0,80\n30,5",
        "Dealer,{0},Ann\n{0},-15,45\nAnn,80,0\n{0},5,30",
        "Player,1,2,3\nAnn,45,0,30\n{0},-15,80,5",
        "Ann,45,0,30\n{0},-15,80,5",
    ],
)
def test_a_player_may_be_called_what_a_heading_is(layout, name):
    assert rounds(layout.format(name)) == [[{"Ann": r["Ann"], name: r["Bob"]} for r in ROUNDS]]


def test_a_session_of_one_round_is_still_a_game():
    assert len(games("Date,Session,Ann,Bob\n2024-07-01,1,45,10\n2024-07-01,2,-5,20")) == 2


def test_running_totals_start_afresh_with_each_game_unless_they_plainly_run_on():
    sheet = "Game,Ann,Bob\n1,40,30\n1,105,60\n2,{}\n2,{}"
    for later, first in ((("80,45", "110,70"), [80, 45]), (("160,130", "190,170"), [55, 70])):
        assert list(rounds(sheet.format(*later), running_totals=True)[1][0].values()) == first
    assert len(rounds("Ann,45,40,100,100\nBob,10,30,55,55", running_totals=True)[0]) == 3


def question(sheet):
    with pytest.raises(UnsettledError) as asked:
        games(sheet)
    return [option.flag for option in asked.value.questions[0].options]


def test_dates_that_go_either_way_are_asked_about():
    sheet = "Date,Ann,Bob\n1/2/24,5,10"
    assert question(sheet) == ["--day-first", "--month-first"]
    assert [games(sheet, day_first=first)[0].played_on for first in (True, False)] == [
        "2024-02-01",
        "2024-01-02",
    ]


@pytest.mark.parametrize(
    "sheet",
    [
        RUNNING,
        "Ann,Bob\n-20,35\n-55,90\n-70,120\n-110,175",
        "Ann,Bob\n1200,940\n1245,925\n1230,990\n1300,1020\n1340,1100",
        "Round,Ann,Bob\n1,45,60\n2,30,70\nTotal,30,70",
    ],
)
def test_running_totals_are_asked_about(sheet):
    assert question(sheet) == ["--running-totals", "--round-scores"]


def test_either_answer_about_running_totals_is_followed():
    assert [r["Ann"] for r in rounds(RUNNING, running_totals=True)[0]] == [45, 65, -15, 75, 60]
    assert [r["Ann"] for r in rounds(RUNNING, running_totals=False)[0]] == [45, 110, 95, 170, 230]
    sheet = "Game,Ann,Bob\n1,45,-15\n1,,65\n1,75,70\nTotal,75,70\n2,30,5"
    assert rounds(sheet, running_totals=True) == [[ROUNDS[0], {"Bob": 80}, ROUNDS[2]], ROUNDS[2:]]


@pytest.mark.parametrize(
    "sheet",
    [
        f"{PLAIN}Total,75,75",
        f"{PLAIN}75,75",
        f"{PLAIN}70,75,Total",
        "Ann,Bob,Sum\n45,-15,30\n0,80,85\n30,5,35",
    ],
)
def test_a_total_that_is_wrong_stops_the_import_until_it_is_waived(sheet):
    assert question(sheet) == ["--ignore-totals"]
    assert rounds(sheet, ignore_totals=True) == [ROUNDS]


def test_a_workbook_is_read_sheet_by_sheet_with_its_dates():
    when = datetime.fromisoformat("2024-02-01")
    first = [["Beach"], [], ["Date", "Ann", "Bob"], [when, 45, -15.0], [when, 0, "=50+30"]]
    totals = ["Total", "=SUM(B4:B5)", "=SUM(C4:C5)"]
    data = workbook([*first, totals], [["Shopping"], ["Milk", 2]], [["Ann", "Bob"], [30, 5]])
    assert rounds(data) == [ROUNDS[:2], ROUNDS[2:]]
    assert [(g.played_on, g.title) for g in games(data)] == [("2024-02-01", "Beach"), ("", "")]


def test_a_score_that_is_a_formula_without_a_result_is_not_taken_for_blank():
    with pytest.raises(InputError, match=r"row 3, column 2.*formula"):
        games(workbook([["Ann", "Bob"], [5, 10], [5, "=A2*2"]]))


def test_a_workbook_that_unpacks_to_too_much_is_refused_unopened():
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", "")
        archive.infolist()[0].file_size = 3 * 1024**3
    with pytest.raises(InputError, match="unpacks to at most 100 MB"):
        games(packed.getvalue())
