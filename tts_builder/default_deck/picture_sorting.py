"""Which of a folder's pictures are fronts, which are backs, and which are left out."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import NamedTuple

from tts_builder.default_deck.picture_names import (
    card_key,
    is_plain_back,
    lettered_sides,
    mentions_a_back,
    numbered_like,
    own_backs,
    spare_backs,
)
from tts_builder.diagnostics import InputError, Span, listed, quoted
from tts_builder.source.card_folders import (
    BACK_FOLDER,
    FRONT_FOLDER,
    is_about_the_folder,
    natural_order,
    stem_of,
)
from tts_builder.source.files import ProjectFiles
from tts_builder.source.locating import is_image
from tts_builder.source.options import ALL, NONE, is_word
from tts_builder.tables.guessing import Guesser
from tts_builder.tables.reading import TABLE_SUFFIXES

_UNREADABLE = (".psd", ".ai", ".xcf", ".heic", ".pdf", ".eps", ".tga", ".svgz")


class SortedPictures(NamedTuple):
    fronts: list[str]
    own_backs: dict[str, str]  # By their fronts.
    back: str  # Of the whole deck; empty if it has none.

    @property
    def all(self) -> list[str]:
        names = (*self.fronts, *self.own_backs.values(), self.back)
        return list(dict.fromkeys(filter(None, names)))


def sort_sheet(files: ProjectFiles, sheet: str) -> SortedPictures:
    """A sheet that is named by itself may have its back beside it."""
    images = _images_in(files, "")
    backs = {front: back for front, back in own_backs(images).items() if front == sheet}
    common = next((name for name in images if is_plain_back(name) and name != sheet), "")
    return SortedPictures([sheet], backs, common)


def sort_folder(files: ProjectFiles, guesser: Guesser) -> SortedPictures:
    names = files.names_in("")
    home, back_folders = _home(files, names), list(filter(BACK_FOLDER.fullmatch, names))
    images = _taken(files, home, guesser)
    above = _taken(files, "", guesser) if home else []
    groups = _groups(files, home, images, guesser)
    subfolders = [name for group in groups for name in (*_sides(files, group, FRONT_FOLDER), group)]
    images += [name for folder in subfolders for name in _taken(files, folder, guesser)]

    sorter = _BackSorter(images, _plain_backs(images + above, guesser), files, guesser)
    sorter.pair_within([home, *subfolders])
    sorter.take_backs_of(subfolders)
    if guesser.may_leave_out:
        sorter.set_spares_aside(above)
    for group in groups:
        sorter.take_back_folders_in(group)
    for folder in back_folders:
        sorter.take_back_folder(folder)
    fronts, backs = sorter.fronts, sorter.by_front
    for_all = [*sorted(sorter.plain, key=lambda name: not is_plain_back(name)), *sorter.spare]
    common, *spare = for_all or [""]

    backless = [name for name in fronts if name not in backs]
    _tell_of_backs(common, spare, backless, guesser)
    for name in (name for name in above if name not in for_all):
        message = f"{quoted(name)} is left out: the cards are those in {quoted(home)}"
        guesser.ask(message, Span(guesser.file), "if it is a card, move it there", cause="above")
    if not backs:
        _ask_about_sides(fronts, guesser)
    elif not common:
        _ask_about_the_backless(backless, guesser)
    _warn_of_twins(fronts, guesser)
    _warn_of_the_unread(files, home, [home, *back_folders, *subfolders], fronts, guesser)
    return SortedPictures(fronts, backs, common)


class _BackSorter:
    """Takes the backs out of the pictures, step by step. What is left are the fronts."""

    def __init__(
        self, images: list[str], plain: list[str], files: ProjectFiles, guesser: Guesser
    ) -> None:
        self.files, self.guesser = files, guesser
        self.fronts = [name for name in images if name not in plain]
        self.by_front: dict[str, str] = {}
        self.plain = plain  # Backs that name no card. The first may be the deck's.
        self.spare: list[str] = []

    def pair_within(self, folders: list[str]) -> None:
        for folder in folders:
            self.by_front |= own_backs([name for name in self.fronts if _folder(name) == folder])
        self._leave_out(self.by_front.values())

    def take_backs_of(self, subfolders: list[str]) -> None:
        """A subfolder may have a back for its own cards."""
        for folder in subfolders:
            if back := next((name for name in self.plain if _folder(name) == folder), None):
                self.plain.remove(back)
                self._give_by_default(self._fronts_in(folder), back)

    def set_spares_aside(self, above: list[str]) -> None:
        names = [n for n in self.fronts + above if n not in self.by_front and n not in self.plain]
        variants = spare_backs(names)
        self.spare = [
            name
            for name in names
            if name in variants or any(numbered_like(back, name) for back in self.plain)
        ]
        self._leave_out(self.spare)
        if self.spare and all(map(mentions_a_back, self.fronts)):  # It is a folder of backs.
            self.spare, self.fronts = self.spare + self.fronts, []

    def take_back_folders_in(self, group: str) -> None:
        fronts = self._fronts_in(group)
        for folder in _sides(self.files, group, BACK_FOLDER):
            paired, for_all = _sort_back_folder(self.files, folder, fronts, self.guesser)
            if for_all:
                self._give_by_default(fronts, for_all[0])
            self.by_front |= paired
            self.plain += for_all[1:]

    def take_back_folder(self, folder: str) -> None:
        paired, for_all = _sort_back_folder(self.files, folder, self.fronts, self.guesser)
        self.by_front |= paired
        self.plain += for_all

    def _fronts_in(self, folder: str) -> list[str]:
        return [name for name in self.fronts if name.startswith(f"{folder}/")]

    def _give_by_default(self, fronts: list[str], back: str) -> None:
        self.by_front = dict.fromkeys(fronts, back) | self.by_front

    def _leave_out(self, names: Iterable[str]) -> None:
        backs = set(names)
        self.fronts = [name for name in self.fronts if name not in backs]


def _taken(files: ProjectFiles, folder: str, guesser: Guesser) -> list[str]:
    images = _images_in(files, folder)
    skipped = [n for n in images if guesser.is_skipped(None, n, _base(n), stem_of(n))]
    if skipped:
        message = f"left out {listed(map(quoted, skipped))}, as you asked"
        guesser.tell(message, Span(guesser.file), "")
    return [name for name in images if name not in skipped]


def _sort_back_folder(
    files: ProjectFiles, folder: str, fronts: list[str], guesser: Guesser
) -> tuple[dict[str, str], list[str]]:
    """Return the backs of single cards by their fronts, and those that may be the deck's."""
    backs = _taken(files, folder, guesser)
    paired = _paired(fronts, backs)
    for inner in picture_folders(files, folder):  # back/red/ has the backs of front/red/.
        own = [name for name in fronts if _base(_folder(name)) == _base(inner)]
        below = _taken(files, inner, guesser)
        paired |= dict.fromkeys(own, below[0]) if len(below) == 1 else _paired(own, below)
        backs += below
    unpaired = [name for name in backs if name not in paired.values()]
    # Among the backs of single cards, one without a card is a slip and not the deck's back.
    is_for_all = "double" not in folder.lower() and not paired
    for_all = [n for n in unpaired if is_for_all or is_plain_back(n) or mentions_a_back(n)]
    _ask_about_orphans([name for name in unpaired if name not in for_all], guesser)
    return paired, for_all


