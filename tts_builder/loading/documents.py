"""One game's data, gathered from its game file, its includes and the game that it extends."""

import functools
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tts_builder.diagnostics import (
    Diagnostic,
    InputError,
    LocatedDict,
    LocatedText,
    Report,
    Span,
    quoted,
    span_of,
)
from tts_builder.model.game_file import FORMAT, GameFile, ItemSource
from tts_builder.resources import SHIPPED_GAMES
from tts_builder.source.files import ProjectFiles
from tts_builder.source.locating import Source, find_source
from tts_builder.source.yaml_reader import read_yaml
from tts_builder.storage.names import shown_path
from tts_builder.tables.card_groups import cards_held

_ONLY_IN_GAMES = frozenset(("components", "extends", "include"))
_JOINED_IN_SETUP = ("options", "routines", "formulas", "score")


@dataclass
class Document:
    data: LocatedDict
    # What extending games say about each inherited component's items, oldest first.
    overrides: dict[str, list[LocatedDict]] = field(default_factory=dict)
    ancestors: list[Source] = field(default_factory=list)  # The games it extends, oldest first.


def read_file(files: ProjectFiles, path: Path, report: Report, span: Span | None = None) -> Any:
    return read_yaml(files.read(path, span), shown_path(path), report)


def is_game_file(data: Any) -> bool:
    """Whether YAML or JSON data is meant as a game, rather than as a list of cards."""
    telling = GameFile.model_fields.keys() - {"name", "description", "language", "table"}
    if not isinstance(data, dict):
        return False
    # A card list may have settings such as "icons" or "players" beside its cards.
    is_sure = str(data.get("format")).isdecimal() or not _ONLY_IN_GAMES.isdisjoint(data)
    has_cards = cards_held(data) is not None
    return not data or is_sure or (not has_cards and not telling.isdisjoint(data))


def gather(
    source: Source,
    data: Any,
    files: ProjectFiles,
    report: Report,
    files_used: Callable[[Source], Container[Path]],
    heirs: tuple[Path, ...] = (),
) -> Document:
    """`files_used` tells what a game reads by itself: no more is open to its heir beside it."""
    own = with_includes(source.path, data, files, report, set())
    _check_format(own)
    parent_name = own.get("extends")
    if not parent_name or not isinstance(parent_name, str):
        return Document(own)
    parent = parent_of(source, parent_name, files, (*heirs, source.path))
    is_open = files.is_inside(parent.path) or parent.path.is_relative_to(SHIPPED_GAMES)
    files.folders += parent.folders
    path = files.find(parent.path.name, beside=parent.folder)
    if not is_open:
        used = functools.cache(functools.partial(files_used, parent))
        files.borrowed.update(dict.fromkeys(parent.folders, used))
    parent_data = read_file(files, path, report)
    document = gather(parent, parent_data, files, report, files_used, (*heirs, source.path))
    document.ancestors.append(parent)
    _inherit(document, own)
    return document


def _check_format(data: LocatedDict) -> None:
    written = data.get("format", FORMAT)
    if str(written) != str(FORMAT):
        is_newer = str(written).isdecimal() and int(str(written)[:9]) > FORMAT
        raise InputError(
            f"this tts-builder reads format {FORMAT}, not {quoted(written)}",
            span_of(data, "format"),
            "upgrade tts-builder" if is_newer else f"write format: {FORMAT}",
        )


def with_includes(
    path: Path, data: Any, files: ProjectFiles, report: Report, seen: set[Path]
) -> LocatedDict:
    if not isinstance(data, dict):
        raise InputError(
            "a game file holds keys with values",
            span_of(data) or Span(shown_path(path), 1),
            'start it with "format: 1"; a list of items belongs under a component\'s "data"',
        )
    seen.add(path)
    merged = LocatedDict(data, span_of(data))
    names = merged.pop("include", None) or []
    unread = Report()
    for name in names if isinstance(names, list) else [names]:
        with unread.catching():
            if not isinstance(name, str):
                raise InputError("include takes file names", span_of(name), "write [a.yaml]")
            other = files.find_nearby(name, span_of(name))
            if other in seen:
                report.error(f"{quoted(name)} is included twice", span_of(name), "remove one")
                continue
            included = read_file(files, other, report, span_of(name))
            _merge(merged, with_includes(other, included, files, report, seen), report, depth=1)
    unread.stop_if_errors()  # Whatever such a file defines would else be blamed as missing.
    return merged


def _merge(into: LocatedDict, other: LocatedDict, report: Report, depth: int) -> None:
    """Add `other` to `into`. Sections such as `layouts` join; anything given twice is a fault."""
    keys = {key: key for key in into}
    for key, value in other.items():
        if key not in into:
            into[key] = value
        elif depth and isinstance(value, dict) and isinstance(into[key], dict):
            into[key] = LocatedDict(into[key], span_of(into[key]))
            _merge(into[key], LocatedDict(value), report, depth - 1)
        elif key != "format":
            first = span_of(keys[key])
            related = (("also given here", first),) if first else ()
            message = f"{quoted(key)} is given in two files"
            report.add(Diagnostic("error", message, span_of(key), "remove one", related=related))


def parent_of(source: Source, name: str, files: ProjectFiles, heirs: tuple[Path, ...]) -> Source:
    span = span_of(name)
    try:
        # From the root of a checkout, a bare name means the game beside this one.
        is_sibling = source.folder.parent.name == "cards_yaml" and name.isidentifier()
        parent = find_source(name, source.folder.parent.parent if is_sibling else source.folder)
    except InputError as error:
        raise InputError.of(found._replace(span=span) for found in error.diagnostics) from None
    if parent.path in heirs:
        raise InputError("a game cannot extend itself", span, "name another game")
    if parent.kind != "file":
        raise InputError(f"{quoted(name)} has no game file to extend", span, "name another game")
    is_shipped = parent.path.is_relative_to(SHIPPED_GAMES)
    # A game beside this one is the designer's own; anything further off needs their word.
    is_beside = parent.folder.parent == source.folder.parent and parent.path.name == "game.yaml"
    if not is_shipped and not is_beside:
        files.find(str(parent.path), span)
    return parent


def _inherit(document: Document, own: LocatedDict) -> None:
    data = document.data
    data.span = own.span
    for key, value in own.items():
        inherited = data.get(key)
        if not (isinstance(value, dict) and isinstance(inherited, dict)):
            data[key] = value
        elif key == "components":
            for name, component in value.items():
                _inherit_component(document, name, component)
        else:
            data[key] = _laid_over(inherited, value, _JOINED_IN_SETUP if key == "setup" else ())


def _laid_over(base: dict[str, Any], own: dict[str, Any], joined: tuple[str, ...]) -> LocatedDict:
    merged = LocatedDict({**base, **own}, span_of(own))
    for key in joined:
        if isinstance(base.get(key), dict) and isinstance(own.get(key), dict):
            merged[key] = _laid_over(base[key], own[key], ())
    return merged


def _inherit_component(document: Document, name: LocatedText, own: Any) -> None:
    """A component that gives its `kind` is whole, and replaces the inherited one."""
    components = document.data["components"]
    inherited = components.get(name)
    if not isinstance(own, dict) or not isinstance(inherited, dict) or "kind" in own:
        components[name] = own
        document.overrides.pop(name, None)
        return
    rows = {key: value for key, value in own.items() if key in ItemSource.model_fields}
    rest = LocatedDict({key: own[key] for key in own if key not in rows}, span_of(own))
    components[name] = _laid_over(inherited, rest, ("fields", "defaults", "places"))
    document.overrides.setdefault(name, []).append(LocatedDict(rows, span_of(own)))
