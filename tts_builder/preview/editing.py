"""Writing a dragged box into its layout's file, and taking that back."""

import os
import threading
from collections import OrderedDict
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from tts_builder.diagnostics import InputError, quoted
from tts_builder.geometry.boxes import Box, Size
from tts_builder.layout.display_list import LayerSource
from tts_builder.loading.project import Project
from tts_builder.model.base import InvalidValueError
from tts_builder.model.layer_values import parse_frame, parse_points
from tts_builder.preview.boxes import dragged
from tts_builder.preview.yaml_patch import Located, YamlTree, members, plain, within
from tts_builder.source.locating import Source
from tts_builder.source.signatures import signature
from tts_builder.source.yaml_reader import YamlText, yaml_text
from tts_builder.storage.ledger import edit_source
from tts_builder.storage.names import digest, shown_path
from tts_builder.templating import is_template

_MAX_GRIPS = 20_000
_MAX_STEPS = 200
_POINTS = ("polygon", "line")
_PLACING_KEYS = ("rect", "ellipse", *_POINTS, "path")
_FLOWS = ("row", "column")
_NO_LAYOUT = "It belongs to no layout of yours: it is a plain image, or part of the default design."


class EditRefusedError(Exception):
    """The text tells the designer why."""


class _File(NamedTuple):
    path: Path
    stats: list[int]
    data: bytes
    form: YamlText
    tree: YamlTree


class _Grip(NamedTuple):
    """A layer as the page was shown it."""

    file: _File
    layer: Located
    key: str
    box: Box
    parent: Size


class _Step(NamedTuple):
    grip: _Grip
    before: bytes
    after: bytes


class BoxEditor:
    """The page names no file and no line: only a grip that it was given, and how far that moved."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._lock = threading.Lock()
        self._files: dict[Path, _File] = {}
        self._grips: OrderedDict[str, _Grip] = OrderedDict()
        self._done: list[_Step] = []
        self._undone: list[_Step] = []

    def offer(self, project: Project, layer: LayerSource) -> dict[str, str]:
        """Return the layer's `grip`, or else why it is `fixed`."""
        with self._lock:
            try:
                grip = self._grip(project, layer)
            except EditRefusedError as refusal:
                return {"fixed": str(refusal)}
            name = digest(repr((grip.file.stats, layer)).encode(errors="replace"))
            self._grips[name] = grip
            self._grips.move_to_end(name)
            if len(self._grips) > _MAX_GRIPS:
                self._grips.popitem(last=False)
            return {"grip": name, "file": digest(grip.file.data)}

    def steps(self) -> dict[str, bool]:
        return {"canUndo": bool(self._done), "canRedo": bool(self._undone)}

    def drag(self, name: str, change: Box) -> str:
        """Write the box, changed from what the page was shown. Return the file's new digest."""
        with self._lock:
            if not (grip := self._grips.get(name)):
                raise EditRefusedError("The page was out of date. Try again.")
            if min(grip.box.width + change.width, grip.box.height + change.height) < -1e-6:
                raise EditRefusedError("A box cannot be smaller than nothing.")
            latest, base = self._since(grip)
            step = _Step(grip, latest, _rewritten(grip, base, change))
            _replace(grip.file.path, step.before, step.after)
            if step.after != step.before:
                self._done, self._undone = [*self._done[-_MAX_STEPS:], step], []
            return digest(step.after)

    def undo(self) -> None:
        with self._lock:
            if self._done:
                step = self._done[-1]
                _replace(step.grip.file.path, step.after, step.before)
                self._undone.append(self._done.pop())

    def redo(self) -> None:
        with self._lock:
            if self._undone:
                step = self._undone[-1]
                _replace(step.grip.file.path, step.before, step.after)
                self._done.append(self._undone.pop())

    def _since(self, grip: _Grip) -> tuple[bytes, bytes]:
        """Return what the file must hold, and what it held before this layer's latest drags.

        Drags run ahead of the page, and further still while one of them has caused an error.
        """
        steps = [step for step in self._done if step.grip.file.path == grip.file.path]
        latest = base = expected = _read(grip.file.path)
        is_past_others = False
        while expected != grip.file.data:
            is_own = bool(steps) and steps[-1].grip.layer.steps == grip.layer.steps
            if not steps or steps[-1].after != expected or (is_own and is_past_others):
                return grip.file.data, grip.file.data
            expected, is_past_others = steps.pop().before, not is_own
            base = expected if is_own else base
        return latest, base

    def _file(self, project: Project, name: str) -> _File:
        path, source = Path(name).resolve(), self._source
        if source.is_installed_copy:
            remedy = f"`tts-builder new my-{source.id} --from {source.id}` makes one of your own"
            raise EditRefusedError(f"This is {source}, which an upgrade would replace: {remedy}.")
        if path.suffix.lower() == ".svg":
            raise EditRefusedError(f"It is drawn in {path.name}: move it in your SVG editor.")
        if path.suffix.lower() not in (".yaml", ".yml", ".json"):
            raise EditRefusedError(_NO_LAYOUT)
        if not any(path.is_relative_to(folder.resolve()) for folder in source.folders):
            raise EditRefusedError(f"{shown_path(path)} lies outside this game's folder.")
        if not (stats := project.files.stats.get(path)):
            raise EditRefusedError("Mend the game's errors first.")
        if path not in self._files or self._files[path].stats != stats:
            data = _read(path)
            if signature(path) != stats:
                raise EditRefusedError(f"{path.name} has changed since this was drawn.")
            try:
                form = yaml_text(data, name)
                self._files[path] = _File(path, stats, data, form, YamlTree(form.text))
            except (InputError, yaml.YAMLError):
                raise EditRefusedError(_NO_LAYOUT) from None
        return self._files[path]

    def _grip(self, project: Project, source: LayerSource) -> _Grip:
        assert source.span
        file = self._file(project, source.span.file)
        layer = file.tree.mapping_at(source.span.line, source.span.column)
        if layer and (anchor := file.tree.anchor_of(layer.node)):
            raise EditRefusedError(_shared("This layer", anchor))
        if not layer or _list_holding(layer) not in ("layers", "group", *_FLOWS):
            raise EditRefusedError(_NO_LAYOUT)
        keys = members(layer.node)
        key = next((name for name in _PLACING_KEYS if name in keys), "box")
        _refuse_if_fixed(file.tree, layer, key)
        parent = source.parent if isinstance(source.parent, dict) else {}
        width, height = (parent.get(side) for side in ("width", "height"))
        if not (isinstance(width, int | float) and isinstance(height, int | float)):
            raise EditRefusedError('A field named "parent" hides the size of what holds it.')
        return _Grip(file, layer, key, source.box, (width or 1, height or 1))


