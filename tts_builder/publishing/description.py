"""The text of a Workshop item, in Steam's BBCode."""

from collections.abc import Iterator

from tts_builder.diagnostics import listed
from tts_builder.loading.project import Project
from tts_builder.model.game import Game
from tts_builder.saves.release_record import read_releases
from tts_builder.saves.text import workshop_literal
from tts_builder.setup.words import counts_text, default_words
from tts_builder.translation.notes_words import NotesWords

MAX_BYTES = 7_999  # Steam keeps 8,000, with the closing zero.
MAX_COMPONENTS = 40


def _is_english(game: Game) -> bool:
    """Other languages get the game's own words and signs in place of our sentences."""
    return game.language.partition("-")[0].lower() == "en"


def player_counts(game: Game) -> str:
    counts = game.players
    if not _is_english(game):
        label = game.words.get("panel_players") or NotesWords(game.language, game.words)("players")
        return f"{label}: {counts_text(counts)}"
    if len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1:
        return f"{counts[0]} to {counts[-1]} players"
    return "1 player" if counts == (1,) else f"{listed(counts, 'or')} players"


def workshop_description(project: Project) -> str:
    """Return what the game is, what is in the box, and as much of its notebook as fits."""
    game = project.game
    about = [workshop_literal(game.description.strip())] if game.description.strip() else []
    sections = [f"[h1]{workshop_literal(game.name)}[/h1]", *about, _list(_facts(project))]
    if game.has_master_box:
        sections.append(_setup(game))
    if any(game.items()):
        heading = "[h2]In the box[/h2]" if _is_english(game) else "[hr][/hr]"
        sections.append(f"{heading}\n{_list(_contents(game))}")
    for page in game.notebook:
        section = f"[h2]{workshop_literal(page.title)}[/h2]\n{workshop_literal(page.text)}"
        if page.text and len(_joined([*sections, section]).encode(errors="replace")) <= MAX_BYTES:
            sections.append(section)
    text = _joined(sections)
    if len(text.encode(errors="replace")) > MAX_BYTES:
        project.report.warning(
            f"the description is longer than the {MAX_BYTES + 1:,} bytes that the Workshop takes",
            project.definition.spec.at("description"),
            "shorten it, and move the rest to the notebook",
        )
    return text


def _joined(sections: list[str]) -> str:
    return "\n\n".join(filter(None, sections)) + "\n"


def _list(entries: Iterator[str]) -> str:
    return "\n".join(["[list]", *(f"[*]{workshop_literal(entry)}" for entry in entries), "[/list]"])


def _facts(project: Project) -> Iterator[str]:
    game = project.game
    yield player_counts(game)
    is_english = _is_english(game)
    if releases := read_releases(project.source, project.files):
        yield f"{'Version ' if is_english else 'v'}{releases[-1].version}"
    if len(project.editions) > 1:
        codes = [edition.game.language for edition in project.editions]
        sentence = f"Follows each player's language setting: {listed(codes)}"
        yield sentence if is_english else " / ".join(codes)
    if game.notebook and is_english:
        yield f"In the notebook: {listed(page.title for page in game.notebook)}"
    if any(item.fields.get("stand_in") for item in game.items()):
        sentence = "Some pieces have stand-in content"
        yield sentence if is_english else game.words.get("stand_in", sentence)


def _setup(game: Game) -> str:
    words, is_english = {**default_words(game), **game.words}, _is_english(game)
    button = workshop_literal(words["panel_set_up"])
    options = {
        words[f"option_{name}"]: [words[f"option_{name}_{value}"] for value in option.values]
        for name, option in (game.setup.options if game.setup else {}).items()
    }
    choices = _list(
        f"{name}: {listed(values, 'or') if is_english else ' / '.join(values)}"
        for name, values in options.items()
    )
    if not is_english:
        return f"[h2]{button}[/h2]\n{choices}" if options else ""
    text = f"[h2]Setup[/h2]\nScripted: take your seats, and the host presses [b]{button}[/b]."
    return f"{text} The options are:\n{choices}" if options else text


def _contents(game: Game) -> Iterator[str]:
    components = [component for component in game.components.values() if component.items]
    for component in components[:MAX_COMPONENTS]:
        count = f"{component.boxed_count:,}"
        endless = "unlimited" if _is_english(game) else "∞"
        yield f"{component.title}: {endless if component.supply == 'endless' else count}"
    if components[MAX_COMPONENTS:]:
        rest = f"{len(components) - MAX_COMPONENTS:,}"
        yield f"and {rest} more" if _is_english(game) else f"+ {rest}"
