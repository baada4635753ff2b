"""`mend`: giving an imported mod's assets today's URLs, and taking in what hosts lose."""

import json
import re
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from tts_builder.building.assemble import assemble
from tts_builder.building.options import BuildOptions
from tts_builder.diagnostics import InputError, Report, Span, counted, listed, quoted
from tts_builder.importing.finding import (
    AssetKind,
    Finder,
    FoundAsset,
    NotFoundError,
    asset_kind,
    file_name,
    tell_of_copies,
)
from tts_builder.importing.gathering import WORKERS
from tts_builder.importing.importer import MISSING_FILE
from tts_builder.importing.record import RECORD_FILE, ImportRecord, as_data, read_record, text_in
from tts_builder.importing.table_files import json_text
from tts_builder.loading.project import Project
from tts_builder.saves.hosts import host_problem, renewed, working_url
from tts_builder.saves.imported_mod import FORMAT_KEY, LANGUAGES_KEY, language_fields, with_files
from tts_builder.saves.reading import HOLDING_KEYS, SaveObject, itself_and_within
from tts_builder.saves.urls import local_path, split_languages, url_fields
from tts_builder.source.yaml_writer import one_line
from tts_builder.storage.atomic import json_bytes
from tts_builder.storage.ledger import Ledger
from tts_builder.storage.names import shown_path
from tts_builder.work import Progress

_SCRIPT_SUFFIXES = (".lua", ".ttslua", ".xml")
_TEXT_SUFFIXES = (".json", ".yaml", ".yml", *_SCRIPT_SUFFIXES)
_URL_IN_TEXT = re.compile(r"""https?://[^\s"'<>\\\]]+""")
_BACK_URL = re.compile(r"""\bback_url: ("(?:\\.|[^"\\\n])*"|'[^'\n]*'|[^\s,}]+)""")
_NOT_ON_A_HOST = re.compile(r"<|[^/\\]*$")  # From the game's own DLC, or from its Mods folder.


class Hosts(NamedTuple):
    """Whose files to take in, besides those of the hosts that are known to fail."""

    named: tuple[str, ...] = ()
    are_all: bool = False

    def has(self, url: str) -> bool:
        if self.are_all or local_path(url) or host_problem(working_url(url)):
            return True
        host = re.split(r"[/?#]", working_url(url).partition("://")[2].lower())[0]
        names = (urlsplit(f"//{name.rpartition('://')[2]}").netloc.lower() for name in self.named)
        return any(re.search(rf"(^|\.){re.escape(name)}(:\d+)?$", host) for name in names)


@dataclass
class AssetLink:
    kind: AssetKind
    url: str
    users: dict[str, None] = field(default_factory=dict)
    problem: str = ""


class Mended(NamedTuple):
    rewritten: int
    moved: int
    lost: list[AssetLink]
    files: list[Path]


def mend(
    project: Project, hosts: Hosts, finder: Finder, progress: Progress, *, is_dry: bool
) -> Mended:
    report, folder = project.report, project.source.folder.resolve()
    if not (base := project.definition.base):
        remedy = "a build writes all the assets of this game; for a save, `import` it first"
        raise InputError("this game is no imported mod, so it has no URLs to mend", None, remedy)
    save = assemble(project, BuildOptions()).with_urls(lambda _: "")
    report.stop_if_errors()
    if not base.paths[0].is_relative_to(folder):
        raise InputError("this save belongs to another game", base.span, "mend that game")
    found, lost = _fetched(_links(save), hosts, finder, progress)
    assets = {folder / name: asset.data for name, asset in found.values()}
    moved = {url: name for url, (name, _) in found.items()}
    rewritten, texts = 0, dict[Path, bytes]()
    for path in sorted(project.files.stats):
        if path.suffix.lower() in _TEXT_SUFFIXES and _is_source(path, folder):
            # Each byte is a letter in Latin-1, so a file keeps whatever encoding it has.
            old = path.read_bytes()
            text, count = renewed(old.decode("latin-1"))
            data = _with_moved(text.encode("latin-1"), path, path in base.paths, moved)
            rewritten += count
            if data != old:
                texts[path] = data
            if path.suffix.lower() in _SCRIPT_SUFFIXES:
                _warn_of_links_in_script(text, path, hosts, report)
    if (listing := text_in(folder / MISSING_FILE)) and texts:
        texts[folder / MISSING_FILE] = as_data(_still_missing(listing, moved))
    if record := read_record(folder) if texts else None:
        texts[folder / RECORD_FILE] = _mended_record(record, moved).as_bytes()
    tell_of_copies((one.copied_from for _, one in found.values() if one.copied_from), report)
    ledger = Ledger(folder, None, lambda path: path in texts or path.read_bytes() == assets[path])
    if not is_dry:
        ledger.write({**assets, **texts})
    return Mended(rewritten, len(moved), lost, [*assets, *texts])


def _is_source(path: Path, folder: Path) -> bool:
    """Release records tell what was, and a game that this one extends is not ours to change."""
    return path.is_relative_to(folder) and path.is_file() and path.parent != folder / "releases"


