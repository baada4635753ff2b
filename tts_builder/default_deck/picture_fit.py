"""`--fit`: whether a lone deck's pictures are cropped, shown whole or stretched."""

from typing import Any

from tts_builder.default_deck.card_size import pixel_sizes
from tts_builder.default_deck.phrases import shown
from tts_builder.diagnostics import InputError, quoted, suggest
from tts_builder.source.files import ProjectFiles
from tts_builder.tables.guessing import Guesser

FITS = ("cover", "contain", "stretch")


def given_fit(guesser: Guesser) -> str | None:
    fit = guesser.options.fit
    if fit and fit not in FITS:
        raise InputError(f"--fit cannot be {quoted(fit)}", None, suggest(fit, FITS))
    return fit


def with_fit(deck: dict[str, Any], files: ProjectFiles, guesser: Guesser) -> dict[str, Any]:
    """Put each finished face and back of `deck` into a layout, and return those layouts."""
    fit, layouts = given_fit(guesser), dict[str, Any]()
    if fit in (None, "cover"):
        return layouts
    for item in (*deck["items"], deck.get("defaults", {})):
        for side in ("face", "back"):
            if not (name := item.get(side)) or not isinstance(name, str):
                continue
            width, height = pixel_sizes(files, [name]).get(name, (1, 1))
            is_wide = width > height * 1.1 if side == "face" else deck["size"][0] > deck["size"][1]
            item[side], item[f"{side}_file"] = f"{'wide' if is_wide else 'whole'}_{side}", name
            layers = [{"image": shown(f"{side}_file"), "fit": fit}]
            layouts[item[side]] = {"size": sorted(deck["size"], reverse=is_wide), "layers": layers}
    return layouts
