"""The self-test's save: put together, run once in the simulator, and installed."""

import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from tts_builder.building.thumbnail import SIDE_PX, thumbnail_bytes
from tts_builder.diagnostics import Report
from tts_builder.publishing.installing import Installation
from tts_builder.resources import LUA_TEMPLATES
from tts_builder.save_writer.envelope import GAME_VERSION
from tts_builder.saves.reading import SaveObject
from tts_builder.saves.urls import local_url
from tts_builder.selftest.samples import Sample, samples, sign, wide_image
from tts_builder.setup.lua_text import literal
from tts_builder.simulator.session import Session
from tts_builder.storage.ledger import add_asset
from tts_builder.version import __version__

NAME = "tts-builder self-test"
_FOLDER = Path(__file__).parent
# As the game's own saves have them on this table: x, z and the turn.
_SEATS = {"White": (15.2, -20.14, 0), "Red": (-15.11, -20.11, 0), "Green": (-15.19, 19.79, 180)}
_WITNESS = 'function onLoad() Global.setVar("hasObjectLoaded", true) end'


class UrlForm(NamedTuple):
    name: str  # For the report, which must not give the user's folders away.
    prefix: str
    folder: Path


def url_forms(folder: Path) -> list[UrlForm]:
    """Return the ways to name a file in `folder`, starting with the one that builds use."""
    path, ours = f"{folder.as_posix()}/", local_url(folder / "x").removesuffix("x")
    if path.startswith("/"):
        forms = {
            "file:///path": f"file://{path}",
            "file:////path": f"file:///{path}",
            "/path": path,
        }
        if "/pfx/drive_c/" in path:
            forms["file:///C:/path"] = "file:///C:/" + path.partition("/pfx/drive_c/")[2]
            forms["file:///Z:/path"] = f"file:///Z:{path}"
    else:
        native = path.replace("/", "\\")
        forms = {"file:///C:/path": f"file:///{path}", "file:///C:\\path": f"file:///{native}"}
        forms["C:\\path"] = native
    own = next((name for name, prefix in forms.items() if prefix == ours), "ours")
    forms = {own: ours, **forms}
    forms |= {f"{own} with %20": ours.replace(" ", "%20")} if " " in ours else {}
    listed = [UrlForm(name, prefix, folder) for name, prefix in forms.items()]
    return [*listed, UrlForm(f"{own} with an accent", f"{ours}é/", folder / "é")]


def _script(data: Mapping[str, Any]) -> str:
    def module(name: str, path: Path, *arguments: str) -> str:
        source = path.read_text("utf-8")
        return f"local {name} = (function(...)\n{source}end)({', '.join(arguments)})\n"

    parts = (
        f"-- {NAME}, made by `tts-builder selftest`.\nlocal Data = {literal(data)}\n",
        module("Random", LUA_TEMPLATES / "random.lua"),
        module("Bench", _FOLDER / "bench.lua", "Data"),
        module("Probes", _FOLDER / "probes.lua", "Bench", "Data", "Random"),
        module("Questions", _FOLDER / "questions.lua", "Bench"),
        module("_", _FOLDER / "running.lua", "Bench", "Data", "Probes", "Questions"),
    )
    return "\n".join(parts)


def _thing(name: str, guid: str, numbers: tuple[float, ...], **keys: Any) -> SaveObject:
    names = (kind + axis for kind in ("pos", "rot", "scale") for axis in "XYZ")
    transform = dict(zip(names, numbers, strict=True))
    return {"GUID": guid, "Name": name, "Transform": transform, "Locked": True, **keys}


def _save(data: Mapping[str, Any]) -> SaveObject:
    hands = [
        _thing(
            "HandTrigger", f"5ea70{n}", (x, 4.81, z, 0, turn, 0, 11.77, 9.17, 4.87), FogColor=seat
        )
        for n, (seat, (x, z, turn)) in enumerate(_SEATS.items())
    ]
    witness = _thing("BlockSquare", "b10c00", (0, -3, 0, 0, 0, 0, 1, 1, 1), LuaScript=_WITNESS)
    return {
        "SaveName": NAME,
        "GameMode": NAME,
        "VersionNumber": GAME_VERSION,
        "Gravity": 0.5,
        "PlayArea": 0.5,
        "Table": "Table_RPG",
        "Sky": "Sky_Museum",
        "Note": "",
        "TabStates": {},
        "Hands": {"Enable": True, "DisableUnused": False, "Hiding": 0},
        "ComponentTags": {"labels": [{"displayed": "probe", "normalized": "probe"}]},
        "LuaScript": _script(data),
        "LuaScriptState": "",
        "XmlUI": (_FOLDER / "panel.xml").read_text("utf-8"),
        "ObjectStates": [*hands, witness],
    }


def make_save(folder: Path, store: Callable[[Path, Sample], str]) -> SaveObject:
    """Return the save. `store` puts a sample into a folder, and gives its file's name."""
    contents: dict[str, bytes] = {}

    def stored(sample: Sample, home: Path = folder) -> str:
        contents[name := store(home, sample)] = sample[0]
        return name

    # The game's cache would take two forms of one file's URL for the same, so each has its own.
    forms = [
        {"name": name, "prefix": prefix, "file": stored(wide_image(f"URL {n}"), home)}
        for n, (name, prefix, home) in enumerate(url_forms(folder), 1)
    ]
    data = {
        "heading": f"tts-builder {__version__} on {sys.platform}",
        "forms": forms,
        "files": {name: stored(sample) for name, sample in samples().items()},
        "tagged": [stored(wide_image(language)) for language in ("English", "Deutsch")],
        "predicted": {},
    }

    def read_asset(url: str) -> bytes | None:
        return next((content for name, content in contents.items() if url.endswith(name)), None)

    session = Session(_save(data), players=["White"], read_asset=read_asset, strict=True)
    session.setup()
    return _save(data | {"predicted": session.call("measurements")})


def install_selftest(tts_folder: Path, report: Report) -> Path:
    installation = Installation(tts_folder, report)

    def store(folder: Path, sample: Sample) -> str:
        return add_asset(folder, *sample).name

    save = make_save(tts_folder / "tts-builder" / "selftest", store)
    thumbnail = thumbnail_bytes(sign("Self-test", SIDE_PX, SIDE_PX))
    return installation.add_save("Saves", "tts-builder-selftest", save, thumbnail, tts_folder)
