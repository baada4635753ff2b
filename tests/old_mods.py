"""Saves as other people made them, and importing those."""

import json

from PIL import Image
from support import COLORS, card_image, letter

from tts_builder.saves.urls import local_url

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
