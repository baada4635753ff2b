"""From a component's entries to its items: each with a shape, faces and a tooltip."""

import itertools
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from tts_builder.diagnostics import InputError, Report, quoted, suggest
from tts_builder.geometry.boxes import Size
from tts_builder.geometry.shapes import Shape
from tts_builder.loading.entries import Entry, default_name
from tts_builder.loading.faces import FaceMaker, Named
from tts_builder.loading.item_keys import ItemKeys
from tts_builder.loading.look_keys import Owner
from tts_builder.loading.seats import table_size
from tts_builder.loading.sides import SideChooser
from tts_builder.loading.sizing import Sizer
from tts_builder.model.colors import known_colors
from tts_builder.model.game import Component, Item
from tts_builder.model.game_file import ComponentSpec, GameFile
from tts_builder.model.kinds import KINDS
from tts_builder.model.values import Value, label_for

MAX_TABLE_WIDTHS = 2


class _Draft(NamedTuple):
    """An item whose shape is known. Its back waits for the sizes of all the others."""

    entry: Entry
    fields: dict[str, Value]
    owner: Owner
    face: Named | None
    shape: Shape


class ComponentMaker:
    def __init__(
        self, game: GameFile, name: str, faces: FaceMaker, imported: Collection[str], report: Report
    ) -> None:
        self.imported = imported  # The keys in the save beneath an imported game.
        self.game, self.name, self.faces, self.report = game, name, faces, report
        self.spec: ComponentSpec = game.components[name]
        is_only_one = len(game.components) == 1
        self.title = self.spec.title or (game.name if is_only_one else label_for(name))
        self.keys = ItemKeys(self.spec, game.words, faces.files)

    def make(self, entries: list[Entry]) -> Component:
        spec = self.spec
        rows = [dict.fromkeys(spec.fields, ""), *spec.sides, *(entry.fields for entry in entries)]
        self.faces = self.faces.for_items(rows)
        self.sizer = Sizer(self.game, spec, self.faces)
        self.pictures = SideChooser(self.game, self.name, self.title, self.faces, self.report)
        self.pictures.warn_of_unused_scans(entries)
        names = (*spec.fields, *itertools.chain(*(entry.fields for entry in entries)), "stand_in")
        blank: dict[str, Value] = dict.fromkeys(("name", *names), "")
        drafts = []
        for entry in entries:
            if entry.count and not self.report.is_over_budget:
                with self.report.catching():
                    drafts.append(self._draft(entry, {**blank, **entry.fields}))
        sizes = {shape.nominal_size: (shape.width_mm, shape.height_mm) for *_, shape in drafts}
        items = []
        for draft in drafts:
            if self.report.is_over_budget:
                break
            with self.report.catching(), known_colors(self.game.colors):
                items.append(self._item(draft, sizes))
        hidden = self.pictures.hidden(sizes.values()) if items else None
        if len(items) == len(drafts) > 0:
            faces = (face for item in items for face in item.faces)
            self.faces.svg_layouts.warn_of_unshown_pictures(faces, f"{spec.face} {spec.back}")
        if spec.states:
            items = self._with_states(items)
        return Component(
            self.name,
            self.title,
            spec.kind,
            spec.supply,
            tuple(items),
            hidden,
            spec.places,
            spec.at(),
            spec.hide_when_face_down,
            tuple(name for name, kind in spec.fields.items() if kind == "expression"),
        )

    def _with_states(self, items: list[Item]) -> list[Item]:
        field, span = self.spec.states, self.spec.at("states")
        if items and field != "all" and field not in items[0].fields:
            remedy = suggest(field, ["all", *items[0].fields])
            raise InputError(f"these items have no field {quoted(field)}", span, remedy)
        families: dict[str, list[Item]] = {}
        for item in items:
            families.setdefault(str(item.fields.get(field, field)), []).append(item)
        linked = {
            item.key: replace(item, states=tuple(one.key for one in family), count=family[0].count)
            for value, family in families.items()
            for item in family
            if value and len(family) > 1
        }
        if items and not linked:
            self.report.warning(
                "no piece has more than one state", span, "list an item for each state"
            )
        return [linked.get(item.key, item) for item in items]

    def _draft(self, entry: Entry, fields: dict[str, Value]) -> _Draft:
        key = f"{self.name}/{entry.id}"
        if not entry.has_own_name:
            seen = {"words": self.game.words, **fields, "id": entry.id}
            fields["name"] = default_name(self.spec, seen)
        owner = Owner(key, {**fields, "id": entry.id, "count": entry.count}, entry.spans)
        face = self.pictures.side("face", entry, owner)
        if self._imported_as(entry):
            # Where its image could not be had, a layout would draw over nothing.
            if fields.get("image") == "" and "face" not in entry.look and not self.pictures.scans:
                face = None
            shape = self.sizer.shape(entry, owner, face, None, "")
            return _Draft(entry, fields, owner, face, shape)
        if self.spec.kind == "die" and not self.spec.sides:
            remedy = 'list six under "sides", or use the kind stock for an ordinary die'
            raise InputError('a die needs "sides"', self.spec.at(), remedy)
        has_own_sides = self.spec.sides and all(side.get("face") for side in self.spec.sides)
        if not (face or has_own_sides) and KINDS[self.spec.kind].needs in ("face", "sides"):
            raise InputError(
                f"{quoted(key)} has no face",
                entry.span if self.spec.face else self.spec.at(),
                'add "face:" with the name of a layout or an image file',
                cause=f"{self.name} has no face",
            )
        shape = self.sizer.shape(entry, owner, face, self.keys.file(owner), self.keys.stock(owner))
        self._refuse_if_huge(shape, entry)
        return _Draft(entry, fields, owner, face, shape)

    def _refuse_if_huge(self, shape: Shape, entry: Entry) -> None:
        longest = max(shape.width_mm, shape.height_mm, shape.thickness_mm)
        table_width = table_size(self.game)[0]
        if longest > MAX_TABLE_WIDTHS * table_width:
            raise InputError(
                f'"{self.name}/{entry.id}" measures {longest:,.0f} mm, '
                f"and the table is only {table_width:,.0f} mm wide",
                self.spec.at("size"),
                'give it a "size" in mm, or with a unit such as px; or lower the table\'s "scale"',
                cause=f"{self.name} is huge",
            )

    def _imported_as(self, entry: Entry) -> str:
        keys = (f"{self.name}/{item_id}" for item_id in (entry.id, *entry.former_ids))
        return next((key for key in keys if key in self.imported), "") if self.imported else ""

    def _item(self, draft: _Draft, sizes: dict[Size, Size]) -> Item:
        spec, (entry, fields, owner, named, shape) = self.spec, draft
        size = (shape.width_mm, shape.height_mm)
        face, sides = None, self.pictures.die_sides(named, size, owner)
        if named and spec.kind == "model":
            face = self.faces.face(named, self.faces.image_size(named) or size, owner)
        elif named and not sides:
            face = self.pictures.fitting(named, size, owner)
        width, height = shape.nominal_size
        portrait = sizes.get((height, width)) if spec.kind == "card" and width > height else None
        imported_as = self._imported_as(entry)
        has_back = not imported_as or (face and self.pictures.side("back", entry, owner))
        return Item(
            component=self.name,
            id=entry.id,
            name=str(fields["name"]),
            count=entry.count,
            fields=fields,
            shape=shape,
            face=face,
            back=self.pictures.back(entry, owner, size, portrait) if has_back else None,
            sides=sides,
            side_values=tuple(str(s.fields.get("value", n)) for n, s in enumerate(sides, 1)),
            color=self.keys.color(owner),
            file=None if imported_as else self.keys.file(owner),
            stock=self.keys.stock(owner),
            tooltip=self.keys.tooltip(face, owner),
            tags=self.keys.tags(owner),
            former_ids=entry.former_ids,
            span=entry.span,
            spans=entry.spans,
            is_sideways=bool(portrait),
            imported_as=imported_as,
            scripts=self.keys.scripts(owner),
        )
