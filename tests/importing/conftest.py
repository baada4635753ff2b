import pytest
from old_mods import AT, SCRIPT, deck, sheet_image, thing
from PIL import Image

from tts_builder.saves.urls import local_url


@pytest.fixture
def mod(project):
    """Two decks whose sheet 1 is not the same sheet, a token with a memo, and a script."""
    back = local_url(project.image("../old/back.png", "K", (100, 140)))
    star = Image.new("RGBA", (60, 60))
    star.paste("red", (20, 20, 40, 40))
    star.save(project.write("../old/star.png", b""))
    image = {"ImageURL": local_url(project.folder.parent / "old/star.png"), "CustomToken": {}}
    seats = [("White", -20, 0), ("Red", 20, 180)]
    return {
        "SaveName": "Old Mod",
        "Table": "Table_RPG",
        "LuaScript": SCRIPT,
        "LuaScriptState": "kept",
        "ObjectStates": [
            deck("Spells", sheet_image(project, "../old/a.png", "RGBY"), back, [2, 0, 1, 0]),
            deck("Loot", sheet_image(project, "../old/b.png", "YBGR"), back, [0, 1], x=10),
            thing(
                "Custom_Token", "token1", 20, Nickname="../../CON", Memo="mine", CustomImage=image
            ),
            *(
                {
                    "Name": "HandTrigger",
                    "GUID": f"hand{turn:03}"[-6:],
                    "FogColor": color,
                    "Transform": {
                        **AT,
                        "posY": 4.8,
                        "posZ": z,
                        "rotY": turn,
                        "scaleX": 12,
                        "scaleY": 9,
                        "scaleZ": 5,
                    },
                }
                for color, z, turn in seats
            ),
        ],
    }
