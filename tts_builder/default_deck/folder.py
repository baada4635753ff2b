"""The game that a folder of finished card images stands for: one deck."""

import re
import unicodedata
from collections import Counter
from pathlib import Path, PurePosixPath
from typing import Any

from tts_builder.default_deck.card_size import card_size
from tts_builder.diagnostics import (
    InputError,
    LocatedDict,
    LocatedText,
    Report,
    Span,
    counted,
    listed,
    quoted,
)
from tts_builder.source.files import ProjectFiles
from tts_builder.source.locating import IMAGE_SUFFIXES
from tts_builder.storage.names import shown_path
from tts_builder.tables.reading import TABLE_SUFFIXES

COMPONENT = "cards"
_BACK_WORDS = r"back|backside|reverse|verso|dos|rückseite|reverso|dorso|retro|背面|卡背|裏面"
_COMMON_BACK = re.compile(
    rf"[\W_0]*(?:(?:card|deck)s?[\W_]*)?(?:{_BACK_WORDS})[\W_]*", re.IGNORECASE
)
_OWN_BACK = re.compile(
    rf"(.+?)[\s_.\[(-]+(?:{_BACK_WORDS})(?:,\d+)?[\])]?|(?:{_BACK_WORDS})[\s_.-]+(.+)",
    re.IGNORECASE,
)
_FRONT = re.compile(r"(.+?)[\s_.\[(-]+(?:front|face|recto)[\])]?", re.IGNORECASE)
# "Scout (2)" is how Windows names a copy, and "Map 2 x3" or "750x1050" are sizes: no counts.
_COUNTS = (
    re.compile(r"(?P<name>.*?[^\s_-])[\s_-]*\[(?:face,)?(?P<count>\d{1,3})\]"),
    re.compile(r"(?P<name>.*?[^\s_-])(?<![\s_-]\d)[\s_-]+\(?[x×](?P<count>[1-9]\d{0,2})\)?"),
    re.compile(r"(?P<count>[1-9]\d{0,2})[x×][\s_-]+(?P<name>\D.*)"),
)
_COUNT_OR_SIZE = re.compile(r".*\s\d\s[x×]([1-9]\d{0,2})")
_UNREADABLE = (".psd", ".ai", ".xcf", ".heic", ".pdf", ".eps", ".tga", ".svgz")


def folder_game(files: ProjectFiles, folder: Path, report: Report) -> dict[str, Any]:
    """Return the data of a game file whose one deck is the images in `folder`."""
    span = Span(shown_path(folder))
    names = sorted(files.names_in(""), key=_natural_order)
    images = [name for name in names if _is_image(name)]
    common = [name for name in images if _COMMON_BACK.fullmatch(_stem(name))]
    fronts, own_backs = _pair([name for name in images if name not in common])
    for subfolder in (name for name in names if name.lower() in ("back", "backs")):
        by_key = {_key(_stem(name)): name for name in files.names_in(subfolder) if _is_image(name)}
        own_backs |= {name: by_key[key] for name in fronts if (key := _key(_stem(name))) in by_key}
    if not fronts:
        raise InputError("this folder holds a back, but no cards", span, "add one image a card")
    items = []
    for name in fronts:
        title, count = _name_and_count(_stem(name), name in own_backs)
        item = {"name": title, "count": count, "face": name, "back": own_backs.get(name, "")}
        items.append(LocatedDict({key: LocatedText(item[key], span) for key in item}, span))
    size = card_size(files, fronts, span, report)
    deck: dict[str, Any] = {"kind": "card", "size": list(size), "items": items}
    if common:
        deck["defaults"] = {"back": LocatedText(common[0], span)}
    _tell_of(items, common, size, span, report)
    _warn_of_the_rest(files, names, fronts, common, span, report)
    game = {"format": 1, "name": folder.name or COMPONENT, "components": {COMPONENT: deck}}
    return LocatedDict(game, span)


def _is_image(name: str) -> bool:
    return name.lower().endswith(IMAGE_SUFFIXES)


def _stem(name: str) -> str:
    return unicodedata.normalize("NFC", PurePosixPath(name).stem)


