"""The rulebook on the table: a build takes the one that was typeset last, and makes none."""

import re
from dataclasses import replace

from tts_builder.building.assemble import Blueprint
from tts_builder.building.options import BuildOptions
from tts_builder.building.output import OutputFolder
from tts_builder.diagnostics import Report, listed
from tts_builder.geometry.boxes import Point
from tts_builder.loading.project import Project
from tts_builder.model.bodies import units_per_mm
from tts_builder.model.game import RULEBOOK_WORDS, Game
from tts_builder.save_writer import objects
from tts_builder.save_writer.assets import Blob
from tts_builder.save_writer.guids import Guids
from tts_builder.save_writer.save import guids_in
from tts_builder.saves.reading import SaveObject
from tts_builder.saves.text import literal
from tts_builder.saves.units import PDF_LENGTH, TABLE_TOP
from tts_builder.storage.atomic import json_bytes, read_json, write_whole
from tts_builder.storage.ledger import add_asset, is_asset
from tts_builder.storage.names import ASSET_NAME, digest

LENGTH_ON_TABLE = 6.0  # In the game's units. It is read in a window, so it can be small.
_REFERENCE = re.compile(r"(?<![\\`])\{@[^{}\n]+\}")
_REMEDY = "typeset it with `tts-builder rulebook`; `install`, `release` and `publish` do so too"


def lies_on_table(project: Project, options: BuildOptions) -> bool:
    spec = project.definition.spec.rulebook
    return bool(spec and spec.on_table and not options.component)


def keep_rulebook(output: OutputFolder, game: Game, pdf: bytes, free_spot: Point) -> None:
    name = add_asset(output.assets, pdf, ".pdf").name
    record = {"name": name, "at": free_spot, "made_from": _made_from(game)}
    write_whole(output.rulebook_record(game.id, game.language), json_bytes(record))


def with_kept_rulebook(
    blueprint: Blueprint, project: Project, options: BuildOptions, output: OutputFolder
) -> Blueprint:
    for game, _ in project.editions:
        _warn_of_lost_references(game, project.report)
    if not lies_on_table(project, options):
        return blueprint
    books = [_book(project, game, output) for game, _ in project.editions]
    if not all(books):
        project.report.note("the table has no rulebook yet", None, _REMEDY)
        return blueprint
    guid = Guids(blueprint.allocation.pins, guids_in(blueprint.saves[0])).for_name("rulebook")
    saves = (
        {**save, "ObjectStates": [*save["ObjectStates"], {**book, "GUID": guid}]}
        for save, book in zip(blueprint.saves, books, strict=True)
    )
    return replace(blueprint, saves=tuple(saves))


def _warn_of_lost_references(game: Game, report: Report) -> None:
    """A build does not read the rules as `check` does, yet their text goes into the notebook."""
    if not game.rulebook:
        return
    plain = "".join(page.text for page in game.notebook)
    for page in game.rulebook.chapters:
        lost = dict.fromkeys(name for name in _REFERENCE.findall(page.text) if name in plain)
        if lost and page.id in game.rulebook.in_markdown:
            message = f"the notebook shows {listed(lost)} as typed: there is no such piece or field"
            report.warning(message, None, "`tts-builder check` shows where the rules say so")


def _book(project: Project, game: Game, output: OutputFolder) -> SaveObject:
    spec = project.definition.spec.rulebook
    record = read_json(project.files.record(output.rulebook_record(game.id, game.language)))
    try:
        name, (x, y) = record["name"], map(float, (spec and spec.position) or record["at"])
        if not ASSET_NAME.fullmatch(name) or not is_asset(output.assets / name):
            return {}
    except (KeyError, TypeError, ValueError):
        return {}
    if record.get("made_from") != _made_from(game):
        message = "the rulebook on the table is older than the rules or the pieces"
        project.report.note(message, None, _REMEDY)
    scale, units = LENGTH_ON_TABLE / PDF_LENGTH, units_per_mm(game.table)
    pdf = Blob((output.assets / name).read_bytes(), ".pdf")
    book = objects.new_object(
        "Custom_PDF",
        nickname=literal({**RULEBOOK_WORDS, **game.words}["rulebook_title"]),
        scale=(scale, 1, scale),
        CustomPDF={"PDFUrl": pdf, "PDFPassword": "", "PDFPage": 0, "PDFPageOffset": 0},
    )
    return objects.moved(book, x * units, TABLE_TOP, -y * units)


def _made_from(game: Game) -> str:
    pieces = [(item.key, item.count, item.name) for item in game.items()]
    looks = [face.look for face in game.faces()]
    return digest(repr((game.rulebook and game.rulebook.chapters, pieces, looks)).encode())
