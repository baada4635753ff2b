"""What to print, and what to take out, to bring a paper copy from one version to another."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from tts_builder.building.looks import Looks
from tts_builder.diagnostics import InputError, Report, listed
from tts_builder.errata.item_wording import wording
from tts_builder.loading.project import Project
from tts_builder.resources import cache_folder
from tts_builder.saves.release_record import ItemRecord, Record, read_releases
from tts_builder.storage.atomic import read_json, write_whole
from tts_builder.storage.names import digest
from tts_builder.translation.notes_words import NotesWords

Items = dict[str, ItemRecord]
Output = Literal["print", "export"]


class SwapNote(NamedTuple):
    """What a swap sheet tells its reader, in the game's language."""

    title: str
    versions: str
    heading: str
    taken_out: list[str]

    def __str__(self) -> str:
        heading = ["", f"{self.heading}:"] if self.taken_out else []
        return "\n".join([self.title, self.versions, *heading, *self.taken_out, ""])


class Swap(NamedTuple):
    copies: dict[str, int]  # To print, by item key.
    note: SwapNote
    since: str
    unprinted: list[str]  # The keys of those whose back alone is new, where no backs are printed.


class _Printed(BaseModel, defer_build=True):
    """What somebody has on paper, if the game has no release to tell."""

    items: Items = Field(default={})
    # The game when its changes were last printed, and what was on paper before. As long as it
    # stays so, the same changes are printed again.
    state: str = ""
    before: Items = Field(default={})


@dataclass
class Reprinter:
    project: Project  # As it is at the later version.
    looks: Looks
    output: Output
    old: Record | None = None
    new: Record | None = None

    @classmethod
    def of(
        cls, project: Project, output: Output, old: str | None = None, new: str | None = None
    ) -> "Reprinter":
        if not (old or new):
            releases = read_releases(project.source, project.files)
            return cls(project, Looks(project), output, releases[-1] if releases else None)
        from tts_builder.errata.designs import as_released  # Late, as these load Jinja.
        from tts_builder.errata.diffing import releases_between

        records = releases_between(project, old, new)
        language = project.game.language
        for record in (records[0], records[-1]):
            if language not in record.languages:
                message = f"release {record.version} has no {language} edition"
                raise InputError(message, None, "print the whole game, without --changed")
        if new and _unlike(project, records[-1].in_language(language)):
            project = as_released(project, records[-1])
        elif new:
            project = project.at_version(new)
        return cls(project, Looks(project), output, records[0], records[-1] if new else None)

    def swap(self, chosen: Collection[str] | None, *, with_backs: bool) -> Swap:
        """Compare by looks alone, as paper has no ids. `chosen` are keys, or None for all."""
        game, language = self.project.game, self.project.game.language
        want = self.new.in_language(language) if self.new else _items_of(self.looks)
        self.project.report.stop_if_errors()
        have = self.old.in_language(language) if self.old else self._baseline(want)
        missing, spare = _surplus(want, have), _surplus(have, want)
        if chosen is not None:
            missing = {key: count for key, count in missing.items() if key in chosen}
            former = {*chosen, *(k for i in game.items() if i.key in chosen for k in i.keys)}
            spare = {
                key: count
                for key, count in spare.items()
                if key in former or _is_whole(key, want, chosen)
            }
        unprinted = [] if with_backs else _drop_new_backs(missing, want, spare, have)
        if self.new and (unlike := _unlike(self.project, {key: want[key] for key in missing})):
            raise InputError(
                f"{listed(unlike)} cannot be drawn as in release {self.new.version}: "
                "its art or fonts have changed since, or its layout was not recorded",
                None,
                "check out that version of the game, or leave out --to to print today's pieces",
            )
        say = NotesWords(language, game.words)
        say.tell_if_english(self.project.report)
        since = say("version", version=self.old.version) if self.old else say("last_print")
        versions = say("swap", since=since, version=self._version(want, say))
        note = SwapNote(game.name, versions, say("take_out"), self._lines(spare, have))
        baseline = f"release {self.old.version}" if self.old else f"the last {self.output}"
        return Swap(missing, note, baseline, unprinted)

    def _version(self, want: Items, say: NotesWords) -> str:
        """The source is a release for as long as all its pieces look so."""
        releases = (
            [self.new] if self.new else read_releases(self.project.source, self.project.files)
        )
        if releases and _state(releases[-1].in_language(say.language)) == _state(want):
            return say("version", version=releases[-1].version)
        return say("draft")

    def _lines(self, counts: Mapping[str, int], items: Items) -> list[str]:
        from tts_builder.errata.notes import ItemNamer

        game = self.project.game
        namer = ItemNamer(items, {}, game)
        endless = {name for name, own in game.components.items() if own.supply == "endless"}
        lines = []
        for key, count in counts.items():
            component = key.partition("/")[0]
            name = namer.name(component, items[key]) if items[key].fields else key
            title = f" ({namer.title(component)})" if len(game.components) > 1 else ""
            lines.append(f"{name}{title}" if component in endless else f"{count} × {name}{title}")
        return lines

    def _baseline(self, now: Items) -> Items:
        printed = self._printed()
        if not printed.items:
            raise InputError(
                "there is nothing to compare with: this game has no release "
                f"and was never {self.output}ed here",
                None,
                f"{self.output} it once without --changed, or record a version with "
                "`tts-builder release`",
            )
        return printed.before if printed.state == _state(now) else printed.items

    def remember(self, done: Collection[str], *, is_all: bool, is_swap: bool) -> None:
        """Note that the items with these keys are on paper as they look now."""
        if self.old:
            return
        printed, now = self._printed(), _items_of(self.looks, None if is_swap else done)
        keys = {item.key for item in self.project.game.items()}
        items = {key: own for key, own in printed.items.items() if key in keys or not is_all}
        items |= {key: now[key] for key in done}
        after = _Printed(items=items)
        if is_swap:
            after = _Printed(items=items, state=_state(now), before=self._baseline(now))
        try:
            write_whole(self._path(), after.model_dump_json(exclude_defaults=True).encode())
        except InputError as error:
            message = f"this {self.output} cannot be remembered for --changed"
            self.project.report.warning(message, None, error.diagnostics[0].message)

    def _path(self) -> Path:
        """Outside the game's folder: a print is one person's, and a shipped game has no room."""
        name = f"{self.project.source.path}\n{self.project.game.language}"
        return cache_folder() / f"{self.output}s" / f"{digest(name.encode(errors='replace'))}.json"

    def _printed(self) -> _Printed:
        stored = read_json(self._path())
        try:
            return _Printed.model_validate(stored if "items" in stored else {"items": stored})
        except ValidationError:
            return _Printed()


