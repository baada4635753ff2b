"""`tts-builder box`."""

from pathlib import Path
from typing import Any

import click

from tts_builder.cli import common, paper_options
from tts_builder.diagnostics import Report, counted
from tts_builder.printing.options import BoxOptions

_USUAL = BoxOptions()
_SLEEVE_MM = (0.3, 3.0)  # What a sleeve adds to a card's thickness, and to its width and height.


@click.command()
@common.game_argument
@click.option("--out", type=common.FILE, required=True, metavar="F.pdf", help="The PDF to write.")
@paper_options.only_option
@paper_options.except_option
@paper_options.length_option("--thickness", "Of one card, without a sleeve.", _USUAL.card_mm)
@click.option("--sleeved", is_flag=True, help="Make room for sleeves.")
@paper_options.length_option("--slack", "Room added in each direction.", _USUAL.slack_mm)
@click.option("--front", default="", metavar="NAME", help="A layout or an image for the front.")
@click.option("--back", default="", metavar="NAME", help="A layout or an image for the back.")
@paper_options.paper_option
@paper_options.margin_option
@common.language_option
@common.source_options
@common.reporting
def command(game: str, out: Path, sleeved: bool, report: Report, **given: Any) -> None:
    """Make a tuck box for the cards of GAME, and print its path.

    \b
    Examples:
      tts-builder box reef --out box.pdf
      tts-builder box ruinous --only ego --sleeved --thickness 0.28 --out box.pdf
    """
    from tts_builder.printing.tuck_box import print_box
    from tts_builder.storage.names import shown_path

    paper_options.refuse_all_languages(given["language"])
    take = given.pop
    options = BoxOptions(
        card_mm=take("thickness") + _SLEEVE_MM[0] * sleeved,
        sleeve_mm=_SLEEVE_MM[1] * sleeved,
        slack_mm=take("slack"),
        paper_mm=take("paper"),
        margin_mm=take("margin"),
        **{name: take(name) for name in ("only", "excluded", "front", "back")},
    )
    box = print_box(common.load(game, report, **given), out, options)
    common.show(report)
    size = " x ".join(f"{side:.1f}" for side in box.inside)
    common.say(
        f"A box of {size} mm for {counted(box.cards, 'card')}, on {counted(box.sheets, 'sheet')}"
    )
    click.echo(shown_path(out.absolute()))