def _links(save: SaveObject) -> list[AssetLink]:
    links: dict[str, AssetLink] = {}
    for thing in itself_and_within(save):
        name = "the table" if thing is save else quoted(thing.get("Nickname") or thing.get("Name"))
        own = {key: value for key, value in thing.items() if key not in HOLDING_KEYS}
        for holder, key in url_fields(own):
            kind = asset_kind(holder, key)
            for url in split_languages(holder[key]).values():
                if kind and not _NOT_ON_A_HOST.match(url.strip()):
                    links.setdefault(working_url(url), AssetLink(kind, url)).users[name] = None
    return list(links.values())


def _fetched(
    links: list[AssetLink], hosts: Hosts, finder: Finder, progress: Progress
) -> tuple[dict[str, tuple[str, FoundAsset]], list[AssetLink]]:
    """Return a file's name and its asset for each URL that is to go, and the lost links."""

    def fetch(link: AssetLink) -> FoundAsset | None:
        try:
            if hosts.has(link.url) or (finder.may_download and _is_dead(link.url)):
                return finder.find(link.url, link.kind)
        except NotFoundError as reason:
            link.problem = str(reason)
        return None

    found = {}
    with progress("Finding assets", len(links)) as advance, ThreadPoolExecutor(WORKERS) as pool:
        for link, asset in zip(links, pool.map(fetch, links), strict=True):
            if asset:
                found[working_url(link.url)] = file_name(link.url, link.kind, asset.suffix), asset
            advance(1)
    return found, [link for link in links if link.problem]


def _is_dead(url: str) -> bool:
    from tts_builder.source.download import answers

    return not answers(working_url(url))


def _with_moved(data: bytes, path: Path, is_table: bool, moved: dict[str, str]) -> bytes:
    def file_for(url: str) -> str | None:
        return moved.get(working_url(url))

    def own_back(found: re.Match[str]) -> str:
        url = json.loads(found[1]) if found[1].startswith('"') else found[1].strip("'")
        return f"back: {one_line(name)}" if (name := file_for(url)) else found[0]

    if moved and path.suffix.lower() in (".yaml", ".yml"):
        text = _BACK_URL.sub(own_back, data.decode(errors="surrogateescape"))
        return text.encode(errors="surrogateescape")
    if not (moved and is_table and _put_files(parsed := json.loads(data, strict=False), file_for)):
        return data
    is_first_format = "ObjectStates" in parsed and FORMAT_KEY not in parsed
    return json_bytes(parsed, indent=1) if is_first_format else json_text(parsed).encode()


def _put_files(data: Any, file_for: Callable[[str], str | None]) -> bool:
    """Return whether any URL in `data` gave way to a file."""
    variants = (holder[key][LANGUAGES_KEY] for holder, key in language_fields(data))
    fields: Iterable[tuple[Any, str]] = [
        *((holder, key) for holder, key in url_fields(data) if asset_kind(holder, key)),
        *((one, code) for one in variants for code in one if isinstance(one[code], str)),
    ]
    is_changed = False
    for holder, key in fields:
        holder[key] = with_files(holder[key], file_for)
        is_changed |= not isinstance(holder[key], str)
    return is_changed


def _still_missing(listing: str, moved: dict[str, str]) -> str:
    lines = renewed(listing)[0].splitlines(keepends=True)
    return "".join(line for line in lines if working_url(line.partition(": ")[0]) not in moved)


def _mended_record(record: ImportRecord, moved: dict[str, str]) -> ImportRecord:
    """Mend the last import too, so that the next does not take this for the user's edits."""
    mended = ImportRecord(**json.loads(renewed(json.dumps(vars(record)))[0]))
    mended.moved |= moved
    for name, text in mended.texts.items():
        if name.endswith(".json"):
            mended.texts[name] = _with_moved(text.encode(), Path(name), True, moved).decode()
        elif name == MISSING_FILE:
            mended.texts[name] = _still_missing(text, moved)
    return mended


def _warn_of_links_in_script(text: str, path: Path, hosts: Hosts, report: Report) -> None:
    for number, line in enumerate(text.split("\n"), 1):
        for url in _URL_IN_TEXT.findall(line):
            if hosts._replace(are_all=False).has(url) and not line.lstrip().startswith("--"):
                report.warning(
                    f"a script names {url}, which a build cannot host",
                    Span(shown_path(path), number),
                    "upload the file to Steam Cloud, and write its new URL here",
                    cause="URL in a script",
                )


def described(link: AssetLink) -> str:
    return f"{link.url}: {link.problem} ({link.kind} of {listed(link.users, most=3)})"


def summary(mended: Mended, *, is_dry: bool) -> str:
    rewrote, moved = ("Would rewrite", "move") if is_dry else ("Rewrote", "moved")
    return (
        f"{rewrote} URLs in {counted(mended.rewritten, 'place')}, and {moved}"
        f" {counted(mended.moved, 'asset')} into the game."
    )
