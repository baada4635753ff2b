"""The credits that the licences of a game's emoji and icons ask for.

The notebook is written before any face is drawn, so what is used is told from the texts. That may
credit art that a condition hides, which does no harm.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from tts_builder.diagnostics import InputError, listed
from tts_builder.images.icon_packs import ICON_PACKS, PACKED_NAME
from tts_builder.loading.icon_book import IconBook
from tts_builder.model.game import Game
from tts_builder.model.layer_values import Computed, leaves
from tts_builder.model.layouts import Layout, walk
from tts_builder.model.typography import Icon, TextStyle
from tts_builder.source.files import ProjectFiles
from tts_builder.templating import words_in

_SHOWING_KEYS = ("text", "image", "mask", "names", "repeat")
_MAYBE_EMOJI = re.compile(r"[\u20e3\u2190-\u2bff\ufe0f\U0001f000-\U0001faff]")
_IN_BRACES = re.compile(r"\{([^{}:\n]+)[:}]")
_GAME_ICONS = "game-icons.net"


def credits_of(game: Game, icons: IconBook, files: ProjectFiles) -> tuple[str, ...]:
    layouts = {id(face.layout): face.layout for face in game.faces()}
    texts = _shown_texts(game, layouts)
    whole = "\n".join(texts)
    lines = list(_icon_credits(_used_icons(game, icons, texts, whole), files))
    lines += [pack.credit for name, pack in ICON_PACKS.items() if _names_pack(whole, name)]
    if not whole.isascii() and _MAYBE_EMOJI.search(whole):
        lines += _emoji_credit(game, whole, layouts.values(), icons, files)
    return tuple(dict.fromkeys(lines))


def _names_pack(text: str, pack: str) -> bool:
    """Find {mdi/sword} and "mdi/{{ icon }}", but no file in a folder of that name."""
    return f"{pack}/" in text and bool(re.search(rf"(?m)(?:^|[{{'\"]){pack}/(?![\w/-]*\.)", text))


def _shown_texts(game: Game, layouts: dict[int, Layout]) -> set[str]:
    """Return the texts and pictures that layouts name, and the fields that they read there."""
    written = {key: list(_written(layout)) for key, layout in layouts.items()}
    names = {key: set(words_in(" ".join(texts))) for key, texts in written.items()}
    texts = {*game.words.values(), *(text for own in written.values() for text in own)}
    for face in {face.look: face for face in game.faces()}.values():
        for name in names[id(face.layout)].intersection(face.fields):
            if isinstance(value := face.fields[name], str):
                texts.add(value)
            elif not isinstance(value, int | float):
                texts.update(map(str, leaves(value)))
    if any("{@" in text for text in texts):
        texts.update(item.name for item in game.items())
    return texts


def _written(layout: Layout) -> Iterator[str]:
    for layer in walk(layout.layers):
        for value in map(vars(layer).get, _SHOWING_KEYS):
            data = value.data if isinstance(value, Computed) else value
            yield from (text for text in leaves(data) if isinstance(text, str))


def _used_icons(game: Game, icons: IconBook, texts: set[str], whole: str) -> list[Icon]:
    """Return all that the game declares one by one, and those of its sets that it names."""
    names = {keyword.icon for keyword in game.typography.keywords.values() if keyword.icon}
    if game.typography.icon_sets:
        names.update(_IN_BRACES.findall(whole), re.findall(r"['\"]([\w/-]+)['\"]", whole))
        for text in texts:
            folder, file = ["", *text.strip().rsplit(".", 1)[0].split("/")][-2:]
            names.add(f"{folder}/{file}" if f"{folder}/{file}" in icons else file)
    return [*icons.declared.values(), *(icons[name] for name in sorted(names) if name in icons)]


def _icon_credits(used: list[Icon], files: ProjectFiles) -> Iterator[str]:
    folders: dict[PurePosixPath, None] = {}
    for icon in used:
        if icon.credit:
            yield icon.credit.strip()
        if packed := PACKED_NAME.fullmatch(icon.file):
            yield ICON_PACKS[packed[1]].credit
        elif not icon.credit:
            folders[PurePosixPath(icon.file.replace("\\", "/")).parent] = None
    licensed = [
        (folder, licence) for folder in folders if (licence := _licence_over(folder, files))
    ]
    if licensed:
        authors = sorted({_author(folder, licence) for folder, licence in licensed} - {""})
        made = f"Icons made by {listed(authors, most=len(authors))}" if authors else "Icons"
        yield f"{made}, from {_GAME_ICONS}. CC BY 3.0, creativecommons.org/licenses/by/3.0"


def _licence_over(folder: PurePosixPath, files: ProjectFiles) -> str:
    """Return the licence of a download from game-icons.net, if one lies here or above."""
    for place in (folder, *folder.parents):
        try:
            for name in files.names_in(str(place)):
                if name.lower().rpartition("/")[2] == "license.txt":
                    text = files.read(files.find(name)).decode(errors="replace")
                    return text if _GAME_ICONS in text else ""
        except InputError:
            break
    return ""


def _author(folder: PurePosixPath, licence: str) -> str:
    """Each author has a folder, and a line of the licence such as "- Carl Olsen, https://..."."""

    def squashed(name: str) -> str:
        return re.sub(r"[\W_]", "", name).lower()

    authors = (name.strip() for name in re.findall(r"(?m)^- (\w[^,\n]*?)(?:,| - |$)", licence))
    return next((name for name in authors if squashed(folder.name).startswith(squashed(name))), "")


def _emoji_credit(
    game: Game, text: str, layouts: Iterable[Layout], icons: IconBook, files: ProjectFiles
) -> list[str]:
    from unicode_segmentation_rs import graphemes

    from tts_builder.fonts.book import FontBook
    from tts_builder.fonts.built_in import FontStyle
    from tts_builder.fonts.emoji import EMOJI_CREDIT, emoji_pictures, is_meant_as_emoji

    layers = (layer for layout in layouts for layer in walk(layout.layers))
    known = game.typography
    styles = [
        *known.styles.values(),
        *known.keywords.values(),
        *(one for one in layers if isinstance(one, TextStyle)),
    ]
    wants_color = "{emoji:" in text or any(style.emoji not in (None, "auto") for style in styles)
    replaced = {icon.character.replace("\ufe0f", "") for icon in icons.declared.values()}
    book = FontBook(known, files)
    try:
        # Text that names no font has the default's. One that it names may lack what that has.
        default = known.styles.get("default")
        names = {style.font for style in styles if style.font} | (
            set() if default and default.font else {"sans"}
        )
        chains = [
            book.chain("sans" if isinstance(name, Computed) else name, FontStyle(), None)
            for name in names
        ]
    except InputError:
        return []  # Drawing says what is wrong with the font.
    for cluster in set(graphemes(text, True)):
        if (
            _MAYBE_EMOJI.search(cluster)
            and cluster.replace("\ufe0f", "") not in replaced
            and emoji_pictures(cluster)
        ):
            letters = re.sub("[\u200d\ufe0e\ufe0f]", "", cluster)
            if (wants_color and is_meant_as_emoji(cluster)) or not all(
                chain.font_for(letters) for chain in chains
            ):
                return [EMOJI_CREDIT]
    return []
