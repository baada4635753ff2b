"""What nobody has confirmed about the game, and the model takes to be so.

The self-test measures each of these in the game. Its tests give the model the opposite.
"""

from dataclasses import dataclass, field

# What a seed decides either way unless `Facts.doubts` does: lua/world.lua draws them.
Doubts = dict[str, bool]


@dataclass(frozen=True, slots=True)
class Facts:
    # Sizes at scale 1, in TTS units.
    card_length: float = 3.06
    card_is_as_wide_as_its_cell: bool = True
    round_card_length: float = 3.06
    tile_length: float = 2.0
    die_edge: float = 0.66
    # Heights of the origin above what a thing rests on.
    card_rest: float = 0.014
    deck_rest_a_card: float = 0.00481
    bag_rest: float = -0.185
    tile_origin_is_at_its_bottom: bool = True
    table_top: float = 0.96

    mesh_is_mirrored: bool = True
    collider_has_parts: bool = True
    dice_have_our_values: bool = True
    first_card_is_top_when_face_down: bool = True
    like_cards_merge: bool = True
    opposed_card_joins_a_deck: bool = False
    veto_keeps_cards_apart: bool = True
    chips_stack: bool = True
    stack_keeps_marks: bool = True  # Its tags and its memo.
    decks_keep_marks: bool = True
    bags_keep_marks: bool = True
    empty_seat_holds_cards: bool = True
    hide_flag_holds_on_tiles: bool = True
    numbers_are_doubles: bool = True  # Or else a script's long numbers lose their last digits.
    unread_urls: tuple[str, ...] = ()  # Patterns of the URLs that the game cannot load.
    doubts: Doubts = field(default_factory=dict)
