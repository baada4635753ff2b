"""Deck lists: a line a card, such as "4 Storm Bolt", under lines that name the sections."""

import re
from typing import NamedTuple

from tts_builder.diagnostics import LocatedDict, LocatedText, Span, quoted
from tts_builder.source.options import NONE, is_word
from tts_builder.tables import vocabulary as words
from tts_builder.tables.card_list import Records, check_size
from tts_builder.tables.guessing import Guesser, Rule, first_rule

LONGEST_LINE = 300
_SAMPLE_LINES = 300
_BULLET = re.compile(r"(?:[-*•+]\s+(?:\[[ x]\]\s+)?)?(?P<side>SB:\s*)?")
_FORMS = tuple(
    re.compile(form, re.IGNORECASE)
    for form in (
        r"(?P<count>\d{1,4})\s?(?:[枚张張장]|шт\.?|szt\.?|stk\.?|stück|pcs\.?)\s+(?P<name>\S.*)",
        r"(?P<name>.*[^\s\d])\s+(?P<count>\d{1,4})\s?(?:[枚张張장]|шт\.?|szt\.?|stk\.?|pcs\.?)",
        r"(?P<count>\d{1,4})(?:\s?[xх×*]\s+|×|(?-i:x(?=[A-Z])))(?P<name>\S.*)",
        r"[x×](?P<count>\d{1,4})\s+(?P<name>\S.*)",
        # "2 of Clubs" and "007 Agent" are names.
        r"(?P<count>0|[1-9]\d{0,2})\s+(?:- )?(?!(?-i:of|de|di|von)\s)(?P<name>\S.*)",
        r"(?P<name>.*[^\s\d,(])(?:,?\s+\(?[xх×*]|×)\s?(?P<count>\d{1,4})\)?",
    )
)
# These are also how sections give their totals, so they count only in a list of nothing else.
_TRAILING = (re.compile(r"(?P<name>.*\S)(?::\s*| \()(?P<count>\d{1,3})\)?"),)
# Which printing: "(M21) 159" of Arena, "(Set1 #193)", "[M21]" and "|M21" of older programs.
_PRINTING = re.compile(
    r"\s+\([A-Za-z0-9]{2,6}\)\s+[\w-]*\d.*|\s*\|[A-Z0-9_]{2,6}(?:\|.*)?\Z|\s+\(\w+ #\d+\)\Z"
)
_PRINTING_BEFORE = re.compile(r"\[[A-Z0-9:]{0,9}\]\s+")
# Part of a name, unless most lines have one: "(M21)", "[M21]" and "SVI 166".
_BARE_PRINTING = re.compile(
    r"\s+(?:[(\[][A-Z0-9]{2,6}[)\]]|[A-Z][A-Z0-9-]{1,6} [A-Z]*\d+(?: PH)?)\Z"
)
_COMMENT = re.compile(r"#|//|!|\[.*\]\Z|[-=_*~]{2}")
_REMARK = re.compile(r"[,;]\Z|\s+#\s.*")
_SECTION_TOTAL = re.compile(r"\s*(?:\(\d+[^()]*\)|\[\d+\]|[:-]\s*\d+)?\s*:?\Z")
_SECTIONS = words.CARDS | words.TOTAL
_SECTIONS |= words.vocabulary(
    """main maindeck mainboard side sideboard sidedeck extra extradeck maybeboard commander
    companion creatures spells lands instants sorceries artifacts enchantments planeswalkers
    monsters traps trainers events about creature spell land instant sorcery artifact enchantment
    planeswalker monster trap trainer energy pokémon"""
)
_TIMES = re.compile(r"\d+[x×] ")
_EMPHASIS = re.compile(r"([*_]++).*\1:?\Z")
_CELLS = re.compile(r"\t|;\S|[^\s\d],\S|\d,[^\s\d]| \| ")


class _Line(NamedTuple):
    text: str
    span: Span
    opens_a_block: bool
    name: str = ""  # If it has a count.
    copies: str = ""
    is_sideboard: bool = False


