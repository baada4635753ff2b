"""One run of `print`: which copies are wanted, and what to tell of the result."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tts_builder.building.looks import Looks
from tts_builder.diagnostics import counted, listed
from tts_builder.errata.reprinting import Reprinter
from tts_builder.layout.ahead import composing_ahead
from tts_builder.layout.composer import Compose, Composer
from tts_builder.layout.display_list import Drawing
from tts_builder.loading.project import Project
from tts_builder.model.game import Face, Game
from tts_builder.printing import selection
from tts_builder.printing.corners import with_filled_corners
from tts_builder.printing.document import Printed, print_game
from tts_builder.printing.low_ink import InkSaver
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
    chosen, missing = _chosen(project, options)
    copies, is_all = chosen, not missing and not options.only
    if options.changed:
        with_backs = options.backs != "none" or bool(options.order)
        swap = reprinter.swap(None if is_all else chosen, with_backs=with_backs)
        copies = selection.reprinted(game, chosen, swap.copies)
        if swap.unprinted:
            message = f"only the back is new on {counted(len(swap.unprinted), 'item')}"
            report.note(message, None, "--duplex or --fold prints those too")
        if not copies and (options.order or not swap.note.taken_out):
            nothing = f"Nothing to print has changed since {swap.since}, so no PDF was written"
            return PrintResult(False, [nothing])
        summary.append(f"Printing what changed since {swap.since}")
        if swap.note.taken_out:
            summary.append(f"Take out: {listed(swap.note.taken_out)}")
    missing += _missing(game, copies, options)
    composer = Composer(game, project.files, report, draft=project.draft)
    if options.order:
        from tts_builder.printing.shop_pdf import print_for_shop

        compose = _for_paper(composer.compose, project, options, reprinter.looks)
        printed = print_for_shop(project, copies, out, options, options.order, progress, compose)
        others = {one.name for one in game.components.values() if one.kind != "card"}
        chosen = {key: count for key, count in chosen.items() if key.split("/")[0] not in others}
        is_all = is_all and not others
    else:
        absent = [*missing, "the backs"] if _lacks_backs(game, copies, options) else missing
        note = swap.note if swap else None
        with composing_ahead(composer.compose, _faces(game, copies, options), report) as ahead:
            compose = _for_paper(ahead, project, options, reprinter.looks)
            printed = print_game(project, copies, out, options, progress, compose, absent, note)
    if not options.proof:
        whole = {item.key for item in game.items() if chosen.get(item.key, 0) >= item.count}
        done = whole.difference(swap.unprinted if swap else ())
        reprinter.remember(done, is_all=is_all, is_swap=bool(swap))
    return PrintResult(True, [*summary, *_summary(game, copies, printed, missing, options)])


def _faces(game: Game, copies: dict[str, int], options: PrintOptions) -> list[Face]:
    """Return the first face with each look that will be printed."""
    by_look: dict[str, Face] = {}
    for _, item in selection.printable(game, copies):
        for face in item.faces:
            if face is not item.back or options.backs != "none":
                by_look.setdefault(face.look, face)
    return list(by_look.values())


def _for_paper(compose: Compose, project: Project, options: PrintOptions, looks: Looks) -> Compose:
    saver = InkSaver(project.files)

    def adapted(face: Face) -> Drawing:
        drawing = compose(face)
        looks.note(face, drawing)
        drawing = saver.lightened(drawing) if options.low_ink else drawing
        return with_filled_corners(drawing, project.files)

    return adapted


def _chosen(project: Project, options: PrintOptions) -> tuple[dict[str, int], list[str]]:
    """Return the copies that are asked for, and what that leaves out of the game."""
    game, report = project.game, project.report
    choose = partial(
        selection.chosen_copies,
        game,
        endless=options.endless,
        report=report,
        players=options.players,
    )
    whole, only = choose(()), choose(options.only)
    needed = rest = choose(options.only, excluded=options.excluded)
    if options.players is not None or options.setup_options:
        from tts_builder.printing.needs import spare_copies

        spare = spare_copies(project, options.players, options.setup_options)
        needed = selection.without(game, rest, spare)
    settings = [counted(options.players, "player")] if options.players else []
    played = listed([*settings, *map("=".join, options.setup_options.items())])
    steps = (
        (whole, only, "not in --only"),
        (only, rest, "by --except"),
        (rest, needed, f"not needed for {played}"),
    )
    return needed, [
        f"{names} ({why})"
        for before, after, why in steps
        if (names := selection.shortfall(game, before, after))
    ]


def _missing(game: Game, copies: dict[str, int], options: PrintOptions) -> Iterator[str]:
    """Yield what no choice of pieces would bring into this file."""
    if unprintable := selection.left_out(game, copies):
        yield unprintable
    others = (one.name for one, _ in selection.printable(game, copies) if one.kind != "card")
    if options.order and (names := listed(dict.fromkeys(others), most=len(game.components))):
        yield f"{names} (not cards: `export` writes their images)"
    if options.only or options.changed:
        return
    if game.rulebook or any(page.text != "\n\n".join(game.credits or ()) for page in game.notebook):
        yield "the rules (`tts-builder rulebook` typesets them)"
    if game.table.surface:
        yield "the table's surface"


def _summary(
    game: Game, copies: dict[str, int], printed: Printed, missing: list[str], options: PrintOptions
) -> Iterator[str]:
    total = sum(printed.copies.values())
    if order := options.order:
        sides = "back, then front" if order.shop.backs_first else "front, then back"
        yield f"{counted(total, 'card')} on {printed.pages:,} pages: {sides}"
        if order.profile:
            yield (
                "Written as PDF/X-1a:2003 in CMYK. No shop or validator has seen one: order a proof"
            )
    else:
        sides = (
            f", printed on both sides ({printed.pages} pages)" if options.backs == "duplex" else ""
        )
        yield f"{counted(total, 'piece')} on {counted(printed.sheets, 'sheet')}{sides}"
    if supplies := selection.endless_summary(game, printed.copies):
        yield f"Endless supplies: {supplies}; --endless N sets the copies of each item"
    if solids := selection.flattened(game, printed.copies):
        yield f"Flat counters stand for {solids}"
    if printed.blank_dice:
        yield f"The stickers need {printed.blank_dice}"
    if missing:
        yield f"Left out: {'; '.join(missing)}"
    if _lacks_backs(game, copies, options):
        yield "Fronts only: --duplex or --fold adds the backs"


def _lacks_backs(game: Game, copies: dict[str, int], options: PrintOptions) -> bool:
    backed = (item.back for one, item in selection.printable(game, copies) if one.kind != "standee")
    return options.backs == "none" and not options.order and any(backed)