def _shared(what: str, anchor: str) -> str:
    return f"{what} is shared through the alias *{anchor}, so others would move with it."


def _list_holding(layer: Located) -> str | int:
    return layer.steps[-2] if len(layer.steps) > 1 else ""


def _refuse_if_fixed(tree: YamlTree, layer: Located, key: str) -> None:
    keys = members(layer.node)
    if key == "path":
        raise EditRefusedError("A path has no box. Put it into a group, and drag that.")
    if key not in keys and "<<" in keys:
        raise EditRefusedError('Its keys come from an alias, through "<<". Give it its own box.')
    for node in within(keys[key]) if key in keys else ():
        if anchor := tree.anchor_of(node):
            raise EditRefusedError(_shared(f"Its {key}", anchor))
        if is_template(node.value):
            raise EditRefusedError(f"Its {key} is worked out by the template {quoted(node.value)}.")
    written = plain(keys[key]) if key in keys else "full"
    if isinstance(written, str) and written != "full":
        raise EditRefusedError(f"It lies where the SVG has {quoted(written)}: move it there.")
    if isinstance(written, dict) and "<<" in written:
        raise EditRefusedError(f'Its {key} comes from an alias, through "<<".')
    if (flow := _list_holding(layer)) in _FLOWS:
        is_centred = key not in _POINTS and parse_frame(written).is_centred
        if is_centred or "grow" in keys:
            raise EditRefusedError(f"Its {flow} decides where it lies. Drag the {flow}.")


def _rewritten(grip: _Grip, data: bytes, change: Box) -> bytes:
    if not any(change):
        return data
    file, steps, key = grip.file, grip.layer.steps, grip.key
    tree = file.tree if data == file.data else YamlTree(yaml_text(data, file.path.name).text)
    node = tree.mapping(steps)
    assert node  # Only boxes have changed since.
    old: dict[str, Any] = plain(node)
    unset = "auto" if _list_holding(grip.layer) in _FLOWS else "100%"
    value = dragged(key, old.get(key), grip.box, change, grip.parent, unset)
    text = tree.with_value(node, key, value)
    # YAML has more spellings than can be foreseen, so the result is read back before it is written.
    try:
        (parse_points if key in _POINTS else parse_frame)(value)
        new = YamlTree(text).mapping(steps)
    except InvalidValueError as error:
        raise EditRefusedError(f"That is not a valid box: {error}.") from None
    except yaml.YAMLError:
        new = None
    if not new or plain(new) != {**old, key: value}:
        raise EditRefusedError(f"This {key} is written in a way that only your editor can change.")
    return (file.form.mark + text).encode(file.form.encoding)


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise EditRefusedError(f"{path.name} cannot be read: {error.strerror}.") from None


def _replace(path: Path, expected: bytes, new: bytes) -> None:
    if path.resolve() != path or _read(path) != expected:
        raise EditRefusedError(f"{path.name} has been edited meanwhile, and is left as it is.")
    if not os.access(path, os.W_OK):
        raise EditRefusedError(f"{path.name} is read-only.")
    edit_source(path, new)
