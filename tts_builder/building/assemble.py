"""A project as a save: first with its assets described, then with their URLs."""

import struct
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from tts_builder.building.options import BuildOptions
from tts_builder.building.scripts import ProjectScripts
from tts_builder.bundling.source_map import SourceMap
from tts_builder.loading.project import Project
from tts_builder.model.bodies import units_per_mm
from tts_builder.save_writer.assets import Asset, Blob, Texture
from tts_builder.save_writer.imported_mod import write_over_base
from tts_builder.save_writer.objects import SLAB_SCRIPT, tint
from tts_builder.save_writer.save import Allocation, write_save
from tts_builder.save_writer.saved_object import write_saved_object
from tts_builder.saves.imported_mod import ByLanguage
from tts_builder.saves.pins import Pins
from tts_builder.saves.reading import SaveObject
from tts_builder.saves.release_record import read_releases
from tts_builder.saves.stamp import STAMP_FORMAT, Stamp, snap_points_hash, text_hash, tint_hash
from tts_builder.saves.text import literal
from tts_builder.saves.urls import join_languages, urls_in
from tts_builder.setup.snaps import table_snap_points, warn_of_unknown_snap_tags
from tts_builder.storage.names import digest

_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_SCALARS = frozenset((str, int, float, bool))
_TRANSLATED_KEYS = ("Nickname", "Description")


@dataclass(frozen=True, slots=True)
class Blueprint:
    """One save for each edition, alike but for words and pictures."""

    languages: tuple[str, ...]
    saves: tuple[SaveObject, ...]
    allocation: Allocation
    sources: SourceMap
    is_generated: bool = False  # It has a setup, and no script from any file of the game's.

    def assets(self, edition: int) -> list[Asset]:
        found: dict[Asset, str] = {}
        _mapped(self.saves[edition], lambda asset: found.setdefault(asset, ""), {})
        return list(found)

    def foreign_urls(self) -> set[str]:
        """Return the URLs that an imported mod had, and keeps."""
        return set(urls_in(_mapped(self.saves[0], lambda _: "", {})))

    def with_urls(self, url_of: Callable[[Asset], str]) -> SaveObject:
        first, *others = (_mapped(save, url_of, {}) for save in self.saves)
        if not others:
            return dict(first)
        return dict(_joined(dict(zip(self.languages, (first, *others), strict=True)), ""))


def _mapped(data: Any, change: Callable[[Any], Any], done: dict[int, Any]) -> Any:
    """Return `data` with each asset changed. What copies of a piece share stays shared."""
    kind = type(data)
    if kind is dict:
        if id(data) not in done:
            done[id(data)] = {
                key: value if type(value) in _SCALARS else _mapped(value, change, done)
                for key, value in data.items()
            }
        return done[id(data)]
    if kind is list:
        return [_mapped(value, change, done) for value in data]
    if kind is ByLanguage:
        return join_languages({code: _mapped(url, change, done) for code, url in data.items()})
    return change(data) if kind in (Texture, Blob) else data


def _joined(variants: dict[str, Any], key: str) -> Any:
    """Return one value that shows each player their language, where the game can do that."""
    first = next(iter(variants.values()))
    if all(other == first for other in variants.values()):
        return first
    if key == "TabStates":  # The notebook takes no language tags: it gets each language's tabs.
        tabs = [tab for notebook in variants.values() for tab in notebook.values()]
        shared = [tab for tab in tabs if tab["color"] == "Grey"]
        own = [tab for tab in first.values() if tab["color"] != "Grey"]
        return {str(n): {**tab, "id": n} for n, tab in enumerate(shared + own)}
    if isinstance(first, dict):
        return {k: _joined({code: v[k] for code, v in variants.items()}, k) for k in first}
    if isinstance(first, list):
        columns = zip(*variants.values(), strict=True)
        return [_joined(dict(zip(variants, column, strict=True)), key) for column in columns]
    # No save is known to tag the table's URL, and a failure would open a dialog at each load.
    is_translated = key in _TRANSLATED_KEYS or (key.endswith(("URL", "Url")) and key != "TableURL")
    return join_languages(variants) if is_translated else first


def _allocate(project: Project, dpi: int | None) -> Allocation:
    releases = read_releases(project.source, project.files)
    pins, base = releases[-1].pins if releases else Pins(), project.definition.base
    shown = [edition.game for edition in project.editions]
    return Allocation.of(project.original, dpi, pins, base.parse() if base else None, shown)


