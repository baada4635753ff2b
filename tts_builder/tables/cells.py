"""What is typed in a cell, and the text that it stands for."""

import re
import unicodedata

_FILE_NAME = re.compile(r"[^\n]+\.(?:png|jpe?g|webp|gif|bmp|tiff?|svg|psd|obj|pdf)", re.IGNORECASE)
_LINE_BREAK = re.compile("\r\r?\n|[\r\v\x85\u2028\u2029]")
# What a spreadsheet that opens a CSV file would turn into a formula, a number or a date.
_RESPELT = re.compile(r"'*(?:[=+\-@]|0\d+\Z|\d+[.,:/-]\d[\d.,:/-]*\Z)")
_TEXT_FORMULA = re.compile(r'="([^"]*)"')
_NUMBER = re.compile(r"[-+−]?[$€£¥]?\d[\d.,' \u00a0\u202f]*[%$€£¥]?")
LONGEST_TITLE = 60


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def is_sentence(text: str) -> bool:
    return len(text) > LONGEST_TITLE or (text.count(" ") > 1 and text.endswith((".", "!")))


def is_file_name(text: str) -> bool:
    return _FILE_NAME.fullmatch(text) is not None


def width_of(text: str) -> int:
    """Return about how many Latin letters `text` is as wide as."""
    if text.isascii():
        return len(text)
    return len(text) + sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)


def unify_line_breaks(text: str) -> str:
    return _LINE_BREAK.sub("\n", text)


def guard(text: str) -> str:
    """Return `text` for a CSV file, marked so that a spreadsheet leaves it as it is."""
    return f"'{text}" if _RESPELT.match(text) else text


def unguard(text: str) -> str:
    if text.startswith("'") and _RESPELT.match(text, 1):
        return text[1:]
    formula = _TEXT_FORMULA.fullmatch(text)
    return formula[1] if formula else text