def _plain_backs(images: list[str], guesser: Guesser) -> list[str]:
    """Rule: "Reverse" is a card of many games, so it is the back only where nothing else is."""
    backs = list(filter(is_plain_back, images))
    sure = list(filter(mentions_a_back, backs))
    return sure if sure or len(backs) > 1 or not guesser.may_leave_out else backs


def _folder(name: str) -> str:
    return name.rpartition("/")[0]


def _base(name: str) -> str:
    return PurePosixPath(name).name


def _names_in(files: ProjectFiles, folder: str) -> list[str]:
    try:
        return files.names_in(folder)
    except InputError:  # It is a link that leads out of the deck's folder.
        return []


def _images_in(files: ProjectFiles, folder: str) -> list[str]:
    return sorted(filter(is_image, _names_in(files, folder)), key=natural_order)


def _home(files: ProjectFiles, names: list[str]) -> str:
    """Rule: the cards are in a folder such as front/, unless more of them lie above it."""

    def cards_in(folder: str) -> tuple[int, bool]:
        return sum(not is_plain_back(name) for name in _images_in(files, folder)), bool(folder)

    return max(["", *filter(FRONT_FOLDER.fullmatch, names)], key=cards_in)


def _groups(files: ProjectFiles, home: str, images: list[str], guesser: Guesser) -> list[str]:
    """Rule: a back with hardly a card beside it is that of the cards in the subfolders."""
    groups = [name for name in picture_folders(files, home) if not BACK_FOLDER.fullmatch(name)]
    cards = [name for name in images if not is_plain_back(name)]
    if is_word(guesser.options.sheet, ALL) or (home and not images):
        return groups
    if len(groups) < 2 or len(cards) > 1 or guesser.options.sheet:
        return []
    folders = listed(map(quoted, groups))
    if not images:
        remedy = f"if so, {guesser.setting('sheet', ALL)}; if not, name one of them"
        message = f"there is no game.yaml here: are the images in {folders} one deck?"
        raise InputError(message, Span(guesser.file), remedy)
    if len(cards) == len(images):
        return []
    remedy = f"to leave them out, {guesser.setting('sheet', NONE)}"
    guesser.tell(f"took the images in {folders} for cards too", Span(guesser.file), remedy)
    return groups


def picture_folders(files: ProjectFiles, home: str) -> list[str]:
    folders = (name for name in files.names_in(home) if "." not in _base(name))
    return [
        name
        for name in folders
        if name != "build" and (_images_in(files, name) or _sides(files, name, FRONT_FOLDER))
    ]


def _sides(files: ProjectFiles, folder: str, side: re.Pattern[str]) -> list[str]:
    """Return the folders of pictures, such as front/ or back/, in `folder`."""
    names = _names_in(files, folder)
    return [name for name in names if side.fullmatch(_base(name)) and _images_in(files, name)]


