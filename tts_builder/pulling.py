"""Saving linked tables into the project, so that builds stay offline and repeatable."""

import contextlib
import itertools
import os
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from typing import Literal, NamedTuple

from tts_builder.diagnostics import InputError, Report, listed, quoted, span_of
from tts_builder.loading.documents import gather, is_game_file, read_file
from tts_builder.model.base import validate
from tts_builder.model.game_file import DataSource
from tts_builder.source.download import Download, DownloadError, download
from tts_builder.source.files import ProjectFiles
from tts_builder.source.locating import Source
from tts_builder.storage.ledger import edit_source
from tts_builder.storage.names import shown_path
from tts_builder.tables.card_list import CardList
from tts_builder.tables.links import export_url, is_google_sheet
from tts_builder.tables.reading import (
    LARGEST_TEXT_BYTES,
    WORKBOOK_SUFFIXES,
    is_web_page,
    is_workbook,
    parse_table,
)
from tts_builder.tables.text_files import DELIMITED_SUFFIXES, JSON_SUFFIXES, YAML_SUFFIXES

_DATA_SUFFIXES = YAML_SUFFIXES + JSON_SUFFIXES
# Not TOML or Markdown: a stranger's game could then replace a project's settings or its README.
_PULLED_SUFFIXES = (*DELIMITED_SUFFIXES, *WORKBOOK_SUFFIXES, *_DATA_SUFFIXES)
_SHARE = 'in Google Sheets, choose Share, and under General access "Anyone with the link"'


class Link(NamedTuple):
    """A file of the project, the URL that fills it, and the components' ways to read it."""

    path: Path
    url: str
    readers: list[DataSource]


class Pulled(NamedTuple):
    rows: int
    outcome: Literal["new", "updated", "unchanged"]


def find_links(source: Source, report: Report) -> list[Link]:
    """Return the links of the game file and its includes. The rest of the game may be wrong."""
    files = ProjectFiles([source.folder], report)
    is_yaml = source.kind == "file" and source.path.suffix.lower() in _DATA_SUFFIXES
    data = read_file(files, source.path, report) if is_yaml else None
    components = _components(source, data, files, report) if is_game_file(data) else []
    game_files = set(files.stats)
    links: dict[Path, Link] = {}
    for reader in _readers(components, source.folder, report):
        with report.catching():
            path = _target(reader, files, source.folder, game_files)
            url = export_url(str(reader.url), path.suffix, reader.sheet, reader.at("url"))
            link = links.setdefault(path, Link(path, url, []))
            if link.url != url:
                message = f"two URLs would be saved as {quoted(reader.file)}"
                raise InputError(message, reader.at("url"), "give each a file of its own")
            link.readers.append(reader)
    if not links and not report.errors:
        report.error(
            f"{source} links to no table",
            None,
            'in a game file, give a component "data: {file: cards.csv, url: https://...}"',
        )
    elif links:
        source.refuse_if_installed()
    return list(links.values())


def _components(source: Source, data: object, files: ProjectFiles, report: Report) -> list[object]:
    document = gather(source, data, files, report, files_used=lambda _: ())
    components = document.data.get("components")
    whole = components.values() if isinstance(components, dict) else ()
    return [*whole, *itertools.chain(*document.overrides.values())]


def _readers(components: list[object], folder: Path, report: Report) -> Iterator[DataSource]:
    for component in components:
        data = component.get("data") if isinstance(component, dict) else None
        if not (span := span_of(data)) or not Path(span.file).resolve().is_relative_to(folder):
            continue  # The tables of a game that this one extends are that game's to pull.
        if isinstance(data, str) and "://" in data:
            remedy = 'write "data: {file: cards.csv, url: https://...}"'
            report.error("a linked table needs a file to be saved as", span, remedy)
        reader = validate(DataSource, data, report) if isinstance(data, dict) else None
        if reader and reader.url:
            yield reader


def _target(reader: DataSource, files: ProjectFiles, folder: Path, game_files: set[Path]) -> Path:
    """Return where the table is saved: in the game's folder, and only ever over a table."""
    span, name = reader.at("file"), reader.file.replace("\\", "/")
    beside = Path(span.file).resolve().parent if span else folder
    path = Path(os.path.realpath(beside / name.replace("\0", "")))
    with contextlib.suppress(InputError):
        if (existing := files.find_nearby(reader.file, span)).is_relative_to(folder):
            path = existing
    if not path.is_relative_to(folder) or PureWindowsPath(name).anchor or ":" in name:
        problem = "lies outside the game's folder"
    elif any(part.startswith(".") for part in path.relative_to(folder).parts):
        problem = "is a hidden file"
    elif path in game_files:
        problem = "is part of the game file"
    elif path.suffix.lower() not in _PULLED_SUFFIXES:
        problem = f"does not end with {listed(_PULLED_SUFFIXES, 'or')}"
    else:
        return path
    raise InputError(
        f"a table cannot be saved as {quoted(reader.file)}, which {problem}",
        span,
        "choose a name such as cards.csv",
    )


