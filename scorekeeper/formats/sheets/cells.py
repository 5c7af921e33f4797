"""What one cell says."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

from scorekeeper.formats.values import quoted
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.limits import MAX_POINTS

UNCALCULATED = "(a formula with no result saved)"
_LONGEST = 200
_SAT_OUT = frozenset((
    "", "-", ".", "·", "/", "x", "×", "✗", "na", "n/a", "#n/a", "nan", "null", "none",
    "sat out",
))  # fmt: skip
_RULED = re.compile("[-=_]{2,}")
_PLAIN = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("\u00a0\u2009\u202f’", "'"))
_WRAPPING = re.compile(r"""^(?:'|=)?"?|"?(?:[ ']?(?:pts?|points?)\.?)?$""")
# A star or a tick beside a score marks who went out or who dealt.
_MARKS = "*★✓✔† "
_NEGATIVE = re.compile(r"\( ?([0-9][^()+-]*?) ?\)|([0-9][^()+-]*)-")
_DECIMAL = re.compile(r"[+-]? ?[0-9]{1,20}(?:[.,][0-9]{0,20})?(?:e[+-]?[0-9]{1,2})?")
_GROUPED = re.compile(r"([+-]?[1-9][0-9]{0,2}(?:([.,'])[0-9]{3}){1,2})(?:(?!\2)[.,]0+)?")
# "45 -15" is no sum, since it may be two players' scores.
_SUM = re.compile(r"[+-]? ?[0-9]{1,9}(?:(?! -[0-9]) ?[+-] ?[0-9]{1,9})+ ?\+?")
_DATED = re.compile(r"[0-9]{4}(-[0-9]{1,2}){2}|([0-9]{1,2}-){2}[0-9]{4}|.*\b0[0-9].*")
_LIKE_A_DATE = re.compile(r"[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}")
_SPELLED = re.compile(
    r"(minus )?(zero|nil|five|ten|fifteen|(twen|thir|for|fif|six|seven|eigh|nine)ty.{0,6})", re.I
)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text[: _LONGEST + 1].translate(_PLAIN)).lower()


@lru_cache(maxsize=16_384)
def is_blank(text: str) -> bool:
    """Whether the cell is empty, or holds a mark for a player who sat out."""
    # These words are names, though Python reads them as numbers.
    if text in ("Nan", "NAN", "Na"):
        return False
    return _plain(text) in _SAT_OUT or bool(_RULED.fullmatch(_plain(text)))


@lru_cache(maxsize=16_384)
def possible_numbers(text: str) -> tuple[Decimal, ...]:
    """Every number that the cell may mean: "1.234" has two, and a word none."""
    plain = _WRAPPING.sub("", _plain(text)).strip(_MARKS)
    if len(text) > _LONGEST:
        return ()
    if negative := _NEGATIVE.fullmatch(plain):
        plain = f"-{negative[1] or negative[2]}"
    if _SUM.fullmatch(plain) and not _DATED.fullmatch(plain):
        return (Decimal(sum(map(int, re.findall("[+-]?[0-9]+", plain.replace(" ", ""))))),)
    found = []
    if _DECIMAL.fullmatch(plain):
        # A spreadsheet's sums can be off in the fifteenth digit.
        found.append(Decimal(f"{Decimal(plain.replace(',', '.').replace(' ', '')):.9f}"))
    if grouped := _GROUPED.fullmatch(plain):
        if grouped[2] == "," and not plain.endswith("000"):
            found.clear()  # No score has three decimals.
        found.append(Decimal(re.sub("[.,']", "", grouped[1])))
    return tuple(found)


def is_number(text: str) -> bool:
    return bool(text and possible_numbers(text))


def is_text(text: str) -> bool:
    return not is_blank(text) and not is_number(text)


def whole(text: str) -> int | None:
    found = possible_numbers(text)
    return int(found[0]) if found and found[0] == int(found[0]) else None


def looks_like_a_slip(text: str) -> bool:
    """Whether the cell looks like a mistyped score, such as "1O" or "45?", and not a remark."""
    is_garbled = re.fullmatch(r"[^\w ]*[0-9][\W0-9]*[a-zA-Z]?[\W0-9]*|#.+!", text[:20])
    return (
        is_text(text)
        and bool(is_garbled or _SPELLED.fullmatch(text))
        and not _LIKE_A_DATE.fullmatch(text)
    )


def read_score(text: str) -> int | None:
    """The score, or None for a player who sat out. It has no limit: it may be a running total."""
    if is_blank(text):
        return None
    if not is_number(text):
        raise InputError(
            f"cannot read {quoted(text)} as a score. Write a whole number such as 45 or -15, "
            "or leave it blank for a player who sat out."
        )
    within = [n for n in possible_numbers(text) if abs(n) <= MAX_POINTS] or possible_numbers(text)
    if len(within) > 1:
        raise InputError(
            f"{quoted(text)} may be in thousands or have decimals. Write it with digits alone."
        )
    if within[0] != int(within[0]):
        raise InputError(f"a score is a whole number, and {quoted(text)} is not.")
    return int(within[0])
