"""A compiled setup, kept in the user's cache until something that it can see has changed."""

import dataclasses
import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from tts_builder.building.freshness import tool_fingerprint
from tts_builder.diagnostics import Report, Span, span_of
from tts_builder.model.game import Game, Item
from tts_builder.setup.compiler import Script
from tts_builder.setup.scope import PIECE_FIELDS
from tts_builder.setup.stamping import stamp_components
from tts_builder.storage.cache import cached


def kept_script(
    games: Sequence[Game], folders: list[Path], report: Report, compile: Callable[[Report], Script]
) -> Script:
    """`games` is the one that decides the plan, and those on show. None has Lua of its own."""
    fresh: list[Script] = []

    def make() -> bytes:
        fresh.append(script := compile(faults := Report()))
        report.add(*faults.diagnostics)
        # One with faults is compiled every time, which repeats them.
        return b"" if faults.diagnostics else json.dumps(_all_but(script)).encode()

    texts = "\n".join(text for game in games for text in _expressions(game))
    views = [_view(game, texts) for game in {id(game): game for game in games}.values()]
    inputs = ascii((tool_fingerprint(), Path.cwd(), folders, [g.language for g in games], views))
    stored = cached("setups", inputs.encode(), make)
    if fresh or not stored:
        return fresh[0] if fresh else compile(report)
    script = Script(*json.loads(stored))
    if script.stamp:  # It lists every field.
        script.stamp["components"] = stamp_components(games[0])
    return script


def _written(game: Game) -> list[Any]:
    specs = (game.setup, *game.all_places(), *game.counters.values())
    return [spec.written for spec in specs if spec]


def _parts(data: Any) -> Iterator[Any]:
    yield data
    if isinstance(data, dict | list | tuple):
        for part in (*data, *data.values()) if isinstance(data, dict) else data:
            yield from _parts(part)


def _expressions(game: Game) -> Iterator[str]:
    """Yield every text that could name a field."""
    rules = [
        [name, item.fields.get(name)]
        for component in game.components.values()
        for name in component.rule_fields
        for item in component.items
    ]
    everything = (PIECE_FIELDS, _written(game), [*game.words.values()], rules)
    return (part for part in _parts(everything) if isinstance(part, str))


def _view(game: Game, texts: str) -> object:
    """Return the game without its looks, and without the values of fields that `texts` lacks."""
    named = {name for name in {n for item in game.items() for n in item.fields} if name in texts}

    def seen(item: Item) -> object:
        return _all_but(item, "face", "back", "sides", "tooltip", "fields", "span", "spans"), (
            item.back and item.back.look,
            [side.fields for side in item.sides],
            {name: value if name in named else None for name, value in item.fields.items()},
            [_line(span) for name, span in item.spans.items() if name in named],
        )

    components = [
        (_all_but(one, "items", "hidden", "span"), bool(one.hidden), [*map(seen, one.items)])
        for one in game.components.values()
    ]
    # The script's comments give the line of each step.
    lines = [_line(span_of(part)) for part in _parts(_written(game))]
    rest = _all_but(game, "components", "table", "rulebook", "notebook")
    return components, lines, rest, _all_but(game.table, "surface")


def _all_but(holder: Any, *names: str) -> list[object]:
    return [
        getattr(holder, one.name) for one in dataclasses.fields(holder) if one.name not in names
    ]


def _line(span: Span | None) -> object:
    return span and span[:2]