def pull(link: Link) -> Pulled:
    """Replace the file by what its URL holds, but only if that is a whole table."""
    first = link.readers[0]
    try:
        fetched = download(link.url, first.at("url"), most_bytes=LARGEST_TEXT_BYTES)
    except DownloadError as error:
        if is_google_sheet(link.url) and error.status in (401, 403):
            raise _refusal(link, "the sheet is not shared", _SHARE) from None
        if is_google_sheet(link.url) and error.status in (400, 404, 410):
            remedy = "copy the URL again while the tab is open"
            raise _refusal(link, "there is no such sheet or tab", remedy) from None
        raise _refusal(link, error.reason, error.diagnostics[0].help) from None
    _check_kind(link, fetched)
    old = _last_copy(link.path)
    rows = sum(len(_checked_table(link, reader, fetched, old).rows) for reader in link.readers)
    if old == fetched.data:
        return Pulled(rows, "unchanged")
    edit_source(link.path, fetched.data)
    return Pulled(rows, "new" if old is None else "updated")


def _last_copy(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None


def _refusal(link: Link, reason: str, remedy: str) -> InputError:
    kept = "; the last copy is kept" if link.path.exists() else ""
    message = f"cannot pull {shown_path(link.path)}: {reason}{kept}"
    return InputError(message, link.readers[0].at("url"), remedy)


def _check_kind(link: Link, fetched: Download) -> None:
    is_html = fetched.content_type == "text/html" and fetched.data.lstrip().startswith(b"<")
    if is_web_page(fetched.data) or is_html:
        if is_google_sheet(link.url):
            raise _refusal(link, "a web page came back, so the sheet is not shared", _SHARE)
        remedy = "give the URL that downloads the file itself, and share it with anyone"
        raise _refusal(link, "a web page came back, not a table", remedy)
    suffix = link.path.suffix.lower()
    if fetched.content_type.endswith("json") and suffix not in _DATA_SUFFIXES:
        remedy = 'if that is the table and no error message, end "file" with .json'
        raise _refusal(link, "JSON came back", remedy)
    if is_workbook(fetched.data) and suffix not in WORKBOOK_SUFFIXES:
        raise _refusal(link, "a workbook came back", 'end "file" with .xlsx or .ods')


def _checked_table(
    link: Link, reader: DataSource, fetched: Download, old: bytes | None
) -> CardList:
    try:
        table = _parse(fetched.data, link, reader)
    except InputError as error:
        fault = error.diagnostics[0]
        reason = f"what came back cannot be read ({fault.message})"
        raise _refusal(link, reason, fault.help) from None
    is_one_line = not any(table.columns.values()) and len(table.rows) == 1
    if not table.rows or is_one_line:
        start = fetched.data[:200].decode("utf-8", "replace").strip()
        raise _refusal(link, f"what came back has no cards: {quoted(start)}", "check the URL")
    if not fetched.is_surely_whole and _ends_abruptly(fetched.data, link, table):
        raise _refusal(link, "the download seems to be cut off in its last row", "try again")
    try:
        before = _parse(old, link, reader).columns if old else {}
    except InputError:
        before = {}
    if before and before.keys().isdisjoint(table.columns):
        raise _refusal(
            link,
            f"what came back has none of its columns, but {listed(map(quoted, table.columns))}",
            "check the URL; if the table has changed that much, delete the file and pull again",
        )
    return table


def _parse(data: bytes, link: Link, reader: DataSource) -> CardList:
    """What is odd about the cards is for `check` and `build` to say."""
    return parse_table(data, shown_path(link.path), Report(), reader.options)


def _ends_abruptly(data: bytes, link: Link, table: CardList) -> bool:
    """Return whether a text table's last row lacks its line end, and a cell or a closing quote."""
    is_structured = link.path.suffix.lower() in WORKBOOK_SUFFIXES + _DATA_SUFFIXES
    if is_structured or data.rstrip(b"\0").endswith((b"\n", b"\r")):
        return False
    last = span_of(table.rows[-1], list(table.columns)[-1])
    is_short = last is not None and not last.length and last.source_line[-1:] not in ",;\t|"
    return is_short or data.count(b'"') % 2 == 1
