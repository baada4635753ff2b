"""`--template`: a designer's own SVG in place of the default design."""

import os
from pathlib import Path

from tts_builder.default_deck.art_finder import ArtFinder
from tts_builder.default_deck.card_size import card_size
from tts_builder.default_deck.roles import Roles, text_of
from tts_builder.diagnostics import InputError, LocatedText, Report, Span, closest, listed, quoted
from tts_builder.geometry.boxes import Size
from tts_builder.images.facts import image_facts, is_svg
from tts_builder.loading.svg_layout.page import own_size
from tts_builder.model.game import Game
from tts_builder.source.files import ProjectFiles
from tts_builder.source.signatures import list_folder
from tts_builder.storage.names import shown_path
from tts_builder.tables import vocabulary as words
from tts_builder.tables.card_list import CardList
from tts_builder.tables.cells import is_file_name

_OWN_PICTURES = "art"  # The field of pictures that are named after their cards.


def find_template(typed: str, files: ProjectFiles) -> LocatedText:
    """Return its name for `files`, which may from now on read its folder: its art and its fonts."""
    home = files.folders[0]
    path = next((p for p in (Path(typed), home / typed) if p.is_file()), None)
    if not path:
        match = closest(Path(typed).name, list(list_folder(Path(typed).parent)))
        remedy = f"did you mean {quoted(match)}?" if match else "name an SVG file"
        raise InputError(f"there is no template {quoted(typed)}", None, remedy)
    if not is_svg(path):
        remedy = "draw the card in Inkscape, Figma or Illustrator, and save it as SVG"
        raise InputError(f"the template {quoted(typed)} is no SVG file", None, remedy)
    path = path.parent.resolve() / path.name
    if not any(map(path.is_relative_to, files.folders)):
        files.folders.append(path.parent)
    is_near = path.anchor == home.anchor
    name = Path(os.path.relpath(path, home) if is_near else path).as_posix()
    return LocatedText(name, Span(shown_path(path)))


def template_size(template: LocatedText, files: ProjectFiles) -> Size:
    facts = image_facts(files, files.find(template, template.span), template.span)
    own = own_size(facts, None)
    return own[0] if own else card_size([facts.size])


def attach_own_pictures(table: CardList, roles: Roles, pictures: ArtFinder) -> list[str]:
    """Put the files that are found into their own columns, for which shapes are named."""

    def has_pictures(field: str) -> bool:
        cells = [cell for row in table.rows if (cell := text_of(row.get(field)))]
        are_files = sum(map(is_file_name, cells)) * 2 > len(cells)
        is_headed = field == roles.art or words.is_one_of(table.columns[field], words.PICTURE)
        # In German, "Art" is a card's type.
        return are_files or (is_headed and any(pictures.has(cell, field) for cell in cells))

    others = (field for field in table.columns if field not in (roles.name, roles.face, roles.back))
    fields = list(filter(has_pictures, others))
    for row in table.rows:
        row.update({field: pictures.find(row.get(field), field) for field in fields})
    own = pictures.named_after(table.rows)
    if fields or _OWN_PICTURES in table.columns or not any(own):
        return fields
    for row, picture in zip(table.rows, own, strict=True):
        row[_OWN_PICTURES] = picture
    return [_OWN_PICTURES]


def tell_of_unshown_fields(game: Game, template: str, report: Report) -> None:
    items = list(game.items())
    read = frozenset().union(*(item.face.reads for item in items if item.face))
    shown = {key for item in items for key in (*item.fields, "name", "id") if key in read}

    def is_said_otherwise(key: str) -> bool:
        """A column that gives the name or the count is in the fields under its header too."""
        cells = [str(item.fields.get(key, "")) for item in items]
        twins = [[str(item.fields.get(other, "")) for item in items] for other in shown]
        return cells in twins or words.is_one_of(key, words.COPIES | words.COUNT | words.AMOUNT)

    filled = dict.fromkeys(key for item in items for key in item.fields if item.fields[key] != "")
    unshown = listed(f"{{{key}}}" for key in filled if not is_said_otherwise(key))
    if items and not shown:
        remedy = f"write {unshown or '{name}'} in its texts, and keep them texts, not outlines"
        report.warning(f"{template} shows no column, so all cards look alike", None, remedy)
    elif unshown:
        report.note(f"{template} does not show {unshown}", None, "to show one, write it in a text")
