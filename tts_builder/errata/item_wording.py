"""What is recorded of an item in one language: its fields, and hashes of its looks."""

from tts_builder.building.looks import Looks
from tts_builder.loading.listing import fields_of
from tts_builder.model.game import Face, Item
from tts_builder.model.values import TWIN, to_json
from tts_builder.saves.release_record import ItemWording, SideRecord


def wording(item: Item, looks: Looks) -> ItemWording:
    def side(face: Face) -> SideRecord:
        own = {
            key: to_json(value)
            for key, value in face.fields.items()
            if value != item.fields.get(key, "")
            and key not in ("id", "count", *face.running)
            and not key.endswith(TWIN)
        }
        return SideRecord(fields=own, face=looks.of_face(face))

    return ItemWording(
        # A field that an item lacks is left out, so that a new column changes only its own items.
        fields={key: value for key, value in fields_of(item).items() if value != ""},
        look=looks.of(item),
        face=looks.of_face(item.faces[0] if item.faces else None),
        back=looks.of_face(item.back),
        sides=list(map(side, item.sides)),
        tooltip=item.tooltip,
    )
