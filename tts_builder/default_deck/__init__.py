"""Games that have no game file: a lone table, or a folder of card images."""

from tts_builder.default_deck.default_layout import default_layouts
from tts_builder.default_deck.folder import folder_game
from tts_builder.default_deck.roles import Roles, find_roles
from tts_builder.default_deck.table import table_game

__all__ = ["Roles", "default_layouts", "find_roles", "folder_game", "table_game"]