def _paired(fronts: list[str], backs: list[str]) -> dict[str, str]:
    """Rule: a back in its own folder is named as its front or as that one's group.

    Or else all have their fronts' numbers.
    """
    by_key = {card_key(name): name for name in backs}
    groups = {name: _base(_folder(name)).casefold() for name in fronts}
    paired = {name: by_key[group] for name, group in groups.items() if group in by_key}
    paired |= {f: b for f, b in own_backs(fronts + backs).items() if b in backs and f in fronts}
    paired |= {name: by_key[card_key(name)] for name in fronts if card_key(name) in by_key}
    numbers = [[re.findall(r"\d+", stem_of(name)) for name in side] for side in (fronts, backs)]
    if not paired and len(backs) > 1 and numbers[0] == numbers[1] and all(numbers[0]):
        return dict(zip(fronts, backs, strict=True))
    return paired


def _ask_about_orphans(backs: list[str], guesser: Guesser) -> None:
    for name in backs:
        message = f"{quoted(name)} is left out: no card has its name"
        remedy = 'name it as its front is named, or "back" if it is the back of the others'
        guesser.ask(message, Span(guesser.file), remedy, cause="orphan")


def _ask_about_the_backless(fronts: list[str], guesser: Guesser) -> None:
    for name in fronts:
        message = f"{quoted(name)} has no back, though other cards have theirs"
        remedy = 'add one with its name, or one named "back" for all such cards'
        guesser.ask(message, Span(guesser.file), remedy, cause="backless")


def _ask_about_sides(fronts: list[str], guesser: Guesser) -> None:
    if guesser.may_leave_out and (pair := lettered_sides(fronts)):
        message = f"took {listed(map(quoted, pair))} for two cards: are they the sides of one?"
        remedy = (
            f'if so, end their names in "front" and "back"; if not, {guesser.setting("skip", NONE)}'
        )
        guesser.ask(message, Span(guesser.file), remedy)


def _tell_of_backs(common: str, spare: list[str], fronts: list[str], guesser: Guesser) -> None:
    span = Span(guesser.file)
    for name in spare:
        remedy = f"to use it, {guesser.setting('skip', _base(common))}"
        if not is_plain_back(name) and "/" not in name:
            remedy += f"; if it is a card, {guesser.setting('skip', NONE)}"
        message = f"{quoted(name)} is left out as a spare back: the deck has {quoted(common)}"
        guesser.ask(message, span, remedy, cause="spare back")
    if is_plain_back(common) and not mentions_a_back(common) and "/" not in common:
        remedy = f'if so, {guesser.setting("skip", NONE)}; if not, call it "back"'
        guesser.ask(f"took {quoted(common)} for the deck's back: is it a card?", span, remedy)
    for name in filter(mentions_a_back, fronts if guesser.may_leave_out else ()):
        remedy = f'if so, call it "back", or {guesser.setting("skip", _base(name))}'
        remedy += f"; if not, {guesser.setting('skip', NONE)}"
        guesser.ask(f"took {quoted(name)} for a card: is it a back?", span, remedy, cause="back")


def _warn_of_twins(fronts: list[str], guesser: Guesser) -> None:
    stems = {name: re.sub(r"@\dx\Z", "", stem_of(name).casefold()) for name in fronts}
    stems = {name: f"{_folder(name)}/{stem}" for name, stem in stems.items()}
    uses = Counter(stems.values())
    if doubled := [name for name in fronts if uses[stems[name]] > 1]:
        message = f"{listed(map(quoted, doubled))} are each a card, though they share names"
        remedy = "remove those that are the same picture in another format or size"
        guesser.ask(message, Span(guesser.file), remedy)


def _may_be_a_card_list(name: str) -> bool:
    suffix = PurePosixPath(name).suffix.lower()
    return suffix in TABLE_SUFFIXES and suffix != ".txt" and not is_about_the_folder(name)


def _warn_of_the_unread(
    files: ProjectFiles, home: str, read: list[str], fronts: list[str], guesser: Guesser
) -> None:
    span, stems = Span(guesser.file), {stem_of(name).casefold() for name in fronts}
    for name in files.names_in(home):
        if name.lower().endswith(_UNREADABLE) and stem_of(name).casefold() not in stems:
            message = f"{quoted(name)} is left out: its format cannot be read"
            guesser.ask(message, span, "if it is a card, save it as PNG or JPEG", cause="format")
    names = (*files.names_in(""), *files.names_in(home))
    if table := next(filter(_may_be_a_card_list, names), None):
        remedy = f"to build its cards, give {quoted(table)} in place of the folder"
        guesser.tell(f"{quoted(table)} was not read", span, remedy)
    if folders := [name for name in picture_folders(files, home) if name not in read]:
        message = f"the images in {listed(map(quoted, folders))} were not read"
        remedy = (
            f"build each folder by itself; if all are one deck, {guesser.setting('sheet', ALL)}"
        )
        guesser.tell(message, span, remedy)
