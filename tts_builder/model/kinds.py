"""The kinds of component, and what each needs."""

from typing import Literal, NamedTuple, assert_never, get_args

from tts_builder.geometry.shapes import Form

Kind = Literal[
    "card", "tile", "token", "board", "die", "piece", "model", "standee", "stock", "rulebook", "bag"
]


class KindTraits(NamedTuple):
    form: Form
    size_mm: tuple[float, float]
    thickness_mm: float
    needs: str  # The key without which it cannot be made.
    takes: tuple[str, ...]  # Other keys that only some kinds take.


def _traits(kind: Kind) -> KindTraits:
    flat = ("back", "outline", "thickness", "color", "scans")
    match kind:
        case "card":
            takes = ("back", "outline", "hidden", "scans")
            return KindTraits("rounded", (63.5, 88.9), 0.3, "face", takes)
        case "tile" | "board":
            side = 50 if kind == "tile" else 300
            return KindTraits("rectangle", (side, side), 2.5, "face", flat)
        case "token":
            return KindTraits("circle", (20, 20), 2.5, "face", flat)
        case "die":
            return KindTraits("rectangle", (16, 16), 16, "sides", ("face", "color"))
        case "piece":
            return KindTraits("rectangle", (10, 10), 10, "", ("outline", "thickness", "color"))
        case "model":
            return KindTraits("rectangle", (25, 25), 25, "file", ("face", "color"))
        case "standee":
            return KindTraits("rounded", (30, 45), 2, "face", flat)
        case "stock":
            return KindTraits("rectangle", (16, 16), 16, "stock", ("color",))
        case "bag":
            return KindTraits("circle", (70, 70), 50, "", ("color",))
        case "rulebook":
            return KindTraits("rectangle", (148, 210), 1, "file", ())
    assert_never(kind)


KINDS: dict[Kind, KindTraits] = {kind: _traits(kind) for kind in get_args(Kind)}
