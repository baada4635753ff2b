"""From documents to a `Game`: includes, tables, defaults and the look of each piece."""

from tts_builder.loading.project import Edition, Project

__all__ = ["Edition", "Project"]
