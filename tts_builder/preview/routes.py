"""What the server answers. No address names a file: all come from a fixed list, or from memory."""

import json
import math
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from tts_builder.building.output import OutputFolder
from tts_builder.checks.preflight.rules import safe_zone
from tts_builder.diagnostics import InputError, Report
from tts_builder.diagnostics.faults import render
from tts_builder.geometry.boxes import Box
from tts_builder.model.units import LONGEST_MM
from tts_builder.preview.catalogue import printed
from tts_builder.preview.editing import EditRefusedError
from tts_builder.preview.faces import LARGE, SMALL
from tts_builder.preview.findings import findings
from tts_builder.preview.overlay import overlay
from tts_builder.preview.playtest import TableRequest
from tts_builder.preview.view import Revision
from tts_builder.preview.watcher import Watcher

LONGEST_WAIT_SECONDS = 20
_PAGE = Path(__file__).parent / "page"
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_PAGE_FILES = {f"/{path.name}": path for path in _PAGE.iterdir() if path.suffix in _TYPES}

Query = Mapping[str, str]


class Answer(NamedTuple):
    body: bytes
    content_type: str = "application/json"
    status: HTTPStatus = HTTPStatus.OK
    is_lasting: bool = False  # Its address changes when it does.


def refusal(status: HTTPStatus, reason: str) -> Answer:
    return Answer(f"{reason}\n".encode(errors="replace"), "text/plain; charset=utf-8", status)


_NOT_FOUND = refusal(HTTPStatus.NOT_FOUND, "The preview has no such thing.")


class BadQueryError(Exception):
    """The text says which part of the address is wrong."""


def answer(watcher: Watcher, path: str, query: Query) -> Answer:
    if file := _PAGE_FILES.get("/index.html" if path == "/" else path):
        return Answer(file.read_bytes(), f"{_TYPES[file.suffix]}; charset=utf-8")
    if path.startswith("/picture/"):
        return _picture(watcher, path.removeprefix("/picture/"), query)
    if path.startswith("/sprite/"):
        sprite = watcher.playtests.sprite(
            path.removeprefix("/sprite/"), _number(query, "scale", 1, 4096)
        )
        return Answer(*sprite, is_lasting=True) if sprite else _NOT_FOUND
    language = query.get("lang", "")
    if path == "/status":
        since = int(_number(query, "since", 0, 2**53))
        return _json(watcher.status(language, since, LONGEST_WAIT_SECONDS))
    if not (revision := watcher.revision(language)):
        return _NOT_FOUND
    if path == "/catalogue":
        return Answer(revision.catalogue)
    if path == "/rulebook.pdf" and revision.project.game.rulebook:
        return _rulebook(watcher, revision)
    if path == "/overlay":
        return _overlay(watcher, revision, query)
    if path == "/findings":
        wanted = (one for one in revision.entries.values() if query.get("piece") in (None, one.key))
        return _json(findings(revision, wanted))
    if path == "/printed":
        return _json(printed(revision.entries.values(), revision.faces))
    return _NOT_FOUND


def obey(watcher: Watcher, path: str, body: dict[str, Any]) -> Answer:
    """Answer a request that changes something."""
    if path == "/table":
        return _table(watcher, body)
    editor, file = watcher.editor, None
    try:
        if path == "/drag":
            change = Box(*(_number(body, name, -LONGEST_MM, LONGEST_MM) for name in Box._fields))
            file = editor.drag(str(body.get("grip")), change)
        elif path == "/undo":
            editor.undo()
        elif path == "/redo":
            editor.redo()
        else:
            return _NOT_FOUND
    except EditRefusedError as reason:
        return refusal(HTTPStatus.CONFLICT, str(reason))
    watcher.wake()
    return _json({"file": file, **editor.steps()})


def _json(data: object) -> Answer:
    return Answer(json.dumps(data).encode())


def _number(query: Mapping[str, Any], name: str, least: int, most: int) -> float:
    try:
        number = float(query.get(name, 0))
    except (ValueError, TypeError, OverflowError):
        number = math.nan
    if not least <= number <= most:
        raise BadQueryError(f"The {name} must be a number from {least} to {most}.")
    return number


def _picture(watcher: Watcher, key: str, query: Query) -> Answer:
    if not (revision := watcher.revision_with(key)):
        return _NOT_FOUND
    detail, bleed = LARGE if "large" in query else SMALL, _number(query, "bleed", 0, 10_000)
    picture = revision.faces.picture(key, detail, bleed_mm=bleed)
    return Answer(picture, "image/jpeg", is_lasting=True)


def _overlay(watcher: Watcher, revision: Revision, query: Query) -> Answer:
    entry, number = revision.entries.get(query.get("piece", "")), int(_number(query, "side", 0, 5))
    if not entry or number >= len(entry.sides) or not (face := entry.sides[number].face):
        return _NOT_FOUND
    offer = partial(watcher.editor.offer, revision.project)
    shape = entry.sides[number].shape
    safe_mm = safe_zone(revision.project.game, shape)
    return _json(overlay(revision.faces.with_sources(face), shape, safe_mm, offer))


def _rulebook(watcher: Watcher, revision: Revision) -> Answer:
    from tts_builder.rulebook.job import rulebook_pdf  # Late, as few ask for it.

    order, project = watcher.order, replace(revision.project, report=Report())
    try:
        pdf = rulebook_pdf(project, order.options, OutputFolder(order.out))
    except InputError as error:
        return refusal(HTTPStatus.CONFLICT, render(error.diagnostics))
    return Answer(pdf, "application/pdf")


def _table(watcher: Watcher, data: dict[str, Any]) -> Answer:
    try:
        request = TableRequest.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        raise BadQueryError(f"{'.'.join(map(str, first['loc']))}: {first['msg']}.") from None
    revision = watcher.revision(request.lang)
    return _json(watcher.playtests.answer(revision.table, request)) if revision else _NOT_FOUND