def _items_of(looks: Looks, keys: Collection[str] | None = None) -> Items:
    return {
        item.key: ItemRecord(**vars(wording(item, looks)), count=item.count)
        for item in looks.edition.game.items()
        if keys is None or item.key in keys
    }


def _unlike(project: Project, items: Items) -> list[str]:
    """Return the keys of those that the project would not draw so."""
    looks = Looks(replace(project, report=Report()))
    own = {item.key: item for item in project.game.items()}
    return [key for key, item in items.items() if key not in own or looks.of(own[key]) != item.look]


def _state(items: Items) -> str:
    return digest(repr(sorted(_stock(items).items())).encode(errors="replace"))


def _stock(items: Items) -> Counter[str]:
    stock: Counter[str] = Counter()
    for item in items.values():
        stock[item.look] += item.count
    return stock


def _surplus(items: Items, others: Items) -> dict[str, int]:
    """Return the copies of `items` for which `others` has none that look alike."""
    stock, left = _stock(others), {}
    for key, item in items.items():  # An item's own copies first.
        own = others[key].count if key in others and others[key].look == item.look else 0
        left[key] = item.count - min(own, item.count)
        stock[item.look] -= min(own, item.count)
    for key, item in items.items():
        used = min(stock[item.look], left[key])
        stock[item.look], left[key] = stock[item.look] - used, left[key] - used
    return {key: count for key, count in left.items() if count}


def _is_whole(key: str, items: Items, chosen: Collection[str]) -> bool:
    """Whether the component of `key` was chosen as a whole."""
    own = [other for other in items if other.startswith(key.partition("/")[0] + "/")]
    return bool(own) and all(other in chosen for other in own)


def _drop_new_backs(
    missing: dict[str, int], want: Items, spare: dict[str, int], have: Items
) -> list[str]:
    """Strike out of both what differs only from behind, and return the keys of the new ones."""
    by_face: dict[str, list[str]] = {}
    for key in spare:
        by_face.setdefault(have[key].face, []).append(key)
    dropped = []
    for key in list(missing):
        for old in by_face.get(want[key].face, ()):
            if have[old].back != want[key].back and key in missing and old in spare:
                dropped.append(key)
                both = min(missing[key], spare[old])
                for counts, own in ((missing, key), (spare, old)):
                    counts[own] -= both
                    if not counts[own]:
                        del counts[own]
    return dropped
