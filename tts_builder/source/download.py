"""Fetching one web address, whole and within limits. Only commands that are asked to do so."""

import contextlib
import functools
import ssl
import time
import zlib
from collections.abc import Callable, Iterator
from typing import NamedTuple

import httpx

from tts_builder.diagnostics import InputError, Span, quoted
from tts_builder.version import __version__

LARGEST_DOWNLOAD_BYTES = 100 * 2**20
SILENCE_SECONDS = 30.0
LONGEST_SECONDS = 600.0
_FRAMING = ("Content-Length", "Transfer-Encoding")
_CUT_OFF = ("it was cut off", "try again")
_AGAIN = "check the URL and your connection, and try again"

OnBytes = Callable[[int, int | None], None]  # Bytes so far, and in all if the server says.


class Download(NamedTuple):
    data: bytes
    url: str  # After any redirects.
    content_type: str  # Such as "text/csv"; empty if the server gave none.
    is_surely_whole: bool  # False if only the closing of the connection marked the end.


class DownloadError(InputError):
    """`reason` is a short phrase, and `status` the server's answer if it gave one."""

    def __init__(
        self, url: str, reason: str, span: Span | None, help: str, status: int | None = None
    ) -> None:
        super().__init__(f"cannot download {quoted(url)}: {reason}", span, help)
        self.reason, self.status = reason, status


class _RefusedError(Exception):
    """Carries a reason and a remedy."""


def download(
    url: str,
    span: Span | None = None,
    *,
    most_bytes: int = LARGEST_DOWNLOAD_BYTES,
    silence_seconds: float = SILENCE_SECONDS,
    progress: OnBytes | None = None,
) -> Download:
    """Return what `url` holds, or raise `DownloadError`. Safe to call from several threads."""
    status = None
    try:
        with _reply(url, silence_seconds) as reply:
            if not reply.is_success:
                raise _RefusedError(*_status_fault(status := reply.status_code))
            data = _unpacked(_body(reply, most_bytes, progress), reply.headers, most_bytes)
            content_type = reply.headers.get("Content-Type", "").partition(";")[0].strip().lower()
            is_surely_whole = any(key in reply.headers for key in _FRAMING)
            return Download(data, str(reply.url), content_type, is_surely_whole)
    except _RefusedError as error:
        reason, remedy = error.args
    except (httpx.HTTPError, httpx.InvalidURL, zlib.error, ValueError) as error:
        reason, remedy = _connection_fault(error, silence_seconds)
    raise DownloadError(url, reason, span, remedy, status)


def answers(url: str) -> bool:
    """Whether `url` still has a file, which is not fetched. A web page is a host's apology."""
    try:
        with _reply(url, SILENCE_SECONDS) as reply:
            return reply.is_success and "html" not in reply.headers.get("Content-Type", "")
    except (_RefusedError, httpx.HTTPError, httpx.InvalidURL, ValueError):
        return False


@contextlib.contextmanager
def _reply(url: str, silence_seconds: float) -> Iterator[httpx.Response]:
    headers = {"User-Agent": f"tts-builder/{__version__}", "Cache-Control": "no-cache"}
    headers["Accept-Encoding"] = "identity"
    with (
        httpx.Client(headers=headers, timeout=silence_seconds, verify=_tls()) as client,
        contextlib.closing(_final_reply(client, url)) as reply,
    ):
        yield reply


_tls = functools.cache(ssl.create_default_context)  # The system's certificates, and not httpx's.


def _final_reply(client: httpx.Client, url: str) -> httpx.Response:
    """Follow redirects here: httpx would read their bodies, however long, and go to plain http."""
    request = client.build_request("GET", url.strip())
    if request.url.scheme not in ("http", "https") or not request.url.host:
        raise _RefusedError("it is no http or https URL", "start it with https://")
    if request.url.userinfo:
        raise _RefusedError("it holds a user name", "use a URL that needs no signing in")
    for _ in range(client.max_redirects):
        if not (following := (reply := client.send(request, stream=True)).next_request):
            break
        reply.close()
        if following.url.scheme not in ("https", request.url.scheme):
            reason = f"it leads from {request.url.scheme} to {quoted(following.url.scheme)}"
            raise _RefusedError(reason, "give the file's own URL")
        request = following
    return reply


def _body(reply: httpx.Response, most_bytes: int, progress: OnBytes | None) -> bytes:
    total, data = int(reply.headers.get("Content-Length", 0)) or None, bytearray()
    deadline = time.monotonic() + LONGEST_SECONDS
    _check_size(total or 0, most_bytes)
    if reply.status_code == httpx.codes.PARTIAL_CONTENT:
        raise _RefusedError(*_CUT_OFF)
    try:
        for chunk in reply.iter_raw():
            data += chunk
            _check_size(len(data), most_bytes)
            if time.monotonic() > deadline:
                raise _RefusedError(f"it takes more than {LONGEST_SECONDS:g} seconds", _AGAIN)
            if progress:
                progress(len(data), total)
    except httpx.RemoteProtocolError:
        share = f"{len(data):,} of {total:,}" if total else f"{len(data):,}"
        raise _RefusedError(f"it was cut off after {share} bytes", "try again") from None
    return bytes(data)


def _unpacked(data: bytes, headers: httpx.Headers, most_bytes: int) -> bytes:
    """Some servers compress unasked. httpx would neither bound that nor miss its end."""
    if headers.get("Content-Encoding", "").lower() not in ("gzip", "x-gzip", "deflate"):
        return data
    unpacker = zlib.decompressobj(wbits=zlib.MAX_WBITS | 32)
    data = unpacker.decompress(data, most_bytes + 1)
    _check_size(len(data), most_bytes)
    if not unpacker.eof:
        raise _RefusedError(*_CUT_OFF)
    return data


def _check_size(size: int, most_bytes: int) -> None:
    if size > most_bytes:
        raise _RefusedError(
            f"it is larger than {most_bytes / 2**20:.3g} MB", "check that it is the right file"
        )


def _status_fault(status: int) -> tuple[str, str]:
    reason = f"the server answered {status} {httpx.codes.get_reason_phrase(status)}".strip()
    if status in (401, 403):
        return reason, "share the file so that anyone with the link can see it"
    if status < 400:
        return "it redirects without end, or to nowhere", "give the file's own URL"
    return reason, "try again later" if status >= 500 or status == 429 else "check the URL"


def _connection_fault(error: Exception, silence_seconds: float) -> tuple[str, str]:
    if isinstance(error, httpx.TimeoutException):
        return f"the server was silent for {silence_seconds:g} seconds", _AGAIN
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return "its certificate cannot be trusted", "check the URL, and your computer's date"
    if isinstance(error, httpx.RemoteProtocolError | httpx.ReadError | zlib.error):
        return _CUT_OFF
    if isinstance(error, ValueError | httpx.InvalidURL):
        return "it is not a valid URL", "copy it again from your browser"
    return f"there is no usable answer from the server ({error})", _AGAIN
