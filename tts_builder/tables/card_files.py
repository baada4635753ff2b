"""A folder with a file a card: JSON, YAML, TOML, or Markdown with front matter."""

from collections import Counter
from pathlib import Path, PurePosixPath
from typing import Any

from tts_builder.diagnostics import (
    InputError,
    LocatedDict,
    LocatedList,
    LocatedText,
    Report,
    Span,
    counted,
    listed,
    quoted,
)
from tts_builder.source.card_folders import card_file_names, is_about_the_folder, natural_order
from tts_builder.source.files import ProjectFiles
from tts_builder.source.options import ALL, NONE, is_word
from tts_builder.storage.names import shown_path
from tts_builder.tables import vocabulary as words
from tts_builder.tables.card_groups import cards_held, is_card
from tts_builder.tables.card_list import Records, check_size
from tts_builder.tables.guessing import Guesser
from tts_builder.tables.lists import entries_of, unwrapped
from tts_builder.tables.records import in_group, records_of
from tts_builder.tables.text_files import MARKDOWN_SUFFIXES, parse_data, table_text

_OTHER_TEXTS = (".csv", ".htm", ".html", ".ini", ".json5", ".jsonc", ".mdx", ".tsv", ".txt", ".xml")

Cards = dict[str, list[LocatedDict]]  # By the name of their file within the folder.


class NoCardFilesError(InputError):
    """The folder's files are not alike, so it is some other folder."""


def folder_records(files: ProjectFiles, folder: Path, guesser: Guesser) -> Records:
    names = card_file_names(lambda name: files.names_in(name, beside=folder))
    check_size(guesser.file, len(names), 0, 0)
    names = _chosen(sorted(names, key=natural_order), guesser)
    _tell_of_other_formats(files, folder, names, guesser)
    faults, cards = Report(), Cards()
    for name in names:
        with faults.catching():
            cards[name] = _cards_in(files, files.find(name, beside=folder), faults, guesser)
    kept = _alike(cards, guesser)
    fewest = 2 if len(cards) > 1 else 1
    if len(kept) < fewest and not faults.errors:
        raise NoCardFilesError(
            f"the files in {quoted(guesser.file)} are not one card each",
            None,
            "give each card's file the same keys, such as name and text (in Markdown, as front"
            " matter); if one file lists the cards, name that file",
        )
    guesser.report.add(*faults.diagnostics)
    faults.stop_if_errors()
    for name in (name for name in cards if name not in kept):
        message = f"{quoted(name)} is left out: it has none of the keys that the cards share"
        remedy = f"give it those, or else {guesser.setting('skip', name)}"
        guesser.ask(message, Span(shown_path(folder / name)), remedy, cause="unlike")
    return records_of(_entries(kept, folder), guesser)


def _chosen(names: list[str], guesser: Guesser) -> list[str]:
    """Rule: subfolders hold groups of cards if they hold most files, and else other things."""
    span, sheet = Span(guesser.file), guesser.options.sheet
    skipped = [n for n in names if guesser.is_skipped(None, n, PurePosixPath(n).stem)]
    about = [name for name in names if guesser.may_leave_out and is_about_the_folder(name)]
    if left_out := dict.fromkeys(skipped + about):
        remedy = f"if one is a card, {guesser.setting('skip', NONE)}" if about else ""
        guesser.tell(f"left out {listed(map(quoted, left_out))}", span, remedy)
    names = [name for name in names if name not in left_out]
    top = [name for name in names if "/" not in name]
    if len(top) * 2 <= len(names) or len(top) == len(names) or is_word(sheet, ALL):
        return names
    folders = dict.fromkeys(name.partition("/")[0] for name in names if "/" in name)
    unread = counted(len(names) - len(top), "file")
    remedy = f"if they are cards, {guesser.setting('sheet', ALL)}"
    guesser.tell(f"left out {unread} in {listed(map(quoted, folders))}", span, remedy)
    return top


