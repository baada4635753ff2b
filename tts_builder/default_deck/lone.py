"""What a lone file or folder is: a card list, or pictures of finished cards."""

from tts_builder.default_deck.folder import PictureDeck, picture_deck
from tts_builder.default_deck.picture_names import is_plain_back
from tts_builder.default_deck.picture_sorting import picture_folders
from tts_builder.default_deck.table import TableDeck, table_deck
from tts_builder.diagnostics import InputError, Report, counted
from tts_builder.source.card_folders import (
    FRONT_FOLDER,
    card_file_names,
    is_about_the_folder,
    stem_of,
)
from tts_builder.source.files import ProjectFiles
from tts_builder.source.locating import Source, is_image, not_found
from tts_builder.source.options import ALL, TableOptions, is_word
from tts_builder.storage.names import shown_path
from tts_builder.tables.card_files import NoCardFilesError
from tts_builder.tables.guessing import Guesser
from tts_builder.tables.reading import read_table

IMAGES = "images"


def lone_deck(
    source: Source, files: ProjectFiles, report: Report, options: TableOptions
) -> TableDeck | PictureDeck:
    guesser = Guesser(shown_path(source.path), options, report, is_lone=True)
    if source.kind == "file":
        path = files.find(source.path.name, beside=source.folder)
        if is_image(path.name):
            return picture_deck(source, files, guesser)
        return table_deck(files, path, guesser)
    names = files.names_in("")
    homes = list(filter(FRONT_FOLDER.fullmatch, names))
    fronts = (name for home in homes for name in files.names_in(home))
    images = [name for name in (*names, *fronts) if is_image(name)]
    if images and not _are_art(images, source, files, guesser):
        return picture_deck(source, files, guesser)
    try:
        return table_deck(files, source.path, guesser)
    except NoCardFilesError as error:
        if len(picture_folders(files, "")) > 1 or any(picture_folders(files, h) for h in homes):
            return picture_deck(source, files, guesser)
        absent, unlike = not_found(guesser.file, source.path).diagnostics[0], error.diagnostics[0]
        raise InputError(
            f"{absent.message}, and its files are not one card each",
            None,
            f"{unlike.help}. Or {absent.help}",
        ) from None


def _are_art(images: list[str], source: Source, files: ProjectFiles, guesser: Guesser) -> bool:
    """Rule: beside a file a card, images are art if the files name them or outnumber them."""
    sheet = guesser.options.sheet
    if is_word(sheet, IMAGES):
        return False
    if guesser.options.template and card_file_names(files.names_in):
        return True
    try:
        beside = [n for n in card_file_names(files.names_in, depth=0) if not is_about_the_folder(n)]
        if len(beside) < 2:
            return False
        rows = read_table(files, source.path, Report(), guesser.options, is_lone=True).rows
    except InputError:
        return False
    if is_word(sheet, ALL):
        return True
    faces = {stem_of(name) for name in images if not is_plain_back(name)}
    cells = (cell for row in rows for cell in row.values() if isinstance(cell, str))
    named = {stem_of(cell) for cell in cells if is_image(cell)}
    if len(beside) <= len(faces) and len(faces & named) * 2 <= len(faces):
        others = counted(len(beside), "file")
        message = f"took the images for the cards: or are they art for the {others} beside them?"
        guesser.ask(message, None, guesser.either("sheet", ALL, IMAGES))
        return False
    if faces:
        remedy = f"if the images are the finished cards, {guesser.setting('sheet', IMAGES)}"
        guesser.tell("took the files for the cards, and the images for their art", None, remedy)
    return True
