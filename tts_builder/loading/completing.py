"""What can be added to a game only once all of it is loaded."""

from collections.abc import Callable
from dataclasses import replace

from tts_builder.loading.credits import credits_of
from tts_builder.loading.icon_book import IconBook
from tts_builder.loading.numbering import numbered
from tts_builder.model.game import Game, NotebookPage
from tts_builder.model.values import label_for
from tts_builder.source.files import ProjectFiles


def completed(game: Game, files: ProjectFiles, version: Callable[[], str]) -> Game:
    """Return the game with all its icons, its numbers and its credits."""
    if game.credits is not None:
        return game
    icons = IconBook(game.typography, files)
    game = replace(game, typography=game.typography.model_copy(update={"icons": icons}))
    credits, notebook = credits_of(game, icons, files), game.notebook
    if credits:
        page_id = "art_credits" if any(page.id == "credits" for page in notebook) else "credits"
        title = game.words.get(page_id, label_for(page_id))
        notebook += (NotebookPage(page_id, title, "\n\n".join(credits)),)
    return numbered(replace(game, credits=credits, notebook=notebook), version)
