"""The game as it is now, in the form of a release record."""

from collections.abc import Iterator, Sequence

from tts_builder.building.looks import Looks
from tts_builder.errata.facts import facts_of, setup_lines, short_hash, traits_of
from tts_builder.errata.item_wording import wording
from tts_builder.geometry.shapes import Shape
from tts_builder.loading.project import Project
from tts_builder.loading.released_ids import art_of, pictures_of, stop_if_in_doubt
from tts_builder.saves.pins import Pins
from tts_builder.saves.release_record import RECORD_FORMAT, ItemRecord, ItemWording, Record

UNRELEASED = "now"


def _outline_of(shape: Shape) -> str:
    corners = ((100 * x / shape.width_mm, 100 * y / shape.height_mm) for x, y in shape.points)
    return ",".join(f"{x + 0.0:.1f} {y + 0.0:.1f}".replace("-", "") for x, y in corners)


def _item_records(
    project: Project, looks: Looks, pins: Pins
) -> tuple[dict[str, ItemRecord], dict[str, str]]:
    """Return the items by their keys, and the outlines that they name."""
    entries = project.definition.entries
    rows = {f"{name}/{entry.id}": entry for name in entries for entry in entries[name]}
    shapes = {item.shape for item in looks.edition.game.items() if item.faces}
    outlines = {shape: _outline_of(shape) for shape in shapes}
    items = {}
    for item in looks.edition.game.items():
        slot = pins.slots.get(item.key)
        items[item.key] = ItemRecord(
            **vars(wording(item, looks)),
            count=item.count,
            guids=list(pins.guids.get(item.key, ())),
            sheet=slot and slot.sheet,
            slot=slot and slot.cell,
            was=list(item.former_ids),
            pictures=pictures_of(rows[item.key]),
            art=art_of(rows[item.key], looks.edition.files),
            traits=traits_of(item, looks),
            outline=short_hash(outlines[item.shape])[:6] if item.faces else "",
        )
    return items, {short_hash(text)[:6]: text for text in sorted(outlines.values())}


def snapshot(project: Project, looks: Sequence[Looks], pins: Pins | None = None) -> Record:
    """Return a record with no version yet. The first of `looks` gives its own language."""
    stop_if_in_doubt(project.report)
    pins, game = pins or Pins(), looks[0].edition.game
    items, outlines = _item_records(project, looks[0], pins)
    facts = {game.language: (own := facts_of(project, looks[0]))}
    for other in looks[1:]:
        translated = facts_of(project, other).items()
        facts[other.edition.game.language] = {k: v for k, v in translated if v != own.get(k)}
    facts[game.language] = {key: text for key, text in own.items() if text}
    record = Record(
        format=RECORD_FORMAT,
        name=game.name,
        version=UNRELEASED,
        number=0,
        language=game.language,
        sheets=dict(pins.grids),
        items=items,
        translations={
            other.edition.game.language: dict(_translated(other, items)) for other in looks[1:]
        },
        setup=setup_lines(project),
        notebook={
            one.language: {page.id: short_hash(page.text) for page in one.notebook}
            for one in (own.edition.game for own in looks)
        },
        assets=[],
        facts=facts,
        outlines=outlines,
    )
    project.report.stop_if_errors()
    return record


def _translated(looks: Looks, source: dict[str, ItemRecord]) -> Iterator[tuple[str, ItemWording]]:
    for item in looks.edition.game.items():
        own, base = wording(item, looks), source[item.key]
        fields = {key: value for key, value in own.fields.items() if base.fields.get(key) != value}
        if fields or (own.look, own.tooltip) != (base.look, base.tooltip):
            yield item.key, own.model_copy(update={"fields": fields})
