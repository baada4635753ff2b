"""The layouts of one component that are SVG files, or build on one."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from tts_builder.diagnostics import InputError, Span, quoted
from tts_builder.geometry.boxes import Size
from tts_builder.loading.icon_book import IconBook, all_icons
from tts_builder.loading.numbering import RUNNING_NAMES
from tts_builder.loading.svg_layout.columns import Columns, columns_of
from tts_builder.loading.svg_layout.names import may_say_anything
from tts_builder.model.game import Face
from tts_builder.model.layers import GroupLayer
from tts_builder.model.layouts import (
    BoxFinder,
    Flattener,
    Layout,
    SvgRequest,
    builds_on_svg,
    is_svg_name,
    local_names,
    svg_request,
    walk,
)
from tts_builder.model.typography import Typography
from tts_builder.model.values import Value
from tts_builder.source.files import ProjectFiles
from tts_builder.storage.names import shown_path
from tts_builder.templating import words_in

_ALWAYS = ("id", "name", "count", "language", *sorted(RUNNING_NAMES))


class SvgLayouts:
    """The libraries that read one are loaded only if there is one."""

    def __init__(
        self,
        layouts: Mapping[str, Layout],
        typography: Typography,
        rows: Sequence[Mapping[str, Value]],
        files: ProjectFiles,
    ) -> None:
        """`rows` are the fields of the component's items."""
        self._layouts, self._typography, self._rows, self._files = layouts, typography, rows, files
        self._flattener = Flattener(layouts, files.report, self._read)
        self._is_ours: dict[str, bool] = {}
        self._failed: dict[tuple[str, Size | None], InputError] = {}

    def has(self, name: str, span: Span | None) -> bool:
        """An SVG that is named as a face is a layout only if something in it differs by item."""
        if name not in self._is_ours:
            if is_svg_name(name, self._layouts):
                self._is_ours[name] = self._differs_by_item(name, span)
            else:
                layout = self._layouts.get(name)
                self._is_ours[name] = bool(layout and builds_on_svg(layout, self._layouts))
        return self._is_ours[name]

    def size(self, name: str, span: Span | None) -> Size | None:
        """Return the size that the layout gives, or for which its SVG was drawn."""
        from tts_builder.images.facts import image_facts
        from tts_builder.loading.svg_layout.page import own_size

        if not (request := self._request(name, span)):
            return self.layout(name, span, None).size
        facts = image_facts(self._files, self._files.find(request.file, request.span), request.span)
        own = own_size(facts, request.bleed)
        return request.size or (own[0] if own else None)

    def file_of(self, name: str, span: Span | None) -> str | None:
        return request.file if (request := self._request(name, span)) else None

    def layout(self, name: str, span: Span | None, size: Size | None) -> Layout:
        if (name, size) not in self._failed:
            try:
                return self._flattener.layout(name, span, size=size)
            except InputError as error:
                self._failed[name, size] = error
        raise InputError.of(self._failed[name, size].diagnostics)

    def warn_of_unshown_pictures(self, faces: Iterable[Face], elsewhere: str) -> None:
        """`elsewhere` holds the component's own templates."""
        names = [name for name, ours in self._is_ours.items() if ours and name not in self._layouts]
        if not names:
            return
        from tts_builder.loading.svg_layout.elements import NAMING_HELP

        read = {*words_in(elsewhere)}.union(*{face.reads for face in faces})
        for column in (column for column in self._columns.files if column not in read):
            self._files.report.warning(
                f"the pictures in {quoted(column)} are not shown: "
                f"no shape of {quoted(names[0])} has that name",
                Span(shown_path(self._files.find(names[0]))),
                f"draw a rectangle, and {NAMING_HELP}",
            )

    def _request(self, name: str, span: Span | None) -> SvgRequest | None:
        return svg_request(name, self._layouts) if name in self._layouts else SvgRequest(name, span)

    @cached_property
    def _icons(self) -> IconBook:
        return all_icons(self._typography, self._files)

    @cached_property
    def _columns(self) -> Columns:
        # An SVG that is used as a part may show what `with` and `repeat` give it.
        layers = (layer for layout in self._layouts.values() for layer in walk(layout.layers))
        users = (
            layer
            for layer in layers
            if isinstance(layer, GroupLayer)
            and any(isinstance(one, GroupLayer) and one.use for one in walk([layer]))
        )
        given = sorted({name for layer in users for name in local_names(layer)})
        return columns_of(self._rows, (*_ALWAYS, *given), self._icons)

    def _differs_by_item(self, name: str, span: Span | None) -> bool:
        from tts_builder.images.facts import svg_document

        try:
            root = svg_document(self._files, self._files.find(name, span), span).root
        except InputError:
            return False  # Drawing it says what is wrong.
        columns = self._columns.seen_from(name)
        is_named = may_say_anything(root, columns.pictures)
        texts = (one for one in root.iter() if one.tag.endswith(("}text", "}flowRoot")))
        if not is_named and not any("{" in part for text in texts for part in text.itertext()):
            return False
        from tts_builder.loading.svg_layout.reading import svg_elements

        request = SvgRequest(name, span)
        return svg_elements(
            request, columns, self._typography, self._icons, self._files
        ).differ_by_item

    def _read(self, request: SvgRequest) -> tuple[Layout, BoxFinder]:
        from tts_builder.loading.svg_layout.reading import svg_elements, svg_layout

        columns = self._columns.seen_from(request.file)
        elements = svg_elements(request, columns, self._typography, self._icons, self._files)
        return svg_layout(elements, request, self._typography, self._files), elements.box_of
