"""Bytes to text, for files that do not say their encoding: tables, text pages and Lua."""

import codecs
import re

from tts_builder.diagnostics import InputError, Report, Span, quoted

CANDIDATES = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in range(1250, 1258)),
    *("cp932", "euc-jp", "gb18030", "big5", "cp949"),
    *("iso-8859-2", "koi8-r", "cp850", "cp866", "mac-roman"),
)
# Windows writes supersets under these names.
_SUPERSETS = {"shift_jis": "cp932", "gb2312": "gb18030", "gbk": "gb18030", "euc_kr": "cp949"}


def decode_text(
    data: bytes,
    file: str,
    report: Report,
    encoding: str | None = None,
    *,
    errors: str = "strict",
    remedy: str = "save it again as UTF-8",
) -> str:
    """Return `data` as text. A guess other than Unicode is announced, with a line to check."""
    guess = None if encoding else _detect(data)
    name = encoding or guess or "utf-8"
    try:
        text = data.decode(_codec(name, file), errors)
    except UnicodeDecodeError as error:
        wanted = f"in the encoding {name}" if encoding or guess else "plain text"
        span = Span(file, data.count(b"\n", 0, error.start) + 1)
        raise InputError(f"this file is not {wanted}, or it is cut short", span, remedy) from None
    if guess and not guess.startswith("utf") and (odd := re.search(r"[^\0-\x7f]+", text)):
        report.note(
            f"this file is not UTF-8; its encoding was guessed to be {name}",
            span_at(text, odd.start(), len(odd[0]), file),
            f"if these letters are wrong, {remedy}",
        )
    return text


def _detect(data: bytes) -> str | None:
    import chardet

    # Shown only the start of a long UTF-8 file, chardet takes it for ASCII or a code page.
    found = chardet.detect(
        data, max_bytes=len(data) or 1, include_encodings=CANDIDATES, compat_names=False
    )
    return found["encoding"] and found["encoding"].replace("cp125", "windows-125")


def _codec(encoding: str, file: str) -> str:
    try:
        name = codecs.lookup(encoding).name
        "".encode(name)  # Refuses codecs that are not for text, such as zlib.
        if "escape" in name or name in ("idna", "punycode", "utf-7"):
            raise LookupError(name)
    except (LookupError, ValueError):
        raise InputError(
            f"there is no encoding {quoted(encoding)}",
            getattr(encoding, "span", None) or Span(file),
            "usual ones are utf-8, utf-16, windows-1252, shift-jis and gb18030",
        ) from None
    return _SUPERSETS.get(name, name)


def span_at(text: str, position: int, length: int, file: str) -> Span:
    start = max(text.rfind("\n", 0, position), text.rfind("\r", 0, position)) + 1
    line = re.split("[\r\n]", text[start:], maxsplit=1)[0]
    return Span(file, text.count("\n", 0, position) + 1, position - start + 1, length, line)
