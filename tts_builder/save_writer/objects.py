"""The keys that every object in a save has, and the containers that hold pieces."""

from collections.abc import Sequence
from typing import Any

from tts_builder.model.units import Rgba
from tts_builder.saves.reading import SaveObject
from tts_builder.saves.units import UPRIGHT

WHITE: Rgba = (255, 255, 255, 255)
CARD_GREY = {"r": 0.713235, "g": 0.713235, "b": 0.713235}
BAG_BROWN: Rgba = (180, 93, 0, 255)
# A table of the game's own size is a locked model.
SLAB_MEMO, SLAB_SCRIPT = "table", "function onLoad()\n  self.interactable = false\nend\n"


def vector(x: float, y: float, z: float) -> dict[str, float]:
    return {"x": round(x, 4) + 0.0, "y": round(y, 4) + 0.0, "z": round(z, 4) + 0.0}


def tint(color: Rgba) -> dict[str, float]:
    channels = zip("rgb" if color[3] == 255 else "rgba", color, strict=False)
    return {name: round(level / 255, 4) for name, level in channels}


def new_object(
    kind: str,
    guid: str = "",
    *,
    nickname: str = "",
    scale: tuple[float, float, float] = (1, 1, 1),
    color: Rgba = WHITE,
    tags: Sequence[str] = (),
    **keys: Any,
) -> SaveObject:
    """Return an object lying upright at the origin. Keys that are left out take their defaults."""
    return {
        "GUID": guid,
        "Name": kind,
        "Transform": {
            **dict.fromkeys(("posX", "posY", "posZ", "rotX"), 0.0),
            "rotY": UPRIGHT,
            "rotZ": 0.0,
            **{f"scale{axis}": round(float(s), 5) for axis, s in zip("XYZ", scale, strict=True)},
        },
        "Nickname": nickname,
        "Description": "",
        "ColorDiffuse": tint(color),
        **({"Tags": list(tags)} if tags else {}),
        "Locked": False,
        "HideWhenFaceDown": False,
        "Hands": False,
        **keys,
    }


def moved(thing: SaveObject, x: float, y: float, z: float, **rotation: float) -> SaveObject:
    position = {f"pos{axis.upper()}": value for axis, value in vector(x, y, z).items()}
    return {**thing, "Transform": {**thing["Transform"], **position, **rotation}}


def deck(cards: Sequence[SaveObject], guid: str, nickname: str) -> SaveObject:
    """Return the cards as one pile, the first on top when it lies face down."""
    if len(cards) == 1:
        return cards[0]  # The game shows no deck of one.
    transform = cards[0]["Transform"]
    return new_object(
        "Deck",
        guid,
        nickname=nickname,
        scale=(transform["scaleX"], 1, transform["scaleZ"]),
        ColorDiffuse=CARD_GREY,
        HideWhenFaceDown=True,
        SidewaysCard=False,
        DeckIDs=[card["CardID"] for card in cards],
        CustomDeck={key: sheet for card in cards for key, sheet in card["CustomDeck"].items()},
        ContainedObjects=list(cards),
    )


def bag(
    contents: Sequence[SaveObject], guid: str, nickname: str, *, endless: bool = False, **keys: Any
) -> SaveObject:
    keys.setdefault("color", BAG_BROWN)
    keys |= {} if endless else {"Bag": {"Order": 0}}
    keys |= {"ContainedObjects": list(contents)} if contents else {}
    return new_object(
        "Infinite_Bag" if endless else "Bag",
        guid,
        nickname=nickname,
        MaterialIndex=-1,
        MeshIndex=-1,
        **keys,
    )
