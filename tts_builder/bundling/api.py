"""The module `tts_builder`, which any script may require, and an editor's settings for it."""

import json

from tts_builder.resources import LUA_TEMPLATES

API_MODULE = "tts_builder"
API_FILE = LUA_TEMPLATES / "tts_builder.lua"
ANSWERS_MODULE = "tts_builder.answers"  # In Global, if any script requires the other.
ANSWERS_LINE = f'require("{ANSWERS_MODULE}")'
_TYPES_FOLDER = ".types"


def editor_files() -> dict[str, bytes]:
    """Return what lets lua-language-server complete the module, by name in a game's folder."""
    settings = {
        "runtime.version": "Lua 5.2",
        "runtime.path": ["?.lua", "?.ttslua"],
        "runtime.nonstandardSymbol": ["!="],
        "workspace.library": [_TYPES_FOLDER],
        "workspace.ignoreDir": ["build", "site"],
        # TTS gives a script its own globals, and calls those that the script defines.
        "diagnostics.disable": ["undefined-global", "lowercase-global"],
    }
    return {
        ".luarc.json": (json.dumps(settings, indent=2) + "\n").encode(),
        f"{_TYPES_FOLDER}/{API_FILE.name}": API_FILE.read_bytes(),
    }