def _assemble_saved_object(project: Project, component: str, dpi: int | None) -> Blueprint:
    allocation, base = _allocate(project, dpi), project.definition.base
    saves = tuple(
        write_saved_object(
            game, files, allocation, component, dpi, (base.parse(), base.span) if base else None
        )
        for game, files in project.editions
    )
    scripts = ProjectScripts(project)
    for save in saves:
        scripts.put_into(save)
    if scripts.bundler.is_api_used:
        message = 'a script requires "tts_builder", which only this game\'s own table can answer'
        project.report.warning(message, None, "on another table, its calls will fail")
    languages = tuple(edition.game.language for edition in project.editions)
    return Blueprint(languages, saves, allocation, scripts.sources)


def assemble(project: Project, options: BuildOptions) -> Blueprint:
    if options.component:
        return _assemble_saved_object(project, options.component, options.dpi)
    game = project.original
    shown = [edition.game for edition in project.editions]
    stamp = Stamp(
        format=STAMP_FORMAT,
        game=game.id,
        language=shown[0].language if len(shown) == 1 else "all",
        base_url=options.base_url,
        dpi=options.dpi,
        image_format=options.image_format,
        draft=options.draft,
        components=list(game.components),
        written=[],
        units_per_mm=units_per_mm(game.table),
        players=list(game.players),
        seats=[seat.color for seat in game.table.seats],
        setup=None,
    )
    keys: dict[str, Any] = {}
    scripts = ProjectScripts(project)
    own_scripts, imported_scripts = scripts.of_own_objects(), scripts.of_imported_mod()
    if game.setup or ((own_scripts or imported_scripts) and scripts.bundler.is_api_used):
        script = scripts.of_global(shown)
        keys = {"LuaScript": script.lua, "LuaScriptState": script.state, "XmlUI": script.xml}
        stamp["setup"] = script.stamp
    if not project.definition.base:  # An imported piece has its own tags.
        warn_of_unknown_snap_tags(game, project.report)
    if game.places and (points := table_snap_points(game)):
        keys["SnapPoints"] = points
    pages = (literal(page.text) for one in shown for page in one.notebook)
    stamp["written"] = [*map(text_hash, (keys.get("LuaScript", ""), keys.get("XmlUI", ""), *pages))]
    stamp["written"].append(snap_points_hash(keys.get("SnapPoints", [])))
    stamp["written"] += [tint_hash(i.key, tint(i.color)) for i in game.items() if i.color]
    stamp["written"] += map(text_hash, own_scripts + [SLAB_SCRIPT] * (not game.table.is_stock))
    allocation, base = _allocate(project, options.dpi), project.definition.base
    saves = tuple(
        write_over_base(one, files, allocation, stamp, base.parse(), base.span, **keys)
        if base
        else write_save(one, files, allocation, stamp, **keys)
        for one, files in project.editions
    )
    spec = project.definition.spec
    for save, (one, files) in zip(saves, project.editions, strict=True):
        if spec.zones or spec.texts or spec.table.size or spec.table.sky:
            from tts_builder.save_writer.furniture import furnish

            furnish(save, spec, one, files)
        if base or own_scripts:
            scripts.put_into(save)
    languages = tuple(one.language for one in shown)
    is_generated = game.setup is not None and not (base or scripts.bundler.paths)
    return Blueprint(languages, saves, allocation, scripts.sources, is_generated)


class DraftSave(NamedTuple):
    save: SaveObject
    read_asset: Callable[[str], bytes | None]


def draft_save(project: Project, blueprint: Blueprint | None = None) -> DraftSave:
    """Return the save with no image drawn: its URLs are placeholders, and only meshes exist."""
    blueprint = blueprint or assemble(project, BuildOptions())
    project.report.stop_if_errors()
    blobs: dict[str, bytes] = {}
    numbers: dict[Asset, int] = {}

    def placeholder(asset: Asset) -> str:
        if isinstance(asset, Texture):
            url = f"draft:{numbers.setdefault(asset, len(numbers) + 1)}.png"
            # A card's width follows from its image's proportions, which a header can tell.
            blobs[url] = _PNG_START + struct.pack(">II", asset.width, asset.height)
        else:
            url = f"draft:{digest(asset.data)}{asset.suffix}"
            blobs[url] = asset.data
        return url

    return DraftSave(blueprint.with_urls(placeholder), blobs.get)
