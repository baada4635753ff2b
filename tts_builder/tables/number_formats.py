"""Numbers as Excel's format codes show them, with English month names and a decimal point.

openpyxl gives a cell's format code, but does not apply it.
"""

import math
import operator
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

# 14 and 22 follow the reader's country in Excel. A build is the same everywhere, so they are ISO.
BUILT_IN_FORMATS = {
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    5: "$#,##0;($#,##0)",
    6: "$#,##0;($#,##0)",
    7: "$#,##0.00;($#,##0.00)",
    8: "$#,##0.00;($#,##0.00)",
    9: "0%",
    10: "0.00%",
    11: "0.00E+00",
    12: "# ?/?",
    13: "# ??/??",
    14: "yyyy-mm-dd",
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
    18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM",
    20: "h:mm",
    21: "h:mm:ss",
    22: "yyyy-mm-dd h:mm",
    31: 'yyyy"年"m"月"d"日"',
    37: "#,##0;(#,##0)",
    38: "#,##0;(#,##0)",
    39: "#,##0.00;(#,##0.00)",
    40: "#,##0.00;(#,##0.00)",
    45: "mm:ss",
    46: "[h]:mm:ss",
    47: "mm:ss.0",
    48: "##0.0E+0",
    56: 'm"月"d"日"',
    57: 'yyyy"年"m"月"',
    58: 'm"月"d"日"',
}
LONGEST_CODE = 255
_TOKEN = re.compile(
    r'"[^"]*"?|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[+-]|y+|m+|d+|h+|s+|.',
    re.IGNORECASE | re.DOTALL,
)
_DATE_PART = re.compile(r"y+|m+|d+|h+|s+|\[(?:h+|m+|s+)\]", re.IGNORECASE)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)\]")
_TESTS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_DIGITS = ("0", "#", "?")
_EMPTY_PLACE = {"0": "0", "#": "", "?": " "}
_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_DAY_ZERO = datetime(1899, 12, 30)
_EXACT = Context(prec=1000, rounding=ROUND_HALF_UP)

Tokens = tuple[str, ...]


def show_number(stored: str, code: str, *, counts_from_1904: bool = False) -> str:
    """Return what a cell with the format `code` shows for the number `stored`."""
    try:
        value = float(stored)
    except ValueError:
        return stored
    if code in ("General", "@", "") or len(code) > LONGEST_CODE or not math.isfinite(value):
        return _general(value)
    tokens, sign = _section(_sections(code), value)
    if any(map(_DATE_PART.fullmatch, tokens)):
        try:
            return _date(tokens, value, counts_from_1904)
        except OverflowError:
            return _general(value)
    size = Decimal(f"{abs(value):.15g}") * 100 ** tokens.count("%")
    if not any(token in _DIGITS for token in tokens):
        general = ("general", "@")
        shown = "".join(_general(abs(value)) if t.lower() in general else _text(t) for t in tokens)
    elif "/" in tokens:
        shown = _fraction(tokens, size)
    elif any(token.lower() in ("e+", "e-") for token in tokens):
        shown = _scientific(tokens, size)
    else:
        shown = _decimal(tokens, size)
    return (sign if re.search("[1-9]", shown) else "") + shown.strip()


def show_iso_date(stored: str, code: str) -> str:
    try:
        moment = datetime.fromisoformat(stored if "-" in stored else f"1899-12-30T{stored}")
    except ValueError:
        return stored
    days = (moment.replace(tzinfo=None) - _DAY_ZERO) / timedelta(days=1)
    return stored if code == "General" else show_number(repr(days), code)


def _general(value: float) -> str:
    if value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    shown = f"{value:.10g}"
    return f"{Decimal(shown):f}" if 1e-9 <= abs(value) < 1e15 else shown.upper()


@lru_cache(maxsize=256)
def _sections(code: str) -> list[Tokens]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    if len(sections) > 1 and "@" in sections[-1]:
        sections.pop()
    return [tuple(section) for section in sections[:3]]


def _section(sections: list[Tokens], value: float) -> tuple[Tokens, str]:
    """Return the part of the code that applies, and the sign that it leaves unwritten."""
    sign = "-" if value < 0 else ""
    tests = [next(filter(None, map(_CONDITION.fullmatch, tokens)), None) for tokens in sections]
    if any(tests):
        for tokens, test in zip(sections, tests, strict=True):
            if not test or _TESTS[test[1]](value, float(test[2])):
                return tokens, "" if "-" in map(_text, tokens) else sign
        return ("General",), sign
    if value < 0 and len(sections) > 1:
        return sections[1], ""
    return sections[2 if value == 0 and len(sections) > 2 else 0], sign


def _text(token: str) -> str:
    """Return what a token shows that stands for no part of the number."""
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if token[0] in "[*_":
        return ""
    return token.strip('"') if token[0] == '"' else token.removeprefix("\\")


