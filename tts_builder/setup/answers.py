"""What Global knows for the module `tts_builder`: items, words and zones."""

from collections.abc import Sequence

from tts_builder.loading.listing import fields_of
from tts_builder.model.game import Game
from tts_builder.model.game_file import GameFile
from tts_builder.resources import LUA_TEMPLATES
from tts_builder.saves.identity import key_tag
from tts_builder.saves.text import literal
from tts_builder.saves.urls import language_tag
from tts_builder.setup import lua_text


def answers_source(game: Game, shown: Sequence[Game], spec: GameFile) -> str:
    facts = {
        "components": {
            name: [{"id": i.id, "count": i.count, "fields": fields_of(i)} for i in component.items]
            for name, component in game.components.items()
        },
        "keysByTag": {key_tag(item.key): item.key for item in game.items() if item.imported_as},
        "fixtures": {
            name: {"memo": f"{kind}:{name}", "isPerSeat": bool(fixture.per) or None}
            for kind, named in (("text", spec.texts), ("zone", spec.zones))
            for name, fixture in named.items()
        },
        "languages": [_language(game, one, is_tagged=len(shown) > 1) for one in shown],
    }
    library = (LUA_TEMPLATES / "answers.lua").read_text("utf-8")
    return f"local Facts = {lua_text.literal(facts)}\n{library}"


def _language(source: Game, game: Game, *, is_tagged: bool) -> dict[str, object]:
    fields = {}
    for original, item in zip(source.items(), game.items(), strict=True):
        texts = ((key, literal(text)) for key, text in item.fields.items() if isinstance(text, str))
        fields[item.key] = {key: text for key, text in texts if text != original.fields.get(key)}
    return {
        "tag": language_tag(game.language) if is_tagged else "",
        # Not made literal: {count} is for the script's values.
        "words": {key: game.words.get(key) or text for key, text in source.words.items()},
        "fields": {key: own for key, own in fields.items() if own},
    }
