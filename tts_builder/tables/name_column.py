"""Which column names the cards."""

import re

from tts_builder.diagnostics import quoted
from tts_builder.source.options import NONE
from tts_builder.tables import vocabulary as words
from tts_builder.tables.cells import is_file_name, is_number, is_sentence, width_of
from tts_builder.tables.columns import Column, Found, given_column
from tts_builder.tables.guessing import BY_HEADER, Guesser, Rule
from tts_builder.tables.vocabulary import is_one_of, mentions, words_of

LONGEST_NAME = 40
_NOT_A_NAME = words.PICTURE | words.PRODUCTION | words.KIND | words.BACK | words.COLOR
_NOT_A_NAME |= words.vocabulary("sub set deck game author designer player user sheet")
_RULE_SIGNS = r"[\d|]|[.。]\Z"
_JOINED = r"[_.]\w|[a-z][A-Z]|^[a-z0-9]+-[a-z0-9]|^[A-Za-z]{1,5}-?\d+$|^\d+[A-Za-z]$"


def _is_wordy(column: Column) -> bool:
    return sum(map(is_number, column.values)) * 2 < len(column.values)


def _may_name(column: Column) -> bool:
    """Most rows have words in it, and its header does not say that they are something else."""
    is_filled = len(column.values) * 2 >= column.rows
    return is_filled and _is_wordy(column) and not mentions(column.header, _NOT_A_NAME)


def _is_varied(column: Column) -> bool:
    return _may_name(column) and len(set(column.values)) * 2 > len(column.values)


def _is_short(column: Column) -> bool:
    return sum(map(len, column.values)) < LONGEST_NAME * len(column.values)


def _reads_as_titles(column: Column) -> bool:
    """Its values are few words, not rules such as "+2 tools" or "Leads to the lane"."""

    def is_title(text: str) -> bool:
        long_words = [word for word in text.split() if len(word) > 3]
        is_phrase = text.count(" ") > 1 and any(word.islower() for word in long_words)
        return not (is_phrase or is_sentence(text) or text[0] in "+-" or text[-1] in ".。")

    return sum(map(is_title, column.values)) * 2 > len(column.values)


def _is_headed_name(column: Column) -> bool:
    """In French, "Nombre" is a count."""
    is_amount = mentions(column.header, words.AMOUNT) and not _is_wordy(column)
    return is_one_of(column.header, words.NAME) and not is_amount


def _mentions_name(column: Column) -> bool:
    return _is_varied(column) and mentions(column.header, words.NAMING)


def _ends_in_name(column: Column) -> bool:
    return _is_varied(column) and column.field.endswith(("name", "title", "titel", "名"))


def _says_what_a_row_is(column: Column) -> bool:
    return _is_varied(column) and "".join(words_of(column.header)) in words.SUBJECT


def _is_short_and_varied(column: Column) -> bool:
    return _is_varied(column) and _is_short(column)


def _has_titles(column: Column) -> bool:
    return _may_name(column) and _reads_as_titles(column) and len(set(column.values)) > 1


def _has_only_names(column: Column) -> bool:
    values = column.values
    is_other = mentions(column.header, words.KIND | words.PICTURE | words.COLOR | words.TEXT)
    are_names = all(width_of(v) <= LONGEST_NAME and not is_file_name(v) for v in values)
    return are_names and not is_other and len(set(values)) == column.rows


# The first of these that any column meets decides.
_HEADER_RULES: tuple[Rule[Column], ...] = (
    Rule(BY_HEADER, _is_headed_name),
    Rule(BY_HEADER, lambda column: is_one_of(column.header, words.TITLE)),
    Rule(BY_HEADER, _mentions_name),
    Rule(BY_HEADER, _ends_in_name),
    Rule(BY_HEADER, _says_what_a_row_is),
)
_VARIED = Rule("as its words are short and differ", _is_short_and_varied)
_PRINTED = Rule("as the column before it reads like ids", _is_short_and_varied)
_REPEATED = Rule("as it reads like names, though they repeat", _has_titles)
_AFTER_RULES = Rule("as the words before it read like rules", _has_titles, is_doubtful=True)
_FIRST = Rule("as it comes first, and its words are short and differ", _has_only_names)


def find_name(columns: list[Column], guesser: Guesser) -> Found:
    if guesser.options.name:
        return given_column("name", columns, guesser), None
    usable = [c for c in columns if c.values and not any(map(is_file_name, c.values))]
    exact = next((column for column in columns if column.field == "name"), None)
    has_headers = any(column.header for column in columns)
    guess = _by_header(usable) if has_headers else _by_values(usable, guesser.is_lone)
    found = exact or (guess and guess[0])
    if found and (printed := _printed_name(found, usable)):
        return _over_a_slug(printed, found, guesser)
    if exact or not guess or (len(columns) == 1 and not has_headers):
        return found, None  # A plain list leaves nothing to choose.
    return _told(*guess, usable, guesser)


