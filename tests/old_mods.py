"""Saves as other people made them, and importing those."""

import difflib
import json
from pathlib import Path

from PIL import Image
from support import COLORS, card_image, letter

from tts_builder.saves.urls import local_url

FIRST_FORMAT = Path(__file__).parent / "released" / "imported"
AT = dict.fromkeys(("posX", "posZ", "rotX", "rotY", "rotZ"), 0.0) | {"posY": 1.0}
AT |= dict.fromkeys(("scaleX", "scaleY", "scaleZ"), 1.0)
SCRIPT = "function onLoad(state) loaded = state end\r\nfunction onSave() return loaded end\r\n"


def thing(name, guid="aaaaaa", x=0, **keys):
    return {"GUID": guid, "Name": name, "Transform": {**AT, "posX": x}, **keys}


def sheet_image(project, name, letters):
    """Write a sheet of 2 x 2 cards, one colour each."""
    image = Image.new("RGB", (2, 2))
    image.putdata([COLORS[key] for key in letters])
    path = project.write(name, b"")
    image.resize((200, 280), Image.Resampling.NEAREST).save(path)
    return local_url(path)


def deck(nickname, face, back, slots, x=0, **sheet_keys):
    sheet = {"FaceURL": face, "BackURL": back, "NumWidth": 2, "NumHeight": 2, "BackIsHidden": True}
    stale = {"9": {**sheet, "FaceURL": "https://example.org/stale.png"}}
    cards = [
        thing("Card", CardID=100 + n, Nickname=f"[b]{nickname} {n}[/b]", CustomDeck=stale, Odd=n)
        for n in slots
    ]
    keys = {"DeckIDs": [100 + n for n in slots], "CustomDeck": {"1": sheet | sheet_keys}}
    return thing("Deck", f"deck{x:02}", x, Nickname=nickname, ContainedObjects=cards, **keys)


def run_import(project, save, *flags):
    path = project.write("../old/save.json", json.dumps(save))
    result = project.run("import", path, "--out", ".", *flags)
    assert result.exit_code == 0, result.stderr
    return result.stderr


def faces(pile, y=0.5, side="FaceURL"):
    images = (
        card_image({**c, "CustomDeck": pile["CustomDeck"]}, side) for c in pile["ContainedObjects"]
    )
    return "".join(letter(image.getpixel((image.width / 2, image.height * y))) for image in images)


def bundle(root, modules, root_name="__root"):
    """Return a script in the plug-ins' form. Its loader is never run."""
    opening = "function(require, _LOADED, __bundle_register, __bundle_modules)"
    named = "" if root_name == "__root" else f'"rootModuleName":"{root_name}",'
    return (
        f'-- Bundled by luabundle {{{named}"version":"1.6.0"}}\n'
        "local __bundle_require, __bundle_loaded, __bundle_register, __bundle_modules"
        " = (function(superRequire)\n\treturn loader()\nend)(nil)\n"
        + "".join(
            f'__bundle_register("{name}", {opening}\n{text}\nend)\n'
            for name, text in {root_name: root, **modules}.items()
        )
        + f'return __bundle_require("{root_name}")'
    )


def contents(project):
    paths = (p for p in project.folder.rglob("*") if p.is_file() and p.suffix != ".zip")
    return {path.relative_to(project.folder).as_posix(): path.read_bytes() for path in paths}


def import_again(project, save):
    """Return the number of lines that were removed and added, for each file that changed."""
    before = contents(project)
    project.stderr = run_import(project, save)
    after = contents(project)

    def lines_changed(name):
        sides = (one.get(name, b"").decode("latin-1").split("\n") for one in (before, after))
        return sum(line[0] in "+-" for line in difflib.ndiff(*sides))

    return {n: lines_changed(n) for n in {*before, *after} if before.get(n) != after.get(n)}
