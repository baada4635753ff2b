"""A game in another language: other words and pictures on the very same pieces."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from tts_builder.diagnostics import InputError, LocatedText, Report
from tts_builder.loading.definition import Definition, page_text, resolve
from tts_builder.loading.entries import Entry
from tts_builder.loading.faces import FaceMaker
from tts_builder.loading.look_keys import Owner
from tts_builder.loading.project import Edition
from tts_builder.model.game import Face, Game, Item, NotebookPage
from tts_builder.model.game_file import ComponentSpec, GameFile
from tts_builder.model.layouts import Layout, builds_on_svg, flatten_layouts, walk
from tts_builder.model.svg_layers import SvgGroup, SvgText
from tts_builder.model.values import TWIN
from tts_builder.setup.snaps import piece_snap_spots
from tts_builder.source.files import ProjectFiles
from tts_builder.templating import WORD
from tts_builder.translation.catalog import Catalog, Translation
from tts_builder.translation.phrases import FORM_SEPARATOR, Key
from tts_builder.translation.templates import Rewriter, field_twins

Changes = dict[Key, Translation]
_Reword = Callable[[Layout, bool], Layout]  # The flag tells whether it is drawn for an item.


def make_edition(
    definition: Definition, original: Game, catalog: Catalog, files: ProjectFiles, report: Report
) -> Edition:
    art = {old: new for layer in catalog.layers for old, new in layer.art.items() if new}
    view = files.replacing(art)
    layouts = {id(face.layout): face.layout for face in original.faces()}
    has_svg = any(map(_is_from_svg, layouts.values()))
    translated, reword = _translated(definition, catalog, files, report, has_svg=has_svg)
    game = resolve(translated, view, report)
    return Edition(_on_the_same_pieces(_with_svg_texts(game, reword, view), original), view)


def _is_from_svg(layout: Layout) -> bool:
    return any(isinstance(layer, SvgText | SvgGroup) for layer in walk(layout.layers))


def _with_svg_texts(game: Game, reword: _Reword, files: ProjectFiles) -> Game:
    """An SVG has its layers only once it has met a component, so they are translated last."""
    maker = FaceMaker({}, files, game.typography, game.words)
    layouts: dict[tuple[int, bool], Layout | None] = {}

    def translated(face: Face, item: Item | None) -> Face:
        if (key := (id(face.layout), bool(item))) not in layouts:
            layouts[key] = reword(face.layout, bool(item)) if _is_from_svg(face.layout) else None
        layout, owner = layouts[key], Owner(face.owner, face.fields, face.spans)
        return maker.drawn(layout, (face.width_mm, face.height_mm), owner) if layout else face

    return game.with_faces(translated)


def _translated(
    definition: Definition, catalog: Catalog, files: ProjectFiles, report: Report, *, has_svg: bool
) -> tuple[Definition, _Reword]:
    spec = definition.spec
    literals: dict[str, Translation] = {}
    changes: dict[Key, Changes] = {}  # By item or side, and then by the path within it.
    for key, phrase in catalog.phrases.items():
        if not (found := catalog.get(key)):
            continue
        if phrase.is_template:
            literals[phrase.source] = found
        elif key[0] == "components" and len(key) > 4:
            changes.setdefault(key[:4], {})[key[4:]] = found
    rewriter = Rewriter(literals)
    # A name that a template gives is in the language without any translation of its own.
    twins = field_twins({"name", *(path[0] for paths in changes.values() for path in paths)})
    surface = spec.table.surface.image if spec.table.surface else None

    def reword(layout: Layout, has_fields: bool) -> Layout:
        return rewriter.layout(layout, twins if has_fields else {})

    layouts = {
        name: layout if builds_on_svg(layout, spec.layouts) else reword(layout, name != surface)
        for name, layout in flatten_layouts(spec.layouts, Report()).items()
    }
    templates = {name: rewriter.component(part, twins) for name, part in spec.components.items()}
    twinned = set(re.findall(rf"({WORD}){TWIN}\[0\]", repr((layouts, templates))))
    twinned |= set(twins) if has_svg else set()
    components, entries = {}, {}
    for name, part in spec.components.items():
        start = ("components", name)
        own = twinned & {*part.fields, *(f for e in definition.entries[name] for f in e.fields)}
        entries[name] = [
            _entry(entry, changes.get((*start, "items", entry.id), {}), own)
            for entry in definition.entries[name]
        ]
        sides = _sides(part, start, changes, twinned - own, twinned)
        title = catalog.text((*start, "title"), part.title)
        update = {**templates[name], "title": title, "sides": sides}
        components[name] = part.model_copy(update=update)
    update = {**_general(spec, catalog), "layouts": layouts, "components": components}
    notebook = _notebook(definition, catalog, files, report)
    spec = spec.model_copy(update=update)
    return Definition(definition.id, spec, entries, notebook, definition.base), reword


def _replaced(value: Any, changes: Changes, at: Key = ()) -> Any:
    if at in changes:
        return changes[at].text
    if isinstance(value, Mapping):
        return {key: _replaced(entry, changes, (*at, key)) for key, entry in value.items()}
    if isinstance(value, list | tuple):
        return tuple(_replaced(entry, changes, (*at, str(n))) for n, entry in enumerate(value, 1))
    return value


def _entry(entry: Entry, changes: Changes, twinned: set[str]) -> Entry:
    twins = {name + TWIN: (entry.fields.get(name, ""),) for name in sorted(twinned)}
    spans = {path[0]: found.span for path, found in reversed(changes.items()) if found.span}
    return replace(
        entry,
        fields=(_replaced(entry.fields, changes) if changes else entry.fields) | twins,
        spans=entry.spans | spans,
        has_own_name=entry.has_own_name or ("name",) in changes,
    )


def _sides(
    spec: ComponentSpec, start: Key, changes: dict[Key, Changes], only: set[str], twinned: set[str]
) -> tuple[dict[str, Any], ...]:
    """`only` are the twinned fields that no item has, which every side must therefore give."""
    blank = {name + TWIN: [""] for side in spec.sides for name in side if name in only}
    sides = []
    for number, side in enumerate(spec.sides, 1):
        located = {
            path: found._replace(text=LocatedText(found.text, found.span, True))
            for path, found in changes.get((*start, "sides", str(number)), {}).items()
        }
        twins = {name + TWIN: [data] for name, data in side.items() if name in twinned}
        sides.append(_replaced(side, located) | blank | twins)
    return tuple(sides)


def _general(spec: GameFile, catalog: Catalog) -> dict[str, Any]:
    words = {key[1]: catalog.get(key) for key in catalog.phrases if key[0] == "words"}
    keywords = {}
    for key, keyword in spec.keywords.items():
        if found := catalog.get(("keywords", key)):
            spellings = (form.strip() for form in found.text.split(FORM_SEPARATOR.strip()))
            key, *forms = [form for form in spellings if form] or [key]
            keyword = keyword.model_copy(update={"forms": tuple(forms)})
        keywords[key] = keyword
    icons = dict(spec.icons)
    for name, icon in spec.icons.items():
        if found := catalog.get(("icons", name)):
            icons[name] = icon.model_copy(update={"text": found.text})
    fonts, styles = dict(spec.fonts), dict(spec.styles)
    for layer in catalog.layers:
        fonts |= layer.fonts
        for name, style in layer.styles.items():
            given = {key: getattr(style, key) for key in style.model_fields_set}
            styles[name] = styles[name].model_copy(update=given) if name in styles else style
    return {
        "language": catalog.code,
        "name": catalog.text(("name",), spec.name),
        "description": catalog.text(("description",), spec.description),
        "words": spec.words | {key: found.text for key, found in words.items() if found},
        "keywords": keywords,
        "icons": icons,
        "fonts": fonts,
        "styles": styles,
    }


def _notebook(
    definition: Definition, catalog: Catalog, files: ProjectFiles, report: Report
) -> tuple[NotebookPage, ...]:
    pages = [
        NotebookPage(
            page.id,
            catalog.text(("notebook", page.id, "title"), page.title),
            catalog.text(("notebook", page.id, "text"), page.text),
        )
        for page in definition.notebook
    ]
    if about := next((layer.about for layer in reversed(catalog.layers) if layer.about), None):
        with report.catching():
            title = about.title or catalog.code
            pages.append(NotebookPage(f"about_{catalog.code}", title, page_text(about, files)))
    return tuple(pages)


def _on_the_same_pieces(game: Game, original: Game) -> Game:
    """Return `game` with the shapes of `original`, which a language's art could have changed."""
    sources = {item.key: item for item in original.items()}
    components = {
        name: replace(
            component,
            items=tuple(_same_piece(i, sources.get(i.key), original) for i in component.items),
        )
        for name, component in game.components.items()
    }
    return replace(game, components=components)


def _same_piece(item: Item, source: Item | None, original: Game) -> Item:
    if not source:
        return item
    fields = {name: item.fields[name] for name in source.fields}
    item = replace(item, fields=fields, shape=source.shape, side_values=source.side_values)
    item = replace(item, is_sideways=source.is_sideways)
    has_places = original.components[item.component].places and fields != source.fields
    if has_places and _spots(item, original) != _spots(source, original):
        return replace(item, fields=source.fields)  # Its faces keep the translated ones.
    return item


def _spots(item: Item, game: Game) -> object:
    try:
        return piece_snap_spots(game, item)
    except InputError:
        return None
