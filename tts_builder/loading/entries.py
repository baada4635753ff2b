"""A component's rows, from tables and lists, each with an id, a count and typed fields."""

import itertools
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from tts_builder.diagnostics import (
    Diagnostic,
    InputError,
    LocatedDict,
    LocatedText,
    Report,
    Span,
    closest,
    quoted,
    span_of,
    suggest,
)
from tts_builder.loading.selection import RowsTaken, rows_where, what_there_is
from tts_builder.model.game_file import ComponentSpec, DataSource, ItemSource
from tts_builder.model.values import FieldType, Value, to_value
from tts_builder.source.files import ProjectFiles
from tts_builder.source.locating import is_image
from tts_builder.storage.names import shown_path
from tts_builder.tables.guessing import Guesser
from tts_builder.tables.reading import read_table
from tts_builder.templating import render

MAX_COPIES = 10_000
MAX_PIECES = 100_000
LOOK_KEYS = ("face", "back", "outline")
_NOT_FIELDS = ("id", "count", "was", *LOOK_KEYS)
_COUNT = re.compile(r"[x×]?\s*(\d{1,30})(?:[.,]0{1,2})?\s*[x×]?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Entry:
    """An item before its look is worked out."""

    id: str
    count: int
    fields: dict[str, Value]
    look: dict[str, Any]  # Its own face, back and outline, as written.
    former_ids: tuple[str, ...]
    span: Span | None = field(compare=False)
    spans: dict[str, Span] = field(compare=False)
    has_own_name: bool = True  # Else the component's `name` template gives it, in each language.
    has_own_id: bool = field(default=True, compare=False)


def make_id(name: str) -> str:
    """Return an id for a name: its letters and digits, in any script, joined by underscores."""
    text = re.sub(r"['’]", "", unicodedata.normalize("NFKC", name).lower())
    kept = "".join(c if unicodedata.category(c)[0] in "LNM" else " " for c in text)
    return "_".join(kept.split())[:80]


def read_rows(
    source: ItemSource, spec: ComponentSpec, files: ProjectFiles, report: Report, taken: RowsTaken
) -> list[LocatedDict]:
    """Return the rows of `source`, which is the component `spec` or an heir's changes to it."""
    rows: list[Any] = []
    if data := source.data:
        table = _read_data(data, spec, files, report)
        if data.where and table:
            rows += rows_where(table, data.options.where or "", spec, report)
        else:
            rows += table
        taken.add(table, rows)
        if source is spec:  # An heir's table of changes may well be empty.
            _warn_if_empty(data, table, rows, report)
    rows += _combinations(source)
    rows += source.items
    for row in source.items:
        _warn_of_near_keys(row if isinstance(row, dict) else {}, report)
    return [row for row in (_as_row(row, report) for row in rows) if row is not None]


def _read_data(
    data: DataSource, spec: ComponentSpec, files: ProjectFiles, report: Report
) -> list[LocatedDict]:
    path = files.find_table(data.file, data.at("file"))
    if is_image(path.name):
        from tts_builder.loading.grid_sheets import sheet_rows

        guesser = Guesser(shown_path(path), data.options, report, is_lone=False)
        return sheet_rows(files, LocatedText(data.file, data.at("file")), guesser)
    table = read_table(files, path, report, data.options)
    guesses = dict(table.guesses)
    if spec.name and not data.name and table.name_field != "name":  # It outranks a guess.
        guesses.pop("name", None)
        for row in table.rows:
            row.pop("name", None)
    report.add(*guesses.values())
    return table.rows


def _warn_if_empty(
    data: DataSource, table: list[LocatedDict], rows: list[LocatedDict], report: Report
) -> None:
    file, span = quoted(data.file), data.at("file")
    if not table:
        remedy = 'put a header in its first row, such as "name" and "count", and one item a row'
        report.warning(f"{file} has no rows, so it gives no pieces", span, remedy)
    elif not rows:
        message = f"no row of {file} meets this condition, so it gives no pieces"
        report.warning(message, data.at("where"), what_there_is(table, str(data.where)))
    elif all(row.get("count") == "0" for row in rows):
        report.warning(f"every count in {file} is 0, so it gives no pieces", span, "raise one")


def _warn_of_near_keys(row: Mapping[str, Any], report: Report) -> None:
    """Any key can be a field, so a slip in one of ours would pass unseen."""
    for key in row:
        meant = "count" if sorted(key.lower()) == sorted("count") else key.lower()
        if meant in ("name", "id", "count") and meant not in row:
            message = f"{quoted(key)} is taken for a field, not for the item's {meant}"
            report.warning(message, span_of(key), f'did you mean "{meant}"?', cause=f"near {meant}")


def _as_row(row: Any, report: Report) -> LocatedDict | None:
    if isinstance(row, list):
        report.error("an item cannot be a list", span_of(row), "write {name: Scout, count: 3}")
        return None
    return LocatedDict(row if isinstance(row, dict) else {"name": row}, span_of(row))


def _combinations(source: ItemSource) -> Iterator[LocatedDict]:
    """Yield suits times ranks. A value may be a mapping of fields, whose `name` is the value."""
    if math.prod(map(len, source.combine.values())) > MAX_PIECES:
        message = f"this makes more than {MAX_PIECES:,} items"
        raise InputError(message, source.at("combine"), "combine fewer values")
    for values in itertools.product(*source.combine.values()) if source.combine else ():
        row = LocatedDict(span=span_of(values[-1]))
        for key, value in zip(source.combine, values, strict=True):
            given = value if isinstance(value, dict) else {"name": value}
            row.update({key if name == "name" else name: given[name] for name in given})
        row.setdefault("id", make_id(" ".join(str(row.get(key, "")) for key in source.combine)))
        yield row


def make_entries(
    spec: ComponentSpec, rows: list[LocatedDict], words: Mapping[str, str], report: Report
) -> list[Entry]:
    """Return one entry a row. Rows with a count of 0 stay, so that later ids do not shift."""
    given_ids = {str(row.get("id", "")).strip() for row in rows}
    taken: dict[str, Span | None] = {}
    known = {"words": words, **dict.fromkeys(itertools.chain(*rows), "")}
    entries = []
    for number, row in enumerate(rows, 1):
        if report.is_over_budget:
            break
        with report.catching():
            filled = {key: value for key, value in row.items() if value != ""}
            entry = _entry(spec, LocatedDict({**row, **spec.defaults, **filled}, row.span), report)
            if not entry.fields["name"]:
                entry.fields["name"] = default_name(spec, {**known, **entry.fields, "id": entry.id})
                entry = replace(entry, has_own_name=False)
            if entry.id in taken:
                report.add(_doubled(entry.id, span_of(row, "id"), taken[entry.id]))
                continue
            if not entry.id:
                stem = make_id(str(entry.fields["name"])) or f"{spec.kind}_{number}"
                numbered = (f"{stem}_{n}" for n in itertools.count(max(number - 1000, 2)))
                free = (
                    candidate
                    for candidate in itertools.chain([stem], numbered)
                    if candidate not in taken and candidate not in given_ids
                )
                entry = replace(entry, id=next(free), has_own_id=False)
            taken[entry.id] = span_of(row, "id")
            entries.append(entry)
    return entries


def default_name(spec: ComponentSpec, fields: Mapping[str, Any]) -> str:
    if spec.name:
        return render(spec.name, fields, spec.at("name")).strip()
    return " ".join(str(fields[key]) for key in spec.combine if key in fields)


def _doubled(item_id: str, span: Span | None, first: Span | None) -> Diagnostic:
    related = (("first used here", first),) if first else ()
    message = f"two items have the id {quoted(item_id)}"
    return Diagnostic("error", message, span, "give each its own id", related=related)


def _entry(spec: ComponentSpec, row: LocatedDict, report: Report) -> Entry:
    fields: dict[str, Value] = {"name": ""}
    count = 1
    with report.catching():
        count = _count(row.get("count", ""))
    for key, data in row.items():
        if key not in _NOT_FIELDS:
            fields[str(key)] = ""
            with report.catching():
                fields[str(key)] = to_value(data, field_type(spec, key))
    if isinstance(marked := fields.get("stand_in"), str) and marked:  # A cell: yes, no or fields.
        is_flag = marked.lower() in ("yes", "no", "x")
        fields["stand_in"] = to_value(marked, "bool" if is_flag else "list")
    for key in ("id", "name"):
        if isinstance(row.get(key), list | dict):
            raise InputError(f"an item's {key} must be text", span_of(row, key), "put it in quotes")
    fields["name"] = str(fields["name"]).strip()
    was = row.get("was") or []
    was = was if isinstance(was, list) else re.split("[,;]", str(was))
    return Entry(
        id=str(row.get("id", "")).strip(),
        count=count,
        fields=fields,
        look={key: row[key] for key in LOOK_KEYS if row.get(key)},
        former_ids=tuple(str(old).strip() for old in was),
        span=span_of(row, "name") if row.get("name") else row.span,
        spans={str(key): span for key, data in row.items() if (span := span_of(data))},
    )


def field_type(spec: ComponentSpec, key: str) -> FieldType | None:
    return "text" if key == "name" else spec.fields.get(key)


def _count(data: Any) -> int:
    text = unicodedata.normalize("NFKC", str(data)).strip()
    if not text:
        return 1
    if not (match := _COUNT.fullmatch(text)):
        raise InputError(
            f"the count {quoted(data)} is not a whole number",
            span_of(data),
            "write digits, such as 3; empty means 1, and 0 leaves the item out",
            cause="count",
        )
    if int(match[1]) > MAX_COPIES:
        message = f"{int(match[1]):,} copies are more than the limit of {MAX_COPIES:,}"
        raise InputError(message, span_of(data), 'use "supply: endless"', cause="copies")
    return int(match[1])


def override(
    spec: ComponentSpec,
    entries: Iterable[Entry],
    rows: list[LocatedDict],
    words: Mapping[str, str],
    report: Report,
) -> list[Entry]:
    """Lay `rows` over the entries with their ids. Empty cells change nothing; a new id adds."""
    by_id = {entry.id: entry for entry in entries}
    seen: dict[str, Span | None] = {}
    for row in rows:
        filled = LocatedDict({key: data for key, data in row.items() if data != ""}, row.span)
        with report.catching():
            own = _entry(spec, filled, report)
            item_id = own.id or make_id(str(own.fields["name"]))
            span = span_of(row, "id")
            if item_id in seen:
                report.add(_doubled(item_id, span, seen[item_id]))
            seen[item_id] = span
            if item_id in by_id:
                _tell_of_kept_rules(spec, by_id[item_id], filled, report)
                by_id[item_id] = _overridden(by_id[item_id], own, filled)
            elif "count" in filled and item_id:
                by_id |= {new.id: new for new in make_entries(spec, [row], words, report)}
            else:
                hint = suggest(item_id, by_id) if closest(item_id, by_id) else "check the id"
                message = f"the game that this one extends has no item {quoted(item_id)}"
                raise InputError(message, span, f"{hint} (a new item needs a count)")
    return list(by_id.values())


def _tell_of_kept_rules(spec: ComponentSpec, base: Entry, row: LocatedDict, report: Report) -> None:
    """A card that says something new would still score as it did."""
    keys = [key for key, kind in spec.fields.items() if kind == "expression"]
    rules = {key: rule for key in keys if (rule := str(base.fields.get(key, ""))).strip("'\" ")}
    reworded = [
        key
        for key, old in base.fields.items()
        if key != "name" and isinstance(old, str) and " " in old and row.get(key, old) != old
    ]
    if rules and reworded and not any(key in row for key in keys):
        key, rule = next(iter(rules.items()))
        report.note(
            f'{quoted(base.id)} has a new {reworded[0]}, but keeps its rule "{key}: {rule}"',
            span_of(row, reworded[0]),
            f'give it "{key}" too: a new rule, or the same if only the wording has changed',
        )


def _overridden(base: Entry, own: Entry, row: LocatedDict) -> Entry:
    changed = {key: value for key, value in own.fields.items() if key in row}
    fields = {**base.fields, **changed}
    # What the owner of a real copy has filled in is no longer stand-in content.
    if isinstance(marked := fields.get("stand_in"), tuple) and "stand_in" not in changed:
        fields["stand_in"] = tuple(name for name in marked if name not in row)
    return replace(
        base,
        count=own.count if "count" in row else base.count,
        fields=fields,
        look={**base.look, **own.look},
        has_own_name=base.has_own_name or "name" in row,
        spans={**base.spans, **own.spans},
    )
