"""The address at which a shared Google Sheet can be had as a file."""

import re
from urllib.parse import parse_qsl, urlencode, urlsplit, urlunsplit

from tts_builder.diagnostics import InputError, Span

_SHEET_PATH = re.compile(
    r"(?:/a/[^/]+)?/spreadsheets(?:/u/\d+)?/d/(e/)?([\w-]+)"
    r"(?:/(?:edit|view|preview|htmlview|copy|pubhtml(?:/sheet)?)?)?"
)
_FORMATS = {".csv": "csv", ".txt": "csv", ".tsv": "tsv", ".xlsx": "xlsx", ".ods": "ods"}


def is_google_sheet(url: str) -> bool:
    return re.search(r"/spreadsheets(/u/\d+)?/d/", url) is not None


def export_url(url: str, suffix: str, sheet: str | None, span: Span | None) -> str:
    """Return the export link for a sheet's link from the browser. Any other stays as it is."""
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        return url
    found = _SHEET_PATH.fullmatch(parts.path)
    if not found:
        return url
    form = _FORMATS.get(suffix.lower())
    if not form or (sheet and form in ("csv", "tsv")):
        raise InputError(
            f"a Google Sheet cannot be saved as {suffix}{' by the name of a tab' if form else ''}",
            span,
            'end "file" with .csv and copy the URL while the tab is open,'
            ' or end it with .xlsx and name the tab under "sheet"',
        )
    given = dict(parse_qsl(parts.query)) | dict(parse_qsl(parts.fragment))
    kept = {key: given[key] for key in ("gid", "resourcekey") if key in given}
    if sheet:
        kept.pop("gid", None)
    path = f"e/{found[2]}/pub" if found[1] else f"{found[2]}/export"
    query = {"output" if found[1] else "format": form} | kept
    if found[1]:  # Published to the web.
        query |= {"single": "true"} if "gid" in kept else {}
    return urlunsplit((parts.scheme, parts.netloc, f"/spreadsheets/d/{path}", urlencode(query), ""))
