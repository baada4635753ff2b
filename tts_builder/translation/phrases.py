"""Every text of a game that can be translated, under the key that it has in a language file."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tts_builder.diagnostics import Span, quoted
from tts_builder.loading.definition import Definition
from tts_builder.loading.entries import Entry, field_type
from tts_builder.model.game import RULEBOOK_WORDS, Game
from tts_builder.model.values import to_value
from tts_builder.setup.words import default_words
from tts_builder.storage.names import digest
from tts_builder.translation.flow import has_words
from tts_builder.translation.notes_words import PREFIX, shipped_words
from tts_builder.translation.prose import Prose, shown_texts

Key = tuple[str, ...]
MIN_REPEATS = 4  # A value that so many items have, such as a card type, is asked for once.
FORM_SEPARATOR = " | "  # Between a keyword's spellings, where they must share a cell.


class Phrase(NamedTuple):
    key: Key
    source: str
    span: Span | None
    # False where another phrase usually covers it, or where no piece shows it now.
    is_wanted: bool = True
    is_template: bool = False
    same_as: Key | None = None  # Whose translation it takes if it has none of its own.

    @property
    def label(self) -> str:
        return label_of(self.key)

    @property
    def title(self) -> str:
        """What messages call it."""
        return quoted(self.source) if self.key[0] == "text" else self.label


def fingerprint(text: str) -> str:
    """Return a short hash that wrapping the text's lines anew does not change."""
    return digest(" ".join(text.split()).encode(errors="replace"))[:8]


def label_of(key: Key) -> str:
    """Return a key as one word, such as units/scout.name or words.cost."""
    match key:
        case ("components", component, "items", item, *path):
            return ".".join((f"{component}/{item}", *path))
        case ("text", source):
            return f"text.{fingerprint(source)}"
    return ".".join(key)


def phrases_of(definition: Definition, game: Game) -> dict[Key, Phrase]:
    prose = Prose()
    if game.table.surface:
        prose.of_layout(game.table.surface.layout)
    found = [*_general(definition, game)]
    for name in definition.entries:
        found += _of_component(definition, game, name, prose)
    found += (
        Phrase(("text", text), text, at, is_template=True) for text, at in prose.literals.items()
    )
    for page in definition.notebook:
        spec = definition.spec.pages[page.id]
        found.append(Phrase(("notebook", page.id, "title"), page.title, spec.at("title")))
        found.append(Phrase(("notebook", page.id, "text"), page.text, spec.at("text")))
    return {phrase.key: phrase._replace(source=phrase.source.strip()) for phrase in found}


def _general(definition: Definition, game: Game) -> Iterator[Phrase]:
    spec = definition.spec
    yield Phrase(("name",), spec.name, spec.at("name"))
    yield Phrase(("description",), spec.description, spec.at("description"), bool(spec.description))
    for key, keyword in spec.keywords.items():
        forms = FORM_SEPARATOR.join((key, *keyword.forms))
        yield Phrase(("keywords", key), forms, keyword.at())
    for name, icon in spec.icons.items():
        text = name if icon.text is None else icon.text
        yield Phrase(("icons", name), text, icon.at("text"), has_words(text))
    for key, text in shipped_words()["en"].items():
        yield Phrase(("words", PREFIX + key), text, None, is_wanted=False)
    for key, text in spec.words.items():
        yield Phrase(("words", key), text, spec.at("words", key), has_words(text))
    defaults = default_words(game) if game.has_master_box else {}
    for key, text in (defaults | (RULEBOOK_WORDS if game.rulebook else {})).items():
        if key not in spec.words:
            yield Phrase(("words", key), text, None, any(map(str.isalpha, text)))


def _is_the_name_again(entry: Entry, path: Key, text: str) -> bool:
    """The column that gives the names is a field under its own header too, such as "Title"."""
    span = entry.spans.get(path[0])
    is_same_cell = span is not None and span == entry.spans.get("name")
    return path != ("name",) and is_same_cell and text == entry.fields["name"]


def _of_component(definition: Definition, game: Game, name: str, prose: Prose) -> Iterator[Phrase]:
    spec, component = definition.spec.components[name], game.components.get(name)
    shown, entries = prose.of_component(spec, component), definition.entries[name]
    if component:
        is_own = bool(spec.title) or component.title != game.name
        yield Phrase(("components", name, "title"), component.title, spec.at("title"), is_own)
    # What defaults or `combine` give to several items is written once, and translated once.
    uses = Counter(span for entry in entries for span in set(entry.spans.values()))
    texts = [list(shown_texts(entry.fields, shown)) for entry in entries]
    repeats = Counter(text for own in texts for path, text in own if path != ("name",))
    for entry, own in zip(entries, texts, strict=True):
        key = ("components", name, "items", entry.id)
        for path, text in own:
            span = entry.spans.get(path[0]) or entry.span
            is_shared = (span is not None and uses[span] > 1) or repeats[text] >= MIN_REPEATS
            is_wanted = bool(entry.count) and (entry.has_own_name or path != ("name",))
            if _is_the_name_again(entry, path, text):
                yield Phrase((*key, *path), text, span, is_wanted=False, same_as=(*key, "name"))
                continue
            if is_shared and is_wanted:
                yield Phrase(("text", text.strip()), text, span)
            yield Phrase((*key, *path), text, span, is_wanted and not is_shared)
    for number, side in enumerate(spec.sides, 1):
        fields = {key: to_value(data, field_type(spec, key)) for key, data in side.items()}
        for path, text in shown_texts(fields, shown):
            key = ("components", name, "sides", str(number))
            yield Phrase((*key, *path), text, spec.at("sides", number - 1, path[0]))
