"""What is typed in a cell, and the text that it stands for."""

import re
import unicodedata

_FILE_SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".svg", ".psd"),
    *(".obj", ".pdf"),
)
# Patterns that most tables never need are left as text, which spares compiling them.
_LINE_BREAK = "\r\r?\n|[\r\v\x85\u2028\u2029]"
# What a spreadsheet that opens a CSV file would turn into a formula, a number or a date.
_RESPELT = r"'*(?:[=+\-@]|0\d+\Z|\d+[.,:/-]\d[\d.,:/-]*\Z)"
_TEXT_FORMULA = r'="([^"]*)"'
_NUMBER = re.compile(r"[-+−]?[$€£¥]?\d[\d.,' \u00a0\u202f]*[%$€£¥]?")
LONGEST_TITLE = 60


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def is_sentence(text: str) -> bool:
    return len(text) > LONGEST_TITLE or (text.count(" ") > 1 and text.endswith((".", "!")))


def is_file_name(text: str) -> bool:
    return text[1:].lower().endswith(_FILE_SUFFIXES) and "\n" not in text


def width_of(text: str) -> int:
    """Return about how many Latin letters `text` is as wide as."""
    if text.isascii():
        return len(text)
    return len(text) + sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)


def unify_line_breaks(text: str) -> str:
    return text if text.isprintable() else re.sub(_LINE_BREAK, "\n", text)


def guard(text: str) -> str:
    """Return `text` for a CSV file, marked so that a spreadsheet leaves it as it is."""
    return f"'{text}" if re.match(_RESPELT, text) else text


def unguard(text: str) -> str:
    if text.startswith("'") and re.match(_RESPELT, text[1:]):
        return text[1:]
    formula = text.startswith("=") and re.fullmatch(_TEXT_FORMULA, text)
    return formula[1] if formula else text
