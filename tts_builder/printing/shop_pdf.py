"""A deck for a print shop: one side of one card a page, with bleed and nothing else."""

import time
import zlib
from collections.abc import Mapping
from pathlib import Path

from tts_builder.diagnostics import InputError, Report, listed
from tts_builder.geometry.matrices import chain, shift, turning
from tts_builder.geometry.shapes import Shape, box_of, regular_shape
from tts_builder.layout.composer import Compose
from tts_builder.loading.project import Project
from tts_builder.model.game import Item
from tts_builder.printing.cmyk import Separator
from tts_builder.printing.cutouts import Panel
from tts_builder.printing.document import Printed, pdf_file, refuse_too_many
from tts_builder.printing.faces import FaceForms
from tts_builder.printing.options import PrintOptions, ShopOptions
from tts_builder.printing.pdf.file import ContentStream, PdfFile, text_string
from tts_builder.printing.pdf.nodes import NodeWriter
from tts_builder.printing.selection import printable_cards
from tts_builder.printing.shop_pictures import (
    ShopPicture,
    back_of,
    front_of,
    warn_of_coarse_art,
    warn_of_sizes,
)
from tts_builder.work import Progress

_DPI = 300


def print_for_shop(
    project: Project,
    copies: Mapping[str, int],
    out: Path,
    options: PrintOptions,
    order: ShopOptions,
    progress: Progress,
    compose: Compose,
) -> Printed:
    shop, report = order.shop, project.report
    cards = printable_cards(project.game, copies)
    if not cards:
        remedy = "`export` writes images of other pieces"
        raise InputError("a shop's PDF holds only cards, and none is chosen", None, remedy)
    printed = {card.key: copies[card.key] for card in cards}
    refuse_too_many(printed)
    warn_of_sizes(cards, shop, report)
    _warn_of_mixed_sizes(cards, project)
    if project.game.credits:
        report.note(
            "the licences of the game's emoji or icons ask for credits, which no card bears",
            None,
            "print them in your rules, as `tts-builder rulebook` does",
        )
    bleed = shop.bleed_mm if options.bleed_mm is None else options.bleed_mm
    separator = Separator(order.profile, order.ink_limit) if order.profile else None
    opened = pdf_file(project, out, options.dpi, is_for_press=bool(separator))
    with opened as (writer, facts), progress("Printing", len(cards)) as advance:
        sides = _Sides(writer, compose, separator, bleed, report)
        for card in cards:
            front = front_of(card, card.faces[0], shop)
            pair = [sides.content(one) for one in (front, back_of(card, shop))]
            width, height = (side + 2 * bleed for side in front.size)
            for content in (pair[::-1] if shop.backs_first else pair) * printed[card.key]:
                writer.file.add_page(content, width, height, bleed)
            advance(1)
        if separator:
            facts.catalog += _output_intent(writer.file, separator)
            facts.info += _conformance(project)
    count = sum(printed.values())
    return Printed(printed, 2 * count, count)


class _Sides:
    def __init__(
        self,
        writer: NodeWriter,
        compose: Compose,
        separator: Separator | None,
        bleed: float,
        report: Report,
    ) -> None:
        self._writer, self._compose, self._separator = writer, compose, separator
        self._bleed, self._report = bleed, report
        self._forms = FaceForms(compose, writer)
        self._images: dict[tuple[str, Shape, int], int] = {}

    def content(self, picture: ShopPicture | None) -> ContentStream:
        content, bleed = ContentStream(), self._bleed
        if not picture:
            return content
        face, shape, quarters = picture
        nodes = self._compose(face).children
        warn_of_coarse_art(nodes, shape.width_mm / face.width_mm, _DPI, self._report)
        if self._separator:
            width, height = (side + 2 * bleed for side in picture.size)
            content.transform((width, 0, 0, -height, 0, height))
            content.place(self._flat(picture, self._separator))
        else:
            whole = regular_shape("rectangle", shape.width_mm, shape.height_mm, 0)
            content.transform(chain(turning(quarters, box_of(shape)), shift(bleed, bleed)))
            content.place(self._forms.form(Panel(face, whole), bleed))
        return content

    def _flat(self, picture: ShopPicture, separator: Separator) -> int:
        """PDF/X-1a has no transparency, and JPEG would add ink: so one lossless image a side."""
        writer = self._writer
        if (key := picture.key) not in self._images:
            inks = separator.separated(
                self._compose(picture.face),
                lambda one: picture.painted(one, writer.painter, self._bleed, writer.dpi or _DPI),
            )
            self._images[key] = writer.file.add(
                f"/Type/XObject/Subtype/Image/Width {inks.width}/Height {inks.height}"
                "/ColorSpace/DeviceCMYK/BitsPerComponent 8/Filter/FlateDecode",
                zlib.compress(inks.tobytes(), 3),
            )
        return self._images[key]


def _warn_of_mixed_sizes(cards: list[Item], project: Project) -> None:
    sizes = {tuple(sorted(card.shape.nominal_size)): card.component for card in cards}
    if len(sizes) > 1:
        named = (f"{width:g} x {height:g} mm in {name}" for (width, height), name in sizes.items())
        remedy = "a shop cuts one size at a time: write a file for each, with --only"
        project.report.warning(f"these cards differ in size: {listed(named)}", None, remedy)


def _output_intent(file: PdfFile, separator: Separator) -> str:
    registry = "" if separator.condition == "Custom" else "/RegistryName(http://www.color.org)"
    return (
        f"/OutputIntents[<</Type/OutputIntent/S/GTS_PDFX{registry}"
        f"/OutputConditionIdentifier({separator.condition})/Info{text_string(separator.description)}"
        f"/DestOutputProfile {file.add_compressed('/N 4', separator.icc)} 0 R>>]"
    )


def _conformance(project: Project) -> str:
    """The dates are those of the newest file of the game, so that it gives the same bytes again."""
    changed = max(
        (path.stat().st_mtime for path in project.files.stats if path.exists()), default=0
    )
    date = time.strftime("(D:%Y%m%d%H%M%SZ)", time.gmtime(changed))
    return f"/GTS_PDFXVersion(PDF/X-1a:2003)/Trapped/False/CreationDate{date}/ModDate{date}"