def _natural_order(name: str) -> tuple[list[str | int], str]:
    """Put 2 before 10."""
    parts = re.split(r"(\d+)", _stem(name).casefold())
    return [int(part) if position % 2 else part for position, part in enumerate(parts)], name


def _name_and_count(stem: str, has_back: bool) -> tuple[str, str]:
    count = "1"
    if found := next(filter(None, (form.fullmatch(stem) for form in _COUNTS)), None):
        stem, count = found["name"], found["count"]
    # Without a back to match, "Cold front" is a name.
    if (front := _FRONT.fullmatch(stem)) and (has_back or stem.endswith("]")):
        stem = front[1]
    return " ".join(stem.replace("_", " ").split()), count


def _key(stem: str, has_back: bool = True) -> str:
    return _name_and_count(stem, has_back)[0].casefold()


def _pair(images: list[str]) -> tuple[list[str], dict[str, str]]:
    """Return the fronts, and the backs of those that have one. "Strike back" alone is a card."""
    by_key: dict[str, list[str]] = {}
    for name in images:
        for key in {_key(_stem(name)), _key(_stem(name), has_back=False)}:
            by_key.setdefault(key, []).append(name)
    backs: dict[str, str] = {}
    for name in images:
        if found := _OWN_BACK.fullmatch(_stem(name)):
            backs |= dict.fromkeys(by_key.get(_key(found[1] or found[2], has_back=False), ()), name)
    taken = set(backs.values())
    return [name for name in images if name not in taken], backs


def _tell_of(
    items: list[LocatedDict],
    common: list[str],
    size: tuple[float, float],
    span: Span,
    report: Report,
) -> None:
    parts = [f"took {counted(len(items), 'image')} for cards of {size[0]:g} x {size[1]:g} mm"]
    if common:
        parts.append(f"{quoted(common[0])} for their back")
    if own := sum(bool(item["back"]) for item in items):
        parts.append(f"{own:,} for backs of single cards")
    if copied := [item for item in items if item["count"] != "1"]:
        parts.append(
            f"counts from names, such as {copied[0]['count']} from {quoted(copied[0]['face'])}"
        )
    remedy = (
        '"back.png" is the back, "Scout back.png" one card\'s own, and "Scout x3.png" is 3 copies'
    )
    report.note(listed(parts), span, remedy)


def _warn_of_the_rest(
    files: ProjectFiles,
    names: list[str],
    fronts: list[str],
    common: list[str],
    span: Span,
    report: Report,
) -> None:
    for name in common[1:]:
        report.warning(f"{quoted(name)} is left out: the deck has a back", span, "keep only one")
    for name in fronts:
        if unsure := _COUNT_OR_SIZE.fullmatch(_name_and_count(_stem(name), False)[0]):
            message = f"took {quoted(name)} for one card: its name may end in a size or a count"
            remedy = f'for {unsure[1]} copies, write "[{unsure[1]}]" in place of "x{unsure[1]}"'
            report.warning(message, span, remedy, cause="count or size")
    stems = Counter(_stem(name).casefold() for name in fronts)
    if doubled := [name for name in fronts if stems[_stem(name).casefold()] > 1]:
        message = f"{listed(map(quoted, doubled))} are each a card, though they share names"
        report.warning(message, span, "remove those that are the same picture in another format")
    for name in names:
        if name.lower().endswith(_UNREADABLE) and _stem(name).casefold() not in stems:
            message = f"{quoted(name)} is left out: its format cannot be read"
            report.warning(message, span, "if it is a card, save it as PNG or JPEG", cause="format")
    if tables := [
        n for n in names if n.lower().endswith(TABLE_SUFFIXES) and n[-4:].lower() != ".txt"
    ]:
        report.note(
            f"{quoted(tables[0])} was not read", span, "to build its cards, name it as GAME"
        )
    others = (name for name in names if "." not in name and name.lower() not in ("back", "backs"))
    if folders := [name for name in others if _holds_images(files, name)]:
        message = f"the images in {listed(map(quoted, folders))} were not read"
        report.note(message, span, "build each folder by itself, or move its images up")


def _holds_images(files: ProjectFiles, name: str) -> bool:
    try:
        return any(map(_is_image, files.names_in(name)))
    except InputError:
        return False
