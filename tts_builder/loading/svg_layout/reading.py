"""From an SVG file to a layout."""

from collections.abc import Container

from tts_builder.diagnostics import LocatedDict, Span, quoted
from tts_builder.fonts.matching import FontMatcher
from tts_builder.images.facts import image_facts
from tts_builder.images.svg_warnings import svg_warnings
from tts_builder.loading.svg_layout.columns import Columns
from tts_builder.loading.svg_layout.elements import SvgElements
from tts_builder.loading.svg_layout.layers import LayerCutter
from tts_builder.loading.svg_layout.page import page_of
from tts_builder.loading.svg_layout.tree import SvgTree
from tts_builder.model.colors import known_colors
from tts_builder.model.layouts import Layout, SvgRequest
from tts_builder.model.typography import Typography
from tts_builder.source.files import ProjectFiles
from tts_builder.storage.names import shown_path


def svg_elements(
    request: SvgRequest,
    columns: Columns,
    typography: Typography,
    icons: Container[str],
    files: ProjectFiles,
) -> SvgElements:
    path = files.find(request.file, request.span)
    page = page_of(image_facts(files, path, request.span), request.size, request.bleed)
    fonts = FontMatcher(typography, files, path.parent, Span(shown_path(path)))
    with known_colors(typography.colors):
        return SvgElements(SvgTree(files, path, request.span), page, request, columns, icons, fonts)


def svg_layout(
    elements: SvgElements, request: SvgRequest, typography: Typography, files: ProjectFiles
) -> Layout:
    path, page, report = elements.tree.path, elements.page, files.report
    report.add(*svg_warnings(files, path, is_layout=True))
    if page.bleed and request.bleed is None:
        report.note(
            f"took {quoted(request.file)} to include {page.bleed:.4g} mm of bleed, "
            "which is cut off in TTS",
            request.span,
            f'extend it in a layout with "bleed: {page.bleed:.4g}" to confirm that, '
            'or "bleed: 0" if it has none',
        )
    if page.is_cropped:
        report.warning(
            f"{quoted(request.file)} is cropped, as it has other proportions than "
            f"a piece of {page.size[0]:g} x {page.size[1]:g} mm",
            request.span,
            'change the size of its page, or extend it in a layout that gives its "bleed"',
        )
    with known_colors(typography.colors):
        layers = tuple(LayerCutter(elements, typography.styles).layers())
    layout = Layout.model_validate(LocatedDict({}, request.span))
    return layout.model_copy(update={"size": page.size, "layers": layers})
