"""Fetching each URL of a save, as the players' games will."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tts_builder.building.output import OutputFolder, default_folder
from tts_builder.diagnostics import Diagnostic, InputError, Report, counted
from tts_builder.saves.cloud_record import cloud_sha1
from tts_builder.saves.hosts import working_url
from tts_builder.saves.reading import SaveLines, SaveObject, read_save
from tts_builder.saves.urls import asset_hash, local_path, url_fields, urls_in
from tts_builder.source.download import DownloadError, download
from tts_builder.source.files import LARGEST_FILE_BYTES
from tts_builder.source.locating import Source
from tts_builder.storage.names import sha1_of, shown_path
from tts_builder.work import Progress

FETCHES_AT_ONCE = 4
_PAGE_STARTS = (b"<!doctype html", b"<html", b"<head")


def check_last_build(
    source: Source, out: Path | None, timeout_seconds: float, report: Report, progress: Progress
) -> str:
    path = OutputFolder(out or default_folder(source.id)).save_of(source.id)
    if not path.is_file():
        remedy = "build or publish it first, or name a save instead of the game"
        raise InputError(
            f"there is no build at {shown_path(path)} to fetch the URLs of", None, remedy
        )
    if local := sum(bool(local_path(url)) for url in urls_in(read_save(path))):
        report.warning(
            f"the last build has {counted(local, 'local file')}, which only the host can see",
            None,
            "host them with `tts-builder cloud` or `tts-builder publish`",
        )
    return check_online(Path(shown_path(path)), timeout_seconds, report, progress)


def check_online(path: Path, timeout_seconds: float, report: Report, progress: Progress) -> str:
    """Add to `report` each URL that does not give its asset, and return what was fetched."""
    urls, lines = _hosted_urls(read_save(path)), SaveLines(path)
    with progress("Fetching", len(urls)) as advance:

        def fetch(url: str) -> Diagnostic | None:
            fault = _fault_of(url, timeout_seconds)
            advance(1)
            return fault

        pool = ThreadPoolExecutor(FETCHES_AT_ONCE)
        try:
            for url, fault in zip(urls, pool.map(fetch, urls), strict=True):
                if fault:
                    report.add(fault._replace(span=lines.of_url(url)))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
    return _summary(urls)


def _hosted_urls(save: SaveObject) -> list[str]:
    """A tablet's page is no asset, and "<Game>name" belongs to paid content."""
    pages = {holder[key] for holder, key in url_fields(save) if key == "PageURL"}
    urls = (url for url in urls_in(save) if url.strip() and url not in pages)
    return [url for url in urls if not local_path(url) and not url.startswith("<")]


def _expected_hash(url: str) -> str | None:
    return cloud_sha1(working_url(url)) or asset_hash(url)


def _fault_of(url: str, timeout_seconds: float) -> Diagnostic | None:
    expected = _expected_hash(url)
    try:
        data = download(
            working_url(url), most_bytes=LARGEST_FILE_BYTES, silence_seconds=timeout_seconds
        ).data
    except DownloadError as error:
        remedy = error.diagnostics[0].help
        if expected and error.status in (404, 410):
            remedy = "upload the file again; a new site can take some minutes to appear"
        return Diagnostic("error", f"{url} cannot be fetched: {error.reason}", None, remedy)
    if data[:200].lstrip(b"\xef\xbb\xbf \t\r\n").lower().startswith(_PAGE_STARTS):
        problem, remedy = "gives a web page, not the file", "use the file's direct URL"
    elif not data:
        problem, remedy = "gives an empty file", "upload it again"
    elif expected and not sha1_of(data).startswith(expected):
        problem = "gives other bytes than the asset"
        remedy = "upload it again, to a host that leaves images and line endings as they are"
    else:
        return None
    return Diagnostic("error", f"{url} {problem}", None, remedy)


def _summary(urls: Iterable[str]) -> str:
    hashes = [_expected_hash(url) for url in urls]
    if not hashes:
        return "There is no hosted file to fetch."
    summary = f"Fetched {counted(len(hashes), 'URL')}"
    if unknown := hashes.count(None):
        return f"{summary}; {unknown:,} of them carry no hash to compare the file with."
    return f"{summary}: each gives its asset, byte for byte."