def deck_list(text: str, guesser: Guesser) -> Records | None:
    """Return the cards, or None if this text is no deck list."""
    options = guesser.options
    if options.separator or options.header or is_word(options.count, NONE):
        return None
    typed = re.split(r"\r*\n|\r", text)
    if any(map(_is_header, _lines(typed[:1], guesser.file, _FORMS + _TRAILING))):
        return None  # As for most tables, whose other lines then need no look.
    sample = typed[:_SAMPLE_LINES]
    if _is_deck_list(_lines(sample, guesser.file, _FORMS), is_asked_for=bool(options.count)):
        lines = _lines(typed, guesser.file, _FORMS)
    elif _has_only_trailing_counts(_lines(sample, guesser.file, _TRAILING)):
        lines = _lines(typed, guesser.file, _TRAILING)
    else:
        return None
    check_size(guesser.file, len(lines), 0, 0)
    _tell_of_counts([line for line in lines if line.name], guesser)
    rows = _cards(lines, guesser)
    fields = [
        key for key in ("name", "count", "section", "set_number") if any(r.get(key) for r in rows)
    ]
    filled = [LocatedDict({key: row.get(key, "") for key in fields}, row.span) for row in rows]
    return Records({key: key for key in fields}, filled, group_field="section")


def _lines(typed: list[str], file: str, forms: tuple[re.Pattern[str], ...]) -> list[_Line]:
    lines = []
    for at, source in enumerate(typed):
        if text := source.strip():
            span = Span(file, at + 1, source.index(text) + 1, len(text), source)
            line = _Line(text, span, at == 0 or not typed[at - 1].strip())
            start = _BULLET.match(text)
            assert start
            is_candidate = len(text) <= LONGEST_LINE and not _COMMENT.match(text)
            matches = (form.fullmatch(text, start.end()) for form in forms if is_candidate)
            if found := next(filter(None, matches), None):
                line = line._replace(name=_REMARK.sub("", found["name"]), copies=found["count"])
            lines.append(line._replace(is_sideboard=bool(start["side"])))
    return lines


def _is_deck_list(lines: list[_Line], *, is_asked_for: bool = False) -> bool:
    """Rule: half the lines that are no headings have a count, and are no rows of cells."""
    counted = [line for line in lines if line.name]
    if not counted or sum(bool(_CELLS.search(line.name)) for line in counted) * 2 >= len(counted):
        return False
    if _is_header(lines[0]):
        return False
    others = [line for line in lines if not line.name and not _is_marked_heading(line.text)]
    within = [line for line in others if not line.opens_a_block]
    is_asked_for = is_asked_for or any(_TIMES.match(line.text) for line in counted)
    has_enough = len(counted) > len(within) and len(counted) * 2 >= len(others)
    return is_asked_for or (has_enough and not _are_denominations(counted))


def _has_only_trailing_counts(lines: list[_Line]) -> bool:
    """Rule: nearly all lines are like "Scout: 3", and no name recurs as a field's would."""
    names = [line.name for line in lines if line.name]
    return len(set(names)) >= max(len(names), len(lines) * 0.8, 2) and _is_deck_list(lines)


def _is_header(line: _Line) -> bool:
    has_headers = not line.name and words.known_headers(re.split(r"[,;\t|]", line.text)) > 0
    return has_headers and not words.is_one_of(line.text, _SECTIONS) and ":" not in line.text


def _are_denominations(lines: list[_Line]) -> bool:
    """Rule: the numbers are part of the names in "1 Coin, 5 Coins" and in "1 Coin, 5 Gems"."""
    units = {line.name.casefold().removesuffix("s") for line in lines}
    if any(_TIMES.match(line.text) for line in lines):
        return False
    are_of_one_unit = len(units) * 2 < len(lines) and len({line.copies for line in lines}) > 1
    return are_of_one_unit or (_only_rise(lines) and _are_amounts(lines))


def _only_rise(lines: list[_Line]) -> bool:
    counts = [int(line.copies) for line in lines]
    return len(counts) > 1 and counts == sorted(set(counts))


def _are_amounts(lines: list[_Line]) -> bool:
    """Rule: a deck list gives a card's name as printed, and an amount is in the plural."""
    several = [line for line in lines if int(line.copies) > 1]
    return bool(several) and all(
        re.fullmatch(r"\d+ [^\W\d]+[^\Wsu]s", line.text) for line in several
    )


