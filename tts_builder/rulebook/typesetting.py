"""Running Typst on our own templates, in a fresh folder that holds only what they need."""

import importlib.util
import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from tts_builder.diagnostics import InputError
from tts_builder.geometry.boxes import Size

_RIGHT_TO_LEFT = ("ar", "dv", "fa", "he", "ks", "ps", "sd", "ug", "ur", "yi")


def require_typst() -> None:
    if not importlib.util.find_spec("typst"):
        raise InputError(
            "a rulebook needs Typst, which is not installed",
            None,
            "run `pip install typst`; on Windows for Arm, use a Python for x86-64",
        )


def typeset(template: str, data: object, files: Mapping[str, bytes]) -> bytes:
    """The templates import no package, so nothing is downloaded."""
    import typst

    source = Path(__file__).with_name(f"{template}.typ")
    own = {source.name: source.read_bytes(), f"{template}.json": json.dumps(data).encode()}
    with TemporaryDirectory(prefix="tts-builder-", ignore_cleanup_errors=True) as folder:
        for name, content in {**files, **own}.items():
            Path(folder, name).write_bytes(content)
        fonts = typst.Fonts(False, False, [folder])
        compiler = typst.Compiler(str(Path(folder, source.name)), root=folder, font_paths=fonts)
        try:
            pdf = compiler.compile(timestamp=0)
        except typst.TypstError as error:
            remedy = "look for lists or quotations nested very deeply, or a damaged font"
            raise InputError(
                f"Typst cannot set the rulebook: {error.message}", None, remedy
            ) from None
    assert isinstance(pdf, bytes)
    return pdf


def page_count(pdf: bytes) -> int:
    found = re.search(rb"/Type\s*/Pages\s*/Count (\d+)", pdf)
    assert found
    return int(found[1])


def as_booklet(pdf: bytes, title: str, language: str, sheet_mm: Size) -> bytes:
    sides = list(_sides(page_count(pdf)))
    if language.partition("-")[0].lower() in _RIGHT_TO_LEFT:
        sides = [side[::-1] for side in sides]
    data = {"title": title, "sheet": sheet_mm, "sides": sides}
    return typeset("booklet", data, {"book.pdf": pdf})


def _sides(pages: int) -> Iterator[list[int | None]]:
    """Yield the left and the right page of each side, from the outermost sheet inwards."""
    total = pages + -pages % 4
    for low in range(1, total // 2 + 1):
        pair = (total + 1 - low, low) if low % 2 else (low, total + 1 - low)
        yield [number if number <= pages else None for number in pair]
