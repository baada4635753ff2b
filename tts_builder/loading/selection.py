"""One table for several decks: the rows for which a component's condition holds."""

from collections.abc import Mapping
from typing import Any

from tts_builder.diagnostics import (
    InputError,
    LocatedDict,
    Report,
    Span,
    counted,
    listed,
    quoted,
    span_of,
)
from tts_builder.model.game_file import ComponentSpec
from tts_builder.model.values import FieldType, is_text_no, to_value
from tts_builder.templating import evaluate, tested_names, words_in


def rows_where(
    rows: list[LocatedDict], condition: str, spec: ComponentSpec | None, report: Report
) -> list[LocatedDict]:
    """The condition sees a row's fields as a layout does, and as `it` too, like a setup step."""
    span = span_of(condition)
    types: Mapping[str, FieldType] = {"name": "text", **(spec.fields if spec else {})}
    defaults = {"count": "1", **(spec.defaults if spec else {})}
    blank = dict.fromkeys((key for row in rows for key in row), "")
    words = set(words_in(condition))
    kept = []
    for row in rows:
        cells = {**blank, **defaults, **{key: cell for key, cell in row.items() if cell != ""}}
        # Other cells may be of another component's types.
        fields: dict[str, Any] = {
            key: to_value(cell, types.get(key)) if key in words else cell
            for key, cell in cells.items()
        }
        for key in (key for key in tested_names(condition) if is_text_no(fields.get(key))):
            remedy = f"write \"{key} == 'yes'\""
            remedy += f', or add "fields: {{{key}: bool}}" to the component' if spec else ""
            message = f"the text {quoted(fields[key])} in {quoted(key)} counts as true"
            report.warning(message, span_of(row, key), remedy, cause=f"no in {key}")
        if _holds(condition, fields, span, row):
            kept.append(row)
    return kept


def _holds(condition: str, fields: dict[str, Any], span: Span | None, row: LocatedDict) -> bool:
    try:
        return bool(evaluate(condition, {"it": fields, **fields}, span))
    except InputError as error:
        fault = error.diagnostics[0]
        if fault.message.startswith("cannot work out") and row.span:
            fault = fault._replace(related=(("in this row", row.span),))
        elif fault.message.startswith("cannot read"):
            fault = fault._replace(help="a condition reads like \"type == 'Spell' and cost > 2\"")
        elif not fault.help.startswith("did you mean"):
            fault = fault._replace(help=f"put text in 'quotes'; for a field, {fault.help}")
        raise InputError.of([fault]) from None


def what_there_is(rows: list[LocatedDict], condition: str) -> str:
    """Return a remedy for a condition that no row meets."""
    for key in words_in(condition):
        if values := dict.fromkeys(str(row[key]) for row in rows if row.get(key)):
            return f"{quoted(key)} holds {listed(map(quoted, values), most=8)}"
    return "correct the condition"


class RowsTaken:
    """Which rows of a game's tables are in some component, so that none is lost unseen."""

    def __init__(self) -> None:
        self._rows: dict[tuple[Span, int], bool] = {}

    def add(self, table: list[LocatedDict], taken: list[LocatedDict]) -> None:
        kept = set(map(id, taken))
        # By place, and by order where one line holds several.
        seen: dict[Span, int] = {}
        for row in table:
            if row.span and row.get("count") != "0":
                key = row.span, seen.setdefault(row.span, 0)
                seen[row.span] += 1
                self._rows[key] = self._rows.get(key, False) or id(row) in kept

    def tell_of_the_rest(self, report: Report) -> None:
        by_file: dict[str, list[Span]] = {}
        for (span, _), is_taken in self._rows.items():
            if not is_taken:
                by_file.setdefault(span.file, []).append(span)
        for file, spans in by_file.items():
            lines = listed((span.line for span in spans), most=8)
            report.note(
                f'no component\'s "where" takes {counted(len(spans), "row")} of {file}: {lines}',
                spans[0],
                "if that is a slip, correct the row or a condition",
            )
