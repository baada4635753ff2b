"""What a language file can say."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from tts_builder.diagnostics import span_of
from tts_builder.model.base import InvalidValueError, Spec
from tts_builder.model.game_file import PageSpec, Texts
from tts_builder.model.typography import FontFamily, TextStyle


def _by_id(data: Any) -> Any:
    if isinstance(data, list):
        remedy = 'write each id as a key, as in "scout: {name: ...}"'
        raise InvalidValueError("a language gives items by their ids, not as a list", remedy)
    return data


def _fields(data: Any) -> Any:
    if isinstance(data, str) and data.strip():
        remedy = "say which field it is, as in {name: ...}"
        raise InvalidValueError("an item's translation holds fields", remedy)
    return data or {}


class _Section(Spec):
    @classmethod
    def expand(cls, data: Any) -> Any:
        """Pass over keys that have not been filled in yet."""
        if data == "" and span_of(data):
            return {}
        return {k: v for k, v in data.items() if v != ""} if isinstance(data, dict) else data


class ComponentTranslation(_Section):
    title: str = Field("", description="What players call the component.")
    items: Annotated[
        dict[str, Annotated[dict[str, Any], BeforeValidator(_fields)]], BeforeValidator(_by_id)
    ] = Field({}, description="Fields by item id. Lists go in order, or by numbers from 1.")
    sides: list[Any] | dict[str, Any] = Field(
        {}, description="The fields of a die's sides: in order, or by numbers from 1."
    )


class LanguageFile(_Section):
    """One language of a game for tts-builder: lang/<code>.yaml."""

    name: str = Field("", description="The game's name.")
    description: str = Field("", description="The game's description.")
    about: PageSpec | None = Field(
        None, description="One more notebook page, such as on who made the translation."
    )
    words: dict[str, str] = Field({}, description="Fixed words of layouts and the panel, by key.")
    text: dict[str, str] = Field(
        {}, description="Translations by their source text, wherever that is the whole of a text."
    )
    keywords: dict[str, Texts] = Field(
        {}, description="For each keyword, its spellings in this language."
    )
    icons: dict[str, str] = Field({}, description="What tooltips say for each icon.")
    components: dict[str, ComponentTranslation] = Field({}, description="Components by name.")
    notebook: dict[str, PageSpec] = Field({}, description="The notebook's pages by id.")
    fonts: dict[str, FontFamily] = Field({}, description="Font families to add or to replace.")
    styles: dict[str, TextStyle] = Field({}, description="Keys to lay over the game's styles.")
    art: dict[str, str] = Field({}, description="Files to use in place of others, by their names.")
    sources: dict[str, str] = Field(
        {}, description="Written by `translate`: a hash of the source of each translated text."
    )
