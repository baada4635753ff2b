"""A game in other languages: finding, applying and checking the files under lang/."""

from tts_builder.translation.audit import check_languages
from tts_builder.translation.choosing import editions_for, languages_of

__all__ = ["check_languages", "editions_for", "languages_of"]
