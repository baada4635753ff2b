"""Ids that were made from names, where a face would print them as if they were the designer's."""

import re

from tts_builder.diagnostics import Diagnostic, Report, quoted
from tts_builder.diagnostics.faults import Severity
from tts_builder.loading.definition import Definition
from tts_builder.model.game import Game
from tts_builder.model.layouts import text_templates

_PRINTED_ID = re.compile(r"\{\{-?\s*id\s*(?:\||-?\}\})")


def tell_of_made_up_ids(definition: Definition, game: Game, report: Report) -> None:
    prints_id: dict[int, bool] = {}
    for name, component in game.components.items():
        entries = definition.entries[name]
        made_up = {entry.id for entry in entries if not entry.has_own_id}
        is_slip = len(made_up) < len(entries)  # The others have theirs.
        for item in (item for item in component.items if item.id in made_up):
            for layout in (face.layout for face in item.faces):
                if id(layout) not in prints_id:
                    prints_id[id(layout)] = any(map(_PRINTED_ID.search, text_templates(layout)))
                if prints_id[id(layout)]:
                    message = (
                        f"this item has no id, so its face shows {quoted(item.id)}, a made-up one"
                    )
                    remedy = 'give it an id, or print a field of your own, such as "number"'
                    severity: Severity = "warning" if is_slip else "note"
                    report.add(Diagnostic(severity, message, item.span, remedy, f"{name} id"))
