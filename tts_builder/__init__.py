"""Turn YAML and spreadsheets into Tabletop Simulator mods that set themselves up.

The names here are the whole Python API, and keep working in later versions. Modules below this
package are internal.
"""

import importlib

from tts_builder.version import __version__

TYPE_CHECKING = False  # Not from `typing`: every command starts here, and must start quickly.
if TYPE_CHECKING:
    from tts_builder.api import Mod, build
    from tts_builder.diagnostics import InputError
    from tts_builder.simulator.errors import NotModelledError, ScriptError
    from tts_builder.simulator.invariants import check_table
    from tts_builder.simulator.pieces import Piece
    from tts_builder.simulator.running import simulate, simulate_runs
    from tts_builder.simulator.session import Session
    from tts_builder.simulator.table import Table

_HOMES = {
    "InputError": "diagnostics",
    "Mod": "api",
    "NotModelledError": "simulator.errors",
    "Piece": "simulator.pieces",
    "ScriptError": "simulator.errors",
    "Session": "simulator.session",
    "Table": "simulator.table",
    "build": "api",
    "check_table": "simulator.invariants",
    "simulate": "simulator.running",
    "simulate_runs": "simulator.running",
}
__all__ = [
    "InputError",
    "Mod",
    "NotModelledError",
    "Piece",
    "ScriptError",
    "Session",
    "Table",
    "__version__",
    "build",
    "check_table",
    "simulate",
    "simulate_runs",
]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
