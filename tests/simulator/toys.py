"""Small saves, written as the game writes them, for scripts to be tried on."""

import json
import os
import struct
import textwrap

from tts_builder.saves.stamp import STAMP_TAG
from tts_builder.simulator import series
from tts_builder.simulator.errors import ScriptError
from tts_builder.simulator.session import Session

TOP = 0.96
SEATS = {"White": (15, -30, 0), "Red": (-15, -30, 0), "Green": (-15, 30, 180)}
MESHES = {}


def read_asset(url):
    """Images are named for their size, as in "http://x/500x700.png"."""
    if url.endswith(".obj"):
        return MESHES.get(url)
    width, height = url.rsplit("/", 1)[-1].removesuffix(".png").split("x")
    return b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", int(width), int(height))


def thing(name, guid, x=0, y=TOP, z=0, *, turn=180, down=False, scale=(1, 1, 1), **keys):
    values = (x, y, z, 0, turn, 180 if down else 0, *scale)
    names = [kind + axis for kind in ("pos", "rot", "scale") for axis in "XYZ"]
    return {"GUID": guid, "Name": name, "Transform": dict(zip(names, values, strict=True)), **keys}


def sheet(name="a"):
    face = f"http://x/{name}/5000x4900.png"
    return {"FaceURL": face, "BackURL": face, "NumWidth": 10, "NumHeight": 7, "Type": 0}


def card(number, x=0, z=0, *, y=TOP + 0.014, faces="a", **keys):
    own = {"CardID": 100 + number, "CustomDeck": {"1": sheet(faces)}, "Hands": True}
    own["Memo"] = f"cards/{faces}{number}"
    return thing("Card", f"{faces}{number:05}", x, y, z, **own | keys)


def deck(count, x=0, z=0, *, down=True, guid="deck00", **keys):
    cards = [card(number) for number in range(count)]
    own = {"DeckIDs": [one["CardID"] for one in cards], "CustomDeck": {"1": sheet()}}
    y = TOP + 0.021 + 0.00481 * count
    return thing("Deck", guid, x, y, z, down=down, ContainedObjects=cards, **own | keys)


def tile(guid, x=0, z=0, *, y=TOP, memo="tiles/plain", stackable=False, **keys):
    own = {"Type": 0, "Thickness": 0.2, "Stretch": True, "Stackable": stackable}
    image = {"ImageURL": "http://x/tile/100x100.png", "CustomTile": own}
    return thing("Custom_Tile", guid, x, y, z, CustomImage=image, Memo=memo, **keys)


def slab(guid, outline, triangles, x=0, z=0, **keys):
    """A mesh 0.2 thick. `outline` is in the OBJ file's x and z."""
    lines = [f"v {a} {y} {b}" for y in (0.1, -0.1) for a, b in outline]
    for shift in (1, 1 + len(outline)):
        lines += ["f " + " ".join(str(corner + shift) for corner in one) for one in triangles]
    url = f"http://x/{hash(tuple(outline))}.obj"
    MESHES[url] = "\n".join(lines).encode()
    mesh = {"MeshURL": url, "ColliderURL": url, "Convex": True}
    return thing("Custom_Model", guid, x, TOP + 0.1, z, CustomMesh=mesh, Memo="tiles/plain", **keys)


def bag(guid, contents, x=0, z=0, *, name="Bag", **keys):
    return thing(name, guid, x, TOP - 0.185, z, ContainedObjects=contents, **keys)


def stamp(counts, *, places=(), expect=(), options=None, players=(2, 3), fields=None):
    components = {}
    for key, count in counts.items():
        name, item = key.split("/")
        component = components.setdefault(name, {"kind": "tile", "endless": False, "items": {}})
        component["items"][item] = {"count": count, "fields": (fields or {}).get(key, {})}
    tests = [{"test": test, "where": f"game.yaml:{line}"} for line, test in enumerate(expect, 40)]
    setup = {"options": options or {}, "places": list(places), "expect": tests, "buttons": []}
    notes = {"format": 1, "game": "toy", "language": "en", "base_url": None, "dpi": None}
    notes |= {"units_per_mm": 0.05, "players": list(players), "seats": list(SEATS)}
    notes["setup"] = {**setup, "components": components}
    return thing(
        "BlockSquare", "stamp0", y=-5, Locked=True, Tags=[STAMP_TAG], GMNotes=json.dumps(notes)
    )


def save_of(*objects, lua="", xml=""):
    zones = [
        thing(
            "HandTrigger",
            f"hand{n}",
            x,
            3,
            z,
            turn=turn,
            scale=(15, 12, 6),
            FogColor=color,
            Locked=True,
        )
        for n, (color, (x, z, turn)) in enumerate(SEATS.items())
    ]
    script = textwrap.dedent(lua).lstrip("\n")
    return {
        "Table": "Table_Custom",
        "LuaScript": script,
        "XmlUI": xml,
        "ObjectStates": [*zones, *objects],
    }


def session_of(*objects, lua="", xml="", players=2, strict=True, **keys):
    save = save_of(*objects, lua=lua, xml=xml)
    return Session(save, players=players, read_asset=read_asset, strict=strict, **keys)


def ran(lua, *objects, **keys):
    session = session_of(*objects, **keys)
    session.run(lua)
    session.settle()
    return session


def ids(pieces):
    return [piece.id for piece in pieces]


def outcomes(attempt, seeds=range(12)):
    """Return what `attempt(seed)` gives over some seeds, a fault counting as its message."""
    found = set()
    for seed in seeds:
        try:
            found.add(attempt(seed))
        except ScriptError as error:
            found.add(error.diagnostics[0].message)
    return found


def where_it_ran(table):
    """The process, and whether it is on LuaJIT. A new helper can import this from here."""
    runner = getattr(series, "_helpers_runner", None)
    return os.getpid(), bool(runner and "jit" in runner._model._lupa.__name__)
