"""A game as written, before its looks are worked out. Translations apply at this stage."""

from collections.abc import Mapping
from dataclasses import dataclass

from tts_builder.diagnostics import InputError, LocatedDict, LocatedText, Report, Span
from tts_builder.loading.components import ComponentMaker
from tts_builder.loading.documents import Document
from tts_builder.loading.entries import MAX_PIECES, Entry, make_entries, override, read_rows
from tts_builder.loading.faces import FaceMaker, Named
from tts_builder.loading.idle_keys import warn_of_idle_keys
from tts_builder.loading.imported_mod import BaseSave, read_base
from tts_builder.loading.look_keys import Owner
from tts_builder.loading.released_ids import with_released_ids
from tts_builder.loading.seats import allowed_players, arrange_seats, table_size
from tts_builder.loading.selection import RowsTaken
from tts_builder.model.base import validate
from tts_builder.model.game import Component, Game, NotebookPage, Rulebook, Tabletop
from tts_builder.model.game_file import GameFile, ItemSource, PageSpec
from tts_builder.model.layouts import Layout, flatten_layouts
from tts_builder.model.typography import Typography
from tts_builder.saves.release_record import read_releases
from tts_builder.source.files import ProjectFiles
from tts_builder.source.locating import Source
from tts_builder.storage.names import shown_path


@dataclass(frozen=True, slots=True)
class Definition:
    id: str
    spec: GameFile
    entries: Mapping[str, list[Entry]]  # By component.
    notebook: tuple[NotebookPage, ...]
    base: BaseSave | None


def define(game: Source, document: Document, files: ProjectFiles, report: Report) -> Definition:
    spec = validate(GameFile, document.data, report)
    if not spec:
        raise InputError.of(report.errors)
    warn_of_idle_keys(spec, report)
    entries: dict[str, list[Entry]] = {}
    taken = RowsTaken()
    *inherited, releases = (read_releases(one, files) for one in (*document.ancestors, game))
    for name, component in spec.components.items():
        entries[name] = []
        with report.catching():
            rows = read_rows(component, component, files, report, taken)
            if not component.lists_items:
                title = component.title or name.replace("_", " ").capitalize()
                row = {"id": name, "name": "" if component.name else title}
                if "count" in component.model_fields_set:
                    row["count"] = LocatedText(str(component.count), component.at("count"))
                rows = [LocatedDict(row, component.at())]
            entries[name] = make_entries(component, rows, spec.words, report)
            # An heir names its parent's items by the ids that they have there.
            first = next((r for r in inherited if r and r[-1].of_component(name)), [])
            entries[name] = with_released_ids(name, component.kind, entries[name], first, files)
            for data in document.overrides.get(name, ()):
                if source := validate(ItemSource, data, report):
                    rows = read_rows(source, component, files, report, taken)
                    entries[name] = override(component, entries[name], rows, spec.words, report)
            entries[name] = with_released_ids(name, component.kind, entries[name], releases, files)
        if sum(entry.count for group in entries.values() for entry in group) > MAX_PIECES:
            message = f"the game has more than {MAX_PIECES:,} pieces"
            raise InputError(message, component.at(), 'lower the counts, or use "supply: endless"')
    if not report.errors:
        taken.tell_of_the_rest(report)
    pages = []
    for page_id, page in spec.pages.items():
        with report.catching():
            title = page.title or page_id.replace("_", " ").capitalize()
            pages.append(NotebookPage(page_id, title, page_text(page, files)))
    return Definition(
        game.id, spec, entries, tuple(pages), read_base(spec, files) if spec.save else None
    )


def page_text(page: PageSpec, files: ProjectFiles) -> str:
    """Return text that knows its first line, or in a YAML file the key that holds it."""
    if not page.file:
        return LocatedText(page.text.strip(), page.at("text"))
    path = files.find_nearby(page.file, page.at("file"))
    text = files.read_text(path, page.at("file")).replace("\r\n", "\n")
    skipped = text[: len(text) - len(text.lstrip())].count("\n")
    return LocatedText(text.strip(), Span(shown_path(path), skipped + 1))


def _rulebook(definition: Definition, layouts: Mapping[str, Layout]) -> Rulebook | None:
    spec = definition.spec
    if not spec.rulebook:
        return None
    own = spec.rulebook.pages
    # A page that the game file lacks is a language's own.
    chapters = (p for p in definition.notebook if not own or p.id in own or p.id not in spec.pages)
    return Rulebook(tuple(chapters), frozenset(own.keys() - spec.notebook), layouts)


def resolve(definition: Definition, files: ProjectFiles, report: Report) -> Game:
    """Return the game. Items with faults are left out of it, and their faults reported."""
    spec, base = definition.spec, definition.base
    faces = FaceMaker(flatten_layouts(spec.layouts, report), files, spec, spec.words)
    components: dict[str, Component] = {}
    for name, entries in definition.entries.items():
        with report.catching():
            maker = ComponentMaker(spec, name, faces, base.keys if base else (), report)
            components[name] = maker.make(entries)
    size, surface = table_size(spec), None
    if picture := spec.table.surface:
        with report.catching():
            named = Named(picture.image, picture.at("image"), picture)
            surface = faces.face(named, size, Owner("table/surface", {"name": spec.name}, {}))
    typography = {key: getattr(spec, key) for key in Typography.model_fields}
    seats = arrange_seats(spec)
    if base and len(base.seats) >= max(allowed_players(spec)):
        seats = base.seats
    return Game(
        id=definition.id,
        name=spec.name,
        description=spec.description,
        language=spec.language,
        players=allowed_players(spec),
        table=Tabletop(*size, spec.table.scale, surface, seats),
        typography=Typography.model_construct(**typography),
        words=spec.words,
        components=components,
        places=spec.places,
        counters=spec.counters,
        teams=spec.teams,
        setup=spec.setup,
        notebook=definition.notebook,
        rulebook=_rulebook(definition, faces.layouts),
    )
