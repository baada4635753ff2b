"""A headless TTS table. It reads only a save, runs its Lua, and judges what comes of it."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tts_builder.simulator.errors import NotModelledError as NotModelledError
    from tts_builder.simulator.errors import ScriptError as ScriptError
    from tts_builder.simulator.fairness import Tally as Tally
    from tts_builder.simulator.invariants import check_table as check_table
    from tts_builder.simulator.pieces import Piece as Piece
    from tts_builder.simulator.running import simulate as simulate
    from tts_builder.simulator.running import simulate_runs as simulate_runs
    from tts_builder.simulator.scenarios import check_save as check_save
    from tts_builder.simulator.session import Session as Session
    from tts_builder.simulator.table import Message as Message
    from tts_builder.simulator.table import Table as Table

_HOMES = {
    "Message": "table",
    "NotModelledError": "errors",
    "Piece": "pieces",
    "ScriptError": "errors",
    "Session": "session",
    "Table": "table",
    "Tally": "fairness",
    "check_save": "scenarios",
    "check_table": "invariants",
    "simulate": "running",
    "simulate_runs": "running",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that drawing a picture does not load Lua."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
