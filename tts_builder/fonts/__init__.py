"""Fonts: the built-in ones, a game's own, and the emoji that none of them has."""
