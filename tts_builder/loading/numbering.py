"""An item's number, the size of its deck and the release's version, for layouts that read them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from tts_builder.diagnostics import InputError
from tts_builder.model.game import Face, Game, Item
from tts_builder.model.layer_values import Computed
from tts_builder.model.layers import GroupLayer, Layer
from tts_builder.model.layouts import Layout, local_names
from tts_builder.model.values import Value
from tts_builder.storage.names import digest
from tts_builder.templating import is_template, names_in

RUNNING_NAMES = frozenset(("number", "deck_size", "deck_copies", "version"))


def numbered(game: Game, version: Callable[[], str]) -> Game:
    """Return `game` with these among the fields of the faces that read them, and of no other."""
    layouts = {
        id(f.layout): f.layout for f in game.faces() if not RUNNING_NAMES.isdisjoint(f.reads)
    }
    if not layouts:
        return game
    # A layout may ask whether an item has a field, so a name that the game uses stays the game's.
    free = RUNNING_NAMES.difference(*({*face.fields} - {*face.running} for face in game.faces()))
    wanted = {key: sorted(free & _names_of(layout)) for key, layout in layouts.items()}
    general: dict[str, Value] = {}
    if any("version" in names for names in wanted.values()):
        general["version"] = version()
    own: dict[str, dict[str, Value]] = {}
    for deck in game.components.values():
        sizes = {
            "deck_size": len(deck.items),
            "deck_copies": sum(item.count for item in deck.items),
        }
        own |= {item.key: {**general, **sizes, "number": n} for n, item in enumerate(deck.items, 1)}

    def with_numbers(face: Face, item: Item | None) -> Face:
        known = own[item.key] if item else general
        names = wanted.get(id(face.layout), ())
        if not (given := {name: known[name] for name in names if name in known}):
            return face
        look = f"{face.look.partition('+')[0]}+{digest(repr(given).encode())}"
        return replace(face, fields={**face.fields, **given}, look=look, running=tuple(given))

    return game.with_faces(with_numbers)


def _names_of(layout: Layout) -> set[str]:
    return {*_names_in(layout.background), *_free_names(layout.layers)}


def _free_names(layers: Iterable[Layer]) -> Iterator[str]:
    for layer in layers:
        inner = list(_free_names(layer.layers)) if isinstance(layer, GroupLayer) else []
        for key, value in vars(layer).items():
            names = _names_in(value, is_expression=key in ("condition", "repeat"))
            if key in ("names", "repeat"):
                yield from names
            else:
                inner += names
        yield from set(inner) - local_names(layer)


def _names_in(value: object, *, is_expression: bool = False) -> list[str]:
    if not isinstance(value, Computed):
        return []
    is_bare = is_expression and isinstance(value.data, str) and not is_template(value.data)
    templates = [f"{{{{ {value.data} }}}}"] if is_bare else value.templates()
    try:
        return [name for template in templates for name in names_in(template)]
    except InputError:
        return []  # Drawing it says what is wrong.
