"""Remedies for a lone deck, which has no game file to put a font or a smaller size in."""

import re
from collections.abc import Callable

from tts_builder.diagnostics import Diagnostic
from tts_builder.source.locating import Source

_NEW = "`tts-builder new DIR --from "
# What a remedy for a game mentions, and what can be done without one.
_INSTEAD = {
    r"min_size|enlarge (?:the|its) box": "shorten it",
    r'under "fonts"': "replace the character, or write {name} for a name.png beside the cards",
    r'"icons"': "put a picture of that name beside the cards, or write \\{ for a brace",
    r'"supply: endless"': "lower it; if the column holds no copies, pass --count none",
    r'under "(?:styles|keywords|layouts|fields)"|\ba layout\b': "",
}


def for_a_lone_deck(source: Source, template: str | None) -> Callable[[Diagnostic], Diagnostic]:
    parts = (str(source), "--template", template) if template else (str(source),)
    typed = " ".join(f'"{part}"' if " " in part else part for part in parts)
    a_game = f"make a game with {_NEW}{typed}`"

    def reword(found: Diagnostic) -> Diagnostic:
        help = found.help.replace("the game's folder", "the cards' folder")
        help = help.replace(', or "encoding" under "data"', "")
        for mention, instead in _INSTEAD.items():
            if _NEW not in help and re.search(mention, help):
                in_a_game = f"{a_game}, and there {help}"
                help = f"{instead}; or {in_a_game}" if instead else in_a_game
        return found._replace(help=help)

    return reword
