"""From `--lang` to the editions that a command works with."""

from tts_builder.diagnostics import Report, counted, listed
from tts_builder.loading.definition import Definition
from tts_builder.loading.project import Edition, Project
from tts_builder.model.game import Game
from tts_builder.saves.urls import language_code
from tts_builder.source.files import ProjectFiles
from tts_builder.translation.applying import make_edition
from tts_builder.translation.audit import how_to_complete, is_whole, unknown_texts
from tts_builder.translation.catalog import Catalog, read_catalog
from tts_builder.translation.finding import choose, other_languages
from tts_builder.translation.phrases import Phrase, phrases_of

MAX_NAMED = 5
_LANGUAGES_OF_TTS = frozenset(
    ("arb", "bg", "cs", "da", "de", "el", "en", "es", "es-419", "fi", "fr", "hu", "it", "ja", "ko",
     "nb", "nl", "pl", "pt", "pt-br", "ro", "ru", "sv", "th", "tr", "uk", "vi", "zh-cn", "zh-tw")
)  # fmt: skip


def languages_of(project: Project) -> list[str]:
    """Return the game's languages, that of the source first."""
    source = project.original.language
    return [source, *other_languages(project.files, source)]


def editions_for(
    language: str, definition: Definition, original: Game, files: ProjectFiles, report: Report
) -> tuple[Edition, ...]:
    codes = [original.language, *other_languages(files, original.language)]
    codes = codes if language.lower() == "all" else [choose(language, codes)]
    phrases = phrases_of(definition, original) if codes != [original.language] else {}
    editions = []
    for code in codes:
        if code == original.language:
            editions.append(Edition(original, files))
            continue
        catalog = read_catalog(code, definition, phrases, files, report)
        if catalog.is_readable and is_whole(definition, original):
            _warn_briefly(catalog, definition, report)
        if len(codes) > 1 and language_code(code) not in _LANGUAGES_OF_TTS:
            message = f"TTS has no language setting for {code}, so no player will see it"
            report.warning(message, catalog.span, f"build it by itself, with --lang {code}")
        editions.append(make_edition(definition, original, catalog, files, report))
    return tuple(editions)


def _warn_briefly(catalog: Catalog, definition: Definition, report: Report) -> None:
    code, source = catalog.code, definition.spec.language
    if missing := catalog.missing():
        message = f"{code} lacks {counted(len(missing), 'text')}, shown in {source} instead: "
        report.warning(message + _some(missing), catalog.span, how_to_complete(code))
    if stale := catalog.stale():
        message = f"{code} has {counted(len(stale), 'stale text')}, whose source has changed: "
        report.warning(message + _some(stale), catalog.span, "`tts-builder check` shows each")
    for fault in unknown_texts(catalog, definition):
        report.add(fault._replace(severity="warning", cause=f"unknown in {code}"))


def _some(phrases: list[Phrase]) -> str:
    return listed((phrase.title for phrase in phrases), most=MAX_NAMED)