def _decimal(tokens: Tokens, size: Decimal) -> str:
    point = tokens.index(".") if "." in tokens else len(tokens)
    places = [position for position, token in enumerate(tokens) if token in _DIGITS] or [0]
    commas = [position for position, token in enumerate(tokens) if token == ","]
    is_grouped = any(places[0] < comma < min(places[-1], point) for comma in commas)
    after = places[-1] + 1
    while after in commas:
        size, after = size / 1000, after + 1
    hidden = [comma for comma in commas if places[0] < comma < after]
    decimals = [position for position in places if position > point]
    rounded = size.quantize(Decimal(1).scaleb(-len(decimals)), context=_EXACT)
    whole, _, part = f"{rounded:f}".partition(".")
    shown = ["" if at in hidden else _text(token) for at, token in enumerate(tokens)]
    whole, part = whole.lstrip("0"), part.rstrip("0")
    for order, position in enumerate(decimals):
        shown[position] = part[order : order + 1] or _EMPTY_PLACE[tokens[position]]
    wholes = [position for position in places if position < point and tokens[position] in _DIGITS]
    if is_grouped:
        whole = whole.zfill(sum(tokens[position] == "0" for position in wholes))
        whole = re.sub(r"(?<=\d)(?=(?:\d{3})+$)", ",", whole)
    for position in reversed(wholes):
        shown[position], whole = whole[-1:] or _EMPTY_PLACE[tokens[position]], whole[:-1]
    if whole and (wholes or point < len(tokens)):
        first = wholes[0] if wholes else point
        shown[first] = whole + shown[first]
    return "".join(shown)


def _scientific(tokens: Tokens, size: Decimal) -> str:
    split = next(at for at, token in enumerate(tokens) if token.lower() in ("e+", "e-"))
    mantissa = tokens[:split]
    point = mantissa.index(".") if "." in mantissa else split
    step = max(sum(token in _DIGITS for token in mantissa[:point]), 1)
    digits = Context(
        prec=step + sum(t in _DIGITS for t in mantissa[point:]), rounding=ROUND_HALF_UP
    )
    exponent = digits.plus(size).adjusted() // step * step if size else 0
    sign = "-" if exponent < 0 else "+" if tokens[split].endswith("+") else ""
    power = _decimal(tokens[split + 1 :], Decimal(abs(exponent)))
    return f"{_decimal(mantissa, size.scaleb(-exponent))}E{sign}{power}"


def _fraction(tokens: Tokens, size: Decimal) -> str:
    form = re.fullmatch(
        r"(.*?)([0#?]+ +)?[0#?]+/([0#?]+|[1-9]\d*)(.*)", "".join(map(_text, tokens))
    )
    if not form:
        return _decimal(tokens, size)
    before, has_whole, below, after = form.groups()
    if below.isdigit() and int(below):
        above, denominator = int(size * int(below) + Decimal("0.5")), int(below)
    else:
        above, denominator = (
            Fraction(size).limit_denominator(10 ** len(below) - 1).as_integer_ratio()
        )
    whole, above = divmod(above, denominator) if has_whole else (0, above)
    parts = [str(whole) if whole or not above else "", f"{above}/{denominator}" if above else ""]
    return f"{before}{' '.join(parts).strip()}{after}"


def _date(tokens: Tokens, days: float, counts_from_1904: bool) -> str:
    lowered = [token.lower() for token in tokens]
    decimals = min(lowered.count("0"), 3)
    seconds, part = divmod(round(days * 86400 * 10**decimals), 10**decimals)
    # Excel counts a 29 February 1900, which there was not.
    shift = 1462 if counts_from_1904 else 1 if days < 60 else 0
    moment = _DAY_ZERO + timedelta(days=shift, seconds=seconds)
    is_twelve_hour = "am/pm" in lowered or "a/p" in lowered
    hour = (moment.hour % 12 or 12) if is_twelve_hour else moment.hour
    units = [(at, t.strip("[]")[0]) for at, t in enumerate(lowered) if _DATE_PART.fullmatch(t)]
    shown = [_text(token) for token in tokens]
    for order, (position, unit) in enumerate(units):
        token, width = lowered[position], len(lowered[position].strip("[]"))
        before = units[order - 1][1] if order else ""
        after = units[order + 1][1] if order + 1 < len(units) else ""
        if token.startswith("["):
            text = str(seconds // {"h": 3600, "m": 60, "s": 1}[unit]).zfill(width)
        elif unit == "y":
            text = str(moment.year)[-2 if width <= 2 else 0 :]
        elif unit in "md" and width > 2:
            name = _MONTHS[moment.month - 1] if unit == "m" else _DAYS[moment.weekday()]
            text = name[:3] if width == 3 else name[0] if (unit, width) == ("m", 5) else name
        else:
            month = moment.minute if before == "h" or after == "s" else moment.month
            number = {"m": month, "d": moment.day, "h": hour, "s": moment.second}[unit]
            text = str(number).zfill(min(width, 2))
        shown[position] = text
    digits = iter(str(part).zfill(decimals))
    for position, token in enumerate(lowered):
        if token in ("am/pm", "a/p"):
            shown[position] = tokens[position].split("/")[moment.hour >= 12]
        elif token == "0":
            shown[position] = next(digits, "0")
    return "".join(shown).strip()
