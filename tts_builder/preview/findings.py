"""The preflight's findings, as the page marks them on pieces."""

from collections.abc import Iterable
from typing import Any

from tts_builder.checks.preflight.rules import Preflight
from tts_builder.preview.catalogue import CatalogueEntry
from tts_builder.preview.problems import described
from tts_builder.preview.view import Revision


def findings(revision: Revision, entries: Iterable[CatalogueEntry]) -> dict[str, list[Any]]:
    """Return the findings of each piece that has any, by its key."""
    preflight = Preflight(revision.project.editions[0])
    by_look: dict[object, list[dict[str, Any]]] = {}
    found: dict[str, list[Any]] = {}
    for entry in entries:
        for number, (_, face, shape) in enumerate(entry.sides):
            if not (face and entry.item):
                continue
            if (key := (face.look, shape)) not in by_look:
                own = preflight.findings(entry.item, face, revision.faces.with_sources(face))
                by_look[key] = [{"box": one.box, **described([one.warning])[0]} for one in own]
            for one in by_look[key]:
                found.setdefault(entry.key, []).append(one | {"side": number})
    return found
