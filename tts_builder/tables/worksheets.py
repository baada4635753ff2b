"""The choice among a workbook's sheets, or among the lists of one YAML or JSON file."""

from collections.abc import Sequence

from tts_builder.diagnostics import InputError, Report, Span, listed, quoted, suggest


def named_sheet(wanted: str, names: Sequence[str], file: str, noun: str) -> str:
    if wanted in names:
        return str(wanted)
    for name in names:
        if name.strip().casefold() == wanted.strip().casefold():
            return name
    raise InputError(
        f"{file} has no {noun} {quoted(wanted)}",
        getattr(wanted, "span", None),
        suggest(wanted, names),
    )


def note_other_sheets(
    taken: str, names: Sequence[str], file: str, noun: str, report: Report
) -> None:
    if others := [name for name in names if name != taken]:
        report.note(
            f"read the {noun} {quoted(taken)}, and not {listed(map(quoted, others), 'or')}",
            Span(file),
            f'choose one with --sheet {quoted(others[0])}, or in a game with "sheet" under "data"',
        )