def _tell_of_other_formats(
    files: ProjectFiles, folder: Path, names: list[str], guesser: Guesser
) -> None:
    folders = dict.fromkeys(name.rpartition("/")[0] for name in names)
    beside = (name for inner in folders for name in files.names_in(inner, beside=folder))
    others = [
        name
        for name in beside
        if name.lower().endswith(_OTHER_TEXTS)
        and not (is_about_the_folder(name) or guesser.is_skipped(None, name))
    ]
    if others:
        message = f"left out {listed(map(quoted, others))}: no card is read from such a file"
        skipping = guesser.setting("skip", others[0])
        remedy = f"save any card as JSON, YAML, TOML or Markdown; else {skipping}"
        guesser.ask(message, Span(guesser.file), remedy)


def _cards_in(
    files: ProjectFiles, path: Path, report: Report, guesser: Guesser
) -> list[LocatedDict]:
    file = shown_path(path)
    text = table_text(files.read(path), file, guesser.options.encoding, report)
    if path.suffix.lower() in MARKDOWN_SUFFIXES:
        from tts_builder.tables.markdown import MarkdownFile

        page = MarkdownFile(text, file, report)
        if page.has_open_front_matter:
            span = Span(file, 1, 1, 3, page.lines[0])
            raise InputError("this front matter never ends", span, "repeat this line below it")
        data: Any = page.card()
    else:
        data = parse_data(text, file, report)
    if not data or isinstance(data, str):
        return []
    several = data if isinstance(data, list) else cards_held(data)
    if several is not None:
        return entries_of(several, Guesser(file, guesser.options, report, guesser.is_lone))
    card = unwrapped(data)
    first = next(iter(card.values()))
    is_keyed = len(card) == 1 and isinstance(first, dict) and words.known_headers(list(first))
    return entries_of(LocatedList([card]), guesser) if is_keyed else [card]


def _alike(cards: Cards, guesser: Guesser) -> Cards:
    """Rule: cards share a key with most of the others. A single one must have a name."""
    keys = {name: {k.casefold() for c in found for k in c} for name, found in cards.items()}
    uses = Counter(key for own in keys.values() for key in own)
    filled = sum(map(bool, cards.values()))
    common = {key for key, count in uses.items() if count * 2 >= filled and count > 1}
    return {
        name: found
        for name, found in cards.items()
        if keys[name] & common or any(map(is_card, found)) or (found and not guesser.may_leave_out)
    }


def _entries(cards: Cards, folder: Path) -> list[LocatedDict]:
    """A card without a name takes its file's. Subfolders, and files of several, are groups."""
    entries = [entry for found in cards.values() for entry in found]
    keys = (key for entry in entries for key in entry if isinstance(entry[key], str))
    naming = next((key for key in keys if words.is_one_of(key, words.NAMING)), "name")
    paths = {name: PurePosixPath(name) for name in cards}
    groups = {
        name: str(path.with_suffix("") if len(cards[name]) > 1 else path.parent).strip(".")
        for name, path in paths.items()
    }
    has_groups = len(set(groups.values())) > 1
    entries = []
    for name, found in cards.items():
        span = Span(shown_path(folder / name))
        for entry in found:
            own = [key for key in entry if words.is_one_of(key, words.NAMING | words.PRINTED_NAME)]
            if len(found) == 1 and not own:
                title = LocatedText(paths[name].stem.replace("_", " "), span, True)
                entry = LocatedDict({naming: title, **entry}, entry.span)
            elif len(own) == 1 and words.is_one_of(own[0], words.NAMING):
                # One file may say "title" where another says "name".
                pairs = ((naming if key in own else key, value) for key, value in entry.items())
                entry = LocatedDict(pairs, entry.span)
            group = LocatedText(groups[name].replace("/", " "), span, True)
            entries.append(in_group(entry, group) if has_groups else entry)
    return entries
