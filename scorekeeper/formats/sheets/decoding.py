"""A text file's bytes as text, however it was saved."""

import codecs
import re

from scorekeeper.rules.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_SAMPLE = 20_000
# Another alphabet read as Western European gives runs of accents, or signs inside words.
_NOT_WESTERN = re.compile(
    r"[^\x00-\x7f]{3}|[a-z][ŠŒŽŸ‡‰\u02c6\u2039\u203a¹³¿¼¾ƒ]|[£³¯][a-z]|\ufffd"
)
_OTHERS = (
    "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "mac_roman", "cp932", "gb18030",
    "cp949", "big5",
)  # fmt: skip
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19]")
_NOT_TEXT = "This is not a text file. Save the sheet as CSV or as an Excel workbook (.xlsx)."


def decode(data: bytes) -> tuple[str, str]:
    """The text, and a remark if its encoding had to be inferred."""
    stated = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    sample, remark = data[:_SAMPLE], ""
    if stated is None and sample.count(0) * 4 > len(sample):
        stated = "utf-16-le" if sample[1::2].count(0) > sample[::2].count(0) else "utf-16-be"
    try:
        text = data.decode(stated or "utf-8")
    except UnicodeDecodeError:
        if stated:
            raise InputError("This file is damaged or cut short. Save it again.") from None
        encoding = _inferred(data)
        text = data.decode(encoding, errors="replace")
        remark = (
            f"The file is not UTF-8, so it was read as {encoding}. If a name looks wrong, save it "
            "as “CSV UTF-8”."
        )
    if _CONTROLS.search(text) or (remark and "\ufffd" in text):
        raise InputError(_NOT_TEXT)
    return text, remark


def _inferred(data: bytes) -> str:
    """Guess the encoding. A few names are too little for statistics, so cp1252 is tried first."""
    lines = b"\n".join(line for line in data.splitlines() if not line.isascii())[:_SAMPLE]
    if not _NOT_WESTERN.search(lines.decode("cp1252", errors="replace")):
        return "cp1252"
    from charset_normalizer import from_bytes  # slow to import, and seldom needed

    best = from_bytes(lines, cp_isolation=list(_OTHERS)).best()
    return best.encoding if best else "cp1252"