def counted_entries(texts: list[LocatedText], guesser: Guesser) -> list[LocatedDict]:
    """Return the cards of a YAML or JSON list in which every entry is such a line."""
    lines = _lines(list(texts), guesser.file, _FORMS)
    if len(lines) < len(texts) or guesser.options.count or not all(one.name for one in lines):
        return []
    if _are_denominations(lines):
        message = f"took {quoted(lines[0].text)} for one card: is its number a count?"
        guesser.ask(message, texts[0].span, 'if so, write it as in "3x Scout"')
        return []
    spans = [text.span or Span(guesser.file) for text in texts]
    lines = [line._replace(span=span) for line, span in zip(lines, spans, strict=True)]
    _tell_of_counts(lines, guesser)
    return [
        LocatedDict({"name": LocatedText(name, span), "count": LocatedText(copies, span)}, span)
        for _, span, _, name, copies, _ in lines
    ]


def has_count(text: str) -> bool:
    return len(text) <= LONGEST_LINE and any(form.fullmatch(text) for form in _FORMS + _TRAILING)


def _is_marked_heading(text: str) -> bool:
    """Rule: a comment, a usual section's name, or a line in bold or with a colon or a total."""
    return bool(
        _COMMENT.match(text)
        or _EMPHASIS.match(text)
        or _SECTION_TOTAL.sub("", text[:LONGEST_LINE], count=1) != text
        or "".join(words.words_of(text)) in _SECTIONS
        or re.match(r"(?i)name[ =:]", text)
    )


def _section_name(text: str) -> str:
    bare = text[:LONGEST_LINE].strip("#/![]-=_*~ ")
    return _SECTION_TOTAL.sub("", bare, count=1).strip("*_ ")


def _cards(lines: list[_Line], guesser: Guesser) -> list[LocatedDict]:
    names = [line.name for line in lines if line.name]
    has_printings = sum(bool(_BARE_PRINTING.search(name)) for name in names) * 4 >= len(names) * 3
    is_mixed = sum(not line.name and not line.opens_a_block for line in lines) > len(names)
    keep = f"if it is a card, give it a count, or {guesser.setting('skip', NONE)}"
    rows, section = [], ""
    for line in lines:
        is_marked = not line.name and _is_marked_heading(line.text)
        # Rule: a line without a count is a heading where it opens a block, and else a card.
        is_heading = is_marked or (not line.name and line.opens_a_block and not is_mixed)
        if is_heading and guesser.may_leave_out:
            section = _section_name(line.text) or section
            message = f"{quoted(line.text)} is left out as a heading or a remark"
            guesser.tell(message, line.span, keep, doubt=not is_marked, cause="section")
            continue
        if not line.name and guesser.may_leave_out and not is_mixed:
            remedy = f"give it a count; if it is no card, {guesser.setting('skip', line.span.line)}"
            message = f"took {quoted(line.text)} for one card, though it has no count"
            guesser.ask(message, line.span, remedy, cause="no count")
        name, printing = _without_printing(
            line.name or _BULLET.sub("", line.text, count=1), has_printings
        )
        cells = {"name": name, "count": line.copies or "1", "set_number": printing}
        cells["section"] = "Sideboard" if line.is_sideboard else section
        rows.append(
            LocatedDict({k: LocatedText(v, line.span) for k, v in cells.items()}, line.span)
        )
    return rows


def _without_printing(name: str, has_printings: bool) -> tuple[str, str]:
    if before := _PRINTING_BEFORE.match(name):
        return name[before.end() :], before[0].strip("[] ")
    if after := _PRINTING.search(name) or (has_printings and _BARE_PRINTING.search(name)):
        return name[: after.start()], after[0].strip("| ")
    return name, ""


_DOUBTS: tuple[Rule[list[_Line]], ...] = (
    Rule("though its numbers only rise", lambda lines: len(lines) > 2 and _only_rise(lines)),
    Rule("though its lines read like amounts", _are_amounts),
)


def _tell_of_counts(lines: list[_Line], guesser: Guesser) -> None:
    if guesser.options.count:
        return
    first, doubt = lines[0], first_rule(_DOUBTS, lines)
    guesser.tell(
        f"read this as a deck list, with {first.copies} of {quoted(first.name)}"
        + (f", {doubt.reason}" if doubt else ""),
        first.span,
        f"if the numbers are no copies, {guesser.setting('count', NONE)}",
        doubt=bool(doubt),
    )