def first_column_as_name(columns: list[Column], count: str | None, guesser: Guesser) -> Found:
    """A lone table's title may be its first column of words, under a header such as "Animal"."""
    for column in columns:
        are_numbers = sum(map(is_number, column.values)) == column.rows
        if column.field != count and not words.is_serial(column.header) and not are_numbers:
            if _FIRST.applies(column):
                return _told(column, _FIRST, columns, guesser)
            break
    return None, None


def _told(column: Column, rule: Rule[Column], columns: list[Column], guesser: Guesser) -> Found:
    other = next((c for c in columns if c is not column and _is_wordy(c)), None)
    remedy = f"for another, {guesser.setting('name', other.typed if other else NONE)}"
    if rule.is_doubtful or not guesser.is_lone:
        remedy += f"; to keep this one, {guesser.option('name', column.typed)}"
    message = f"took {column} for the name, {rule.reason}"
    return column, guesser.guess(message, remedy, doubt=rule.is_doubtful)


def _by_header(columns: list[Column]) -> tuple[Column, Rule[Column]] | None:
    found = ((column, rule) for rule in _HEADER_RULES for column in columns if rule.applies(column))
    return next(found, None)


def _by_values(columns: list[Column], is_lone: bool) -> tuple[Column, Rule[Column]] | None:
    """Without headers, names that repeat come before rules that all differ."""
    candidates = list(filter(_VARIED.applies, columns))
    varied = next(iter(candidates), None)
    if is_lone and len(candidates) > 1 and _is_key_of(*candidates[:2]):
        return candidates[1], _PRINTED
    before = columns[: columns.index(varied)] if varied else columns
    repeated = next(filter(_REPEATED.applies, before), None)
    if is_lone and varied and not repeated and not _reads_as_titles(varied):
        later = next(filter(_REPEATED.applies, columns[len(before) + 1 :]), None)
        if later and _are_rules(varied, later):
            if _has_rule_signs(varied):
                return later, _AFTER_RULES
            return varied, _VARIED._replace(is_doubtful=True)
    if varied and not (repeated and _are_rules(varied, repeated)):
        return varied, _VARIED._replace(is_doubtful=bool(repeated))
    if repeated and (varied or is_lone):  # A game may have no use for names.
        return repeated, _REPEATED._replace(is_doubtful=len(columns) > 1)
    return None


def _is_key_of(first: Column, second: Column) -> bool:
    """As in "SHIELD,Super Shield" and "wood_1,Oak Forest"."""
    are_keys = all(" " not in v and (v.isupper() or re.search(_JOINED, v)) for v in first.values)
    are_phrases = any(" " in value for value in second.values) and _reads_as_titles(second)
    return are_keys and are_phrases and len(set(second.values)) >= len(set(first.values))


def _has_rule_signs(column: Column) -> bool:
    return sum(bool(re.search(_RULE_SIGNS, text)) for text in column.values) * 2 > len(
        column.values
    )


def _are_rules(varied: Column, repeated: Column) -> bool:
    """Phrases may be names too, if what repeats before them has as few values as a type has."""
    is_no_type = len(set(repeated.values)) * 4 >= len(repeated.values)
    return not _reads_as_titles(varied) and (_has_rule_signs(varied) or is_no_type)


def _printed_name(named: Column, columns: list[Column]) -> Column | None:
    """Return the column that has "Poor Harvest" where the names have "poorHarvest"."""
    names = named.values
    if not names or any(" " in name for name in names):
        return None
    are_slugs = sum(n[0].islower() or bool(re.search(_JOINED, n)) for n in names) * 2 > len(names)
    for column in columns:
        if column is named or len(column.values) * 2 < len(names) or column.values == names:
            continue
        is_printed = "".join(words_of(column.header)) in words.PRINTED_NAME
        is_title = is_one_of(column.header, words.NAMING | words.LABEL)
        reads_better = any(" " in value or value[0].isupper() for value in column.values)
        if is_printed or (are_slugs and is_title and reads_better and _is_short(column)):
            return column
    return None


def _over_a_slug(printed: Column, slug: Column, guesser: Guesser) -> Found:
    """A game keeps the slug: its ids come from it, and its layouts and steps may use both."""
    if guesser.is_lone:
        reason = f"as {quoted(slug.values[0])} reads like an id"
        message = f"took {printed} for the name, and not {quoted(slug.typed)}, {reason}"
        remedy = f"for the other, {guesser.setting('name', slug.typed)}"
        return printed, guesser.guess(message, remedy)
    message = f"is {printed} the name? The cards are named by {quoted(slug.typed)}"
    remedy = guesser.either("name", printed.typed, slug.typed)
    return slug, guesser.guess(message, remedy, doubt=True)
