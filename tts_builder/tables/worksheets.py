"""The choice among a workbook's sheets, or among the lists of one YAML or JSON file."""

from collections.abc import Sequence

from tts_builder.diagnostics import InputError, Span, listed, quoted, span_of, suggest
from tts_builder.source.options import ALL
from tts_builder.tables.guessing import Guesser

SAVE_AGAIN = "open it in your spreadsheet and save it as XLSX, ODS or CSV"


def named_sheet(wanted: str, names: Sequence[str], file: str, noun: str) -> str:
    if wanted in names:
        return str(wanted)
    for name in names:
        if name.strip().casefold() == wanted.strip().casefold():
            return name
    message = f"{file} has no {noun} {quoted(wanted)}"
    raise InputError(message, span_of(wanted), suggest(wanted, names))


def note_other_sheets(
    taken: str, names: Sequence[str], noun: str, guesser: Guesser, *, doubt: bool = False
) -> None:
    if others := [name for name in names if name != taken]:
        remedy = f"for another, {guesser.setting('sheet', others[0])}"
        if noun == "list":
            remedy += f"; for every list, {guesser.option('sheet', ALL)}"
        message = f"read the {noun} {quoted(taken)}, and not {listed(map(quoted, others), 'or')}"
        guesser.tell(message, Span(guesser.file), remedy, doubt=doubt)
