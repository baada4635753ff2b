"""Whether a save's values have the types that the game gives them. Hand edits can break that."""

import contextlib
import json
from pathlib import Path
from typing import Any

from tts_builder.diagnostics import InputError, Span, quoted
from tts_builder.saves.imported_mod import FILE_KEY, LANGUAGES_KEY
from tts_builder.saves.reading import SaveLines, SaveObject, read_save, walk
from tts_builder.saves.stamp import Stamp, damaged_stamp, find_stamp

# A form is a type, [the form of each entry], or forms by key, where "*" is any key.
_NUMBERS = {"*": float}
_SHEET = {"FaceURL": str, "BackURL": str, "NumWidth": int, "NumHeight": int, "Type": int}
_OBJECT = {
    **dict.fromkeys(("Name", "Nickname", "Description", "Memo"), str),
    "Tags": [str],
    "Transform": dict.fromkeys(("scaleX", "scaleY", "scaleZ"), float),
    "ColorDiffuse": _NUMBERS,
    "CardID": int,
    "DeckIDs": [int],
    "CustomDeck": {"*": _SHEET},
    "CustomImage": {"CustomTile": {"Type": int}},
    "CustomMesh": {},
    "ContainedObjects": [{}],
    "States": {"*": {}},
}
_HAND_ZONE = {**_OBJECT, "Transform": _NUMBERS}  # Its position gives a seat.
_SAVE = {
    "TabStates": {"*": {"title": str, "body": str}},
    "Hands": {"HandTransforms": [{"Transform": _NUMBERS}]},
    "ComponentTags": {"labels": [{"normalized": str}]},
    "SnapPoints": [{}],
}
_LARGEST = 3.5e38  # The game keeps numbers to 32 bits.
_WANTED = {str: "text", int: "a whole number", float: "a number", list: "a list", dict: "an object"}


class _MisfitError(Exception):
    """Holds the key, its value and the type that it should have."""


def read_sound_save(path: Path) -> SaveObject:
    """Return a save that can be taken apart, or say which value in it is wrong."""
    save = read_save(path)
    fit_types(save, path)
    stamp = find_stamp(save, str(path))
    if stamp and not stamp.keys() >= Stamp.__required_keys__:
        raise damaged_stamp(str(path))
    return save


def fit_types(save: SaveObject, path: Path) -> None:
    """Give each value in `save`, which was read from `path`, its type, or say which cannot."""
    for thing, form in ((save, _SAVE), *((thing, _OBJECT) for thing, _ in walk(save))):
        try:
            _fitted(thing, _HAND_ZONE if thing.get("Name") == "HandTrigger" else form, "")
        except _MisfitError as error:
            key, value, wanted = error.args
            name, guid = thing.get("Nickname") or thing.get("Name"), thing.get("GUID")
            owner = "this save" if thing is save else f"the object {quoted(name)}"
            raise InputError(
                f"{key} of {owner} is {json.dumps(value)[:40]}, not {_WANTED[wanted]}",
                SaveLines(path).of(json.dumps(guid)) if guid else Span(str(path)),
                "correct it, or load the save in TTS and save it again",
            ) from None


def _fitted(value: Any, form: Any, key: str) -> Any:
    """Return `value` in `form`. Collections are changed in place."""
    if key.endswith("URL") and isinstance(value, dict) and value.keys() & {FILE_KEY, LANGUAGES_KEY}:
        return value
    if isinstance(form, type):
        return _scalar(value, form, key)
    if type(value) is not type(form):
        raise _MisfitError(key, value, type(form))
    if isinstance(form, list):
        value[:] = [_fitted(entry, form[0], f"an entry in {key}") for entry in value]
        return value
    for name in value if "*" in form else form:
        if value.get(name) is not None or "*" in form:  # Null is as good as no key.
            value[name] = _fitted(value[name], form.get(name, form.get("*")), name)
    return value


def _scalar(value: Any, wanted: type, key: str) -> Any:
    """Other tools write "10" for 10 and 7 for "7". Neither leaves a doubt."""
    if wanted is str and type(value) in (str, int, float):
        return str(value)
    with contextlib.suppress(OverflowError, TypeError, ValueError):
        number = float(value)
        if abs(number) < _LARGEST and (wanted is float or (wanted is int and number.is_integer())):
            return value if type(value) in (int, wanted) else wanted(number)
    raise _MisfitError(key, value, wanted)
