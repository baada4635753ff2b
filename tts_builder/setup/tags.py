"""The tags by which the script knows objects, as references and GUIDs do not last."""

from typing import get_args

from tts_builder.model.game import Game
from tts_builder.model.game_file import SeatColor
from tts_builder.saves.identity import key_tag
from tts_builder.saves.stamp import BOX_TAG, LEFTOVERS_TAG, PIECE_TAG, PRELOAD_TAG, STAMP_TAG

TAGS = {
    "box": BOX_TAG,
    "preload": PRELOAD_TAG,
    "stamp": STAMP_TAG,
    "piece": PIECE_TAG,
    "leftovers": LEFTOVERS_TAG,
    "key": key_tag(""),
    "apart": "tts_builder_apart",  # A card on or under another, with which it must not merge.
    "secret": "tts_builder_secret",
    "seenBy": "tts_builder_seen_by_",  # With a seat's colour, as is "deal".
    # What a button has yet to do with a piece, should the game be saved meanwhile.
    "loose": "tts_builder_to_unlock",
    "turn": "tts_builder_to_turn",
    "deal": "tts_builder_to_deal_",
}


def tags_in_use(game: Game) -> list[str]:
    """Return the tags that the script may give to a piece of this game."""
    secrets = [place for place in game.all_places() if place.seen_by is not None]
    tags = [PIECE_TAG, LEFTOVERS_TAG, TAGS["apart"], *([TAGS["secret"]] if secrets else ())]
    named = [name for place in secrets for name in place.seen_by or ()]
    colors = [name for name in named if name in get_args(SeatColor)]
    if colors != named:  # An owner or a team may be any seat.
        colors += [seat.color for seat in game.table.seats]
    tags += [TAGS["seenBy"] + color for color in colors]
    if game.setup and game.setup.buttons:
        tags += [TAGS["loose"], TAGS["turn"]]
        tags += [TAGS["deal"] + seat.color for seat in game.table.seats]
    return list(dict.fromkeys(tags))
