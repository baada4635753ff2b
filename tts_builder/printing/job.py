"""One run of `print`: which copies are wanted, and what to tell of the result."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tts_builder.diagnostics import counted, listed
from tts_builder.errata.reprinting import Reprinter
from tts_builder.loading.project import Project
from tts_builder.model.game import Game
from tts_builder.printing import selection
from tts_builder.printing.document import Printed, print_game
from tts_builder.printing.options import PrintOptions
from tts_builder.work import Progress


class PrintResult(NamedTuple):
    is_written: bool
    summary: list[str]


def print_project(
    project: Project, out: Path, options: PrintOptions, progress: Progress
) -> PrintResult:
    reprinter = Reprinter.of(project, "print", *(options.changed or ()))
    project, summary, swap = reprinter.project, [], None
    game, report = project.game, project.report
    copies = chosen = selection.chosen_copies(game, options.only, options.endless, report)
    if options.changed:
        swap = reprinter.swap(chosen if options.only else None, with_backs=options.backs != "none")
        copies = selection.reprinted(game, chosen, swap.copies)
        if swap.unprinted:
            pieces = counted(len(swap.unprinted), "item")
            report.note(
                f"of {pieces} only the back is new", None, "--duplex or --fold prints those too"
            )
        if not copies and not swap.note.taken_out:
            nothing = f"Nothing to print has changed since {swap.since}, so no PDF was written"
            return PrintResult(False, [nothing])
        summary.append(f"Printing what changed since {swap.since}")
        summary += [f"Take out: {listed(swap.note.taken_out)}"] if swap.note.taken_out else []
    note = swap.note if swap else None
    printed = print_game(project, copies, out, options, progress, reprinter.looks.note, note)
    if not options.proof:
        done = chosen.keys() - (swap.unprinted if swap else ())
        reprinter.remember(done, is_all=not options.only, is_swap=bool(swap))
    return PrintResult(True, [*summary, *_summary(game, copies, printed, options)])


def _summary(
    game: Game, copies: dict[str, int], printed: Printed, options: PrintOptions
) -> Iterator[str]:
    pieces = counted(sum(printed.copies.values()), "piece")
    sides = f", printed on both sides ({printed.pages} pages)" if options.backs == "duplex" else ""
    yield f"{pieces} on {counted(printed.sheets, 'sheet')}{sides}"
    if supplies := selection.endless_summary(game, printed.copies):
        yield f"Endless supplies: {supplies}; --endless N sets the copies of each item"
    if solids := selection.flattened(game, copies):
        yield f"Flat counters stand for {solids}"
    if unprintable := selection.left_out(game, copies):
        yield f"Left out: {unprintable}"
    if printed.has_backs and options.backs == "none":
        yield "Fronts only: --duplex or --fold adds the backs"
