"""A difference in the words of a player, ready for any format."""

import difflib
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from tts_builder.errata.comparing import Change, Difference, Pairs
from tts_builder.errata.facts import OPAQUE
from tts_builder.errata.snapshot import UNRELEASED
from tts_builder.layout.markup import plain_text
from tts_builder.model.game import Game
from tts_builder.model.values import label_for
from tts_builder.saves.release_record import ItemRecord
from tts_builder.tables import vocabulary as words
from tts_builder.translation.notes_words import NotesWords

_FLOW_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[{}\[\]]|: |, |[^{}\[\]:,"]+|.')
_HIDDEN_FACE = "hidden face of "
_PICTURE_LINES = ("table surface: ", _HIDDEN_FACE)  # Where a record has facts, those tell the same.
_HASHED_LINES = (*_PICTURE_LINES, "script ")
_SENTENCE_END = re.compile(r"(?<=[^\d][.!?])\s+|(?<=[。！？])|\n(?=[ \t]*[-•\d\n])")
_LONGEST_HINT = 70


class Detail(NamedTuple):
    """Something that was `old` and is `new`; or, with neither, just a remark."""

    label: str
    old: str = ""
    new: str = ""
    is_markup: bool = False


class ChangelogEntry(NamedTuple):
    name: str
    remark: str = ""
    details: tuple[Detail, ...] = ()
    change: Change | None = None


class ChangelogSection(NamedTuple):
    kind: str
    heading: str
    entries: list[ChangelogEntry]


def _without_twins(change: Change) -> Pairs:
    """The column that gives the name or the copies is a field under its own header too."""
    fields, counts = change.fields, tuple(map(str, change.counts))

    def is_twin(key: str) -> bool:
        if words.is_one_of(key, words.COPIES | words.COUNT | words.AMOUNT):
            return tuple(map(str, fields[key])) == counts
        return key != "name" and fields[key] == fields.get("name")

    return {key: pair for key, pair in fields.items() if not is_twin(key)}


def _lines_of(item: ItemRecord) -> list[str]:
    """Return what could tell an item from others of its name: first, what players can read."""
    fields = (
        value if isinstance(value, str) else f"{key} {value}"
        for key, value in item.fields.items()
        if key != "name"
    )
    return list(filter(None, (*re.split(r"\n|\\n", item.tooltip), item.tooltip, *fields)))


class ItemNamer:
    """Names the items of a record as players know them."""

    def __init__(
        self, items: Mapping[str, ItemRecord], facts: Mapping[str, str], game: Game
    ) -> None:
        self._game, self._facts = game, facts
        self._namesakes: Counter[tuple[str, str]] = Counter()
        self._uses: Counter[tuple[str, str, str]] = Counter()  # Of each line, among namesakes.
        for key, item in items.items():
            family = self._key(key.partition("/")[0], item)
            self._namesakes[family] += 1
            self._uses.update((*family, line) for line in set(_lines_of(item)))

    @staticmethod
    def _key(component: str, item: ItemRecord) -> tuple[str, str]:
        return component, " ".join(str(item.fields.get("name", "")).split())

    def title(self, component: str) -> str:
        own = self._game.components.get(component)
        return self._facts.get(f"title {component}") or (own.title if own else label_for(component))

    def name(self, component: str, item: ItemRecord) -> str:
        key = self._key(component, item)
        if key[1] and self._namesakes[key] < 2:
            return key[1]
        rarest = min(_lines_of(item), key=lambda line: self._uses[*key, line], default="")
        hint = " / ".join(plain_text(rarest, self._game).splitlines())
        hint = hint if len(hint) <= _LONGEST_HINT else f"{hint[: _LONGEST_HINT - 1]}…"
        return f"{key[1]} “{hint}”" if key[1] and hint else key[1] or hint or self.title(component)


class Notes:
    """`game` is today's, in the language of the difference: it knows the icons and the words."""

    def __init__(self, difference: Difference, game: Game) -> None:
        self.difference, self.game, language = difference, game, difference.language
        self.say = NotesWords(language, game.words)
        self._old, self._new = (
            ItemNamer(r.in_language(language), r.facts_in(language), game)
            for r in (difference.old, difference.new)
        )
        self._before, self._after = (r.facts_in(language) for r in (difference.old, difference.new))

    @property
    def title(self) -> str:
        old, new = self.difference.old, self.difference.new
        is_source = self.difference.language == new.language
        name = self._after.get("name") or (new.name if is_source else self.game.name)
        version = "" if new.version == UNRELEASED else f" {new.version}"
        return f"{name}{version}: {self.say('since', since=old.version)}"

    def sections(self) -> list[ChangelogSection]:
        difference = self.difference
        groups = {
            "game": list(self._general()),
            "added": [self._whole(change, self._new) for change in difference.added],
            "removed": [self._whole(change, self._old) for change in difference.removed],
            "changed": list(self._changed()),
            "setup": list(self._setup()),
            "notebook": list(map(self._page, difference.notebook)),
        }
        return [ChangelogSection(kind, self.say(kind), own) for kind, own in groups.items() if own]

    def plain(self, detail: Detail) -> Detail:
        """Return it without markup, unless the markup is all that changed."""
        old, new = (plain_text(t, self.game) if detail.is_markup else t for t in detail[1:3])
        old, new = detail[1:3] if old == new else (old, new)
        return Detail(detail.label, " / ".join(old.splitlines()), " / ".join(new.splitlines()))

    def _whole(self, change: Change, namer: ItemNamer) -> ChangelogEntry:
        name, title = namer.name(change.component, change.item), namer.title(change.component)
        return ChangelogEntry(name, f"{title}, ×{change.item.count}", (), change)

    def _changed(self) -> Iterator[ChangelogEntry]:
        """A back that several items share is told of once."""

        def backs(change: Change) -> tuple[str, str, str]:
            return change.component, change.old.back if change.old else "", change.item.back

        changes = self.difference.changed
        shared = Counter(backs(change) for change in changes if change.has_new_back)
        told = set()
        for change in changes:
            title, is_shared = self._new.title(change.component), shared[backs(change)] > 1
            if is_shared and backs(change) not in told:
                told.add(backs(change))
                users = [one for one in changes if backs(one) == backs(change)]
                yield self._shared_back(change, users)
            details = tuple(self._details(change, with_back=not is_shared))
            if details or not is_shared:
                shown = _with_one_back(change) if is_shared else change
                name = self._new.name(change.component, change.item)
                yield ChangelogEntry(name, title, details, shown)

    def _shared_back(self, change: Change, users: list[Change]) -> ChangelogEntry:
        assert change.old
        start, title = f"{change.component}/", self._new.title(change.component)
        is_all = len(users) == sum(key.startswith(start) for key in self.difference.new.items)
        names = (self._new.name(one.component, one.item) for one in users)
        only_back = Change(
            change.key, change.item.model_copy(update={"back": change.old.back}), change.new
        )
        remark = f"×{sum(one.item.count for one in users)}" if is_all else ", ".join(names)
        return ChangelogEntry(title, remark, (Detail(self.say("back")),), only_back)

    def _details(self, change: Change, *, with_back: bool) -> Iterator[Detail]:
        traits = change.traits
        yield from self._replacements(_without_twins(change))
        if change.counts[0] != change.counts[1]:
            yield Detail(self.say("copies"), str(change.counts[0]), str(change.counts[1]))
        if _follows_from(traits.get("tooltip", ("", "")), change.fields):
            traits.pop("tooltip", None)
        yield from self._replacements(
            {k: v for k, v in traits.items() if v not in change.fields.values()}
        )
        for number, fields in change.sides.items():
            side = self.say("side", number=number)
            yield from (
                one._replace(label=f"{side}, {one.label}") for one in self._replacements(fields)
            )
            if not fields and not change.fields:
                yield Detail(f"{side}: {self.say('look')}")
        if change.has_new_back and with_back:
            yield Detail(self.say("back"))
        is_told = (
            change.fields or change.sides or traits.keys() & {"size", "color", "file", "stock"}
        )
        if change.has_new_look and not is_told and (change.has_new_face or not change.has_new_back):
            yield Detail(self.say("look"))

    def _replacements(self, pairs: Pairs) -> Iterator[Detail]:
        for name, (old, new) in pairs.items():
            is_ours = name in ("name", "description", "tooltip", "size", "color", "table", "script")
            label = self.game.words.get(name) or (
                self.say(name) if is_ours else name.replace("_", " ")
            )
            if str(old).startswith(OPAQUE) or str(new).startswith(OPAQUE):
                yield Detail(f"{label}: {self._happened(old, new)}")
            else:
                yield Detail(label, self._shown(old), self._shown(new), name != "name")

    def _happened(self, old: object, new: object) -> str:
        return self.say("changed" if old and new else "added" if new else "removed").lower()

    def _shown(self, value: Any) -> str:
        if isinstance(value, bool):
            return self.say("yes" if value else "no")
        if isinstance(value, dict):
            parts = [f"{key} {self._part(own)}" for key, own in value.items()]
        else:
            parts = list(map(self._part, value)) if isinstance(value, list) else [str(value)]
        return ", ".join(parts) or self.say("empty")

    def _part(self, value: Any) -> str:
        return f"({self._shown(value)})" if isinstance(value, dict | list) else self._shown(value)

    def _general(self) -> Iterator[ChangelogEntry]:
        owners: dict[str, list[Detail]] = {}
        labels = {"title": "name", "save": "table", "hidden": self.say("hidden")}
        for key, pair in self.difference.facts.items():
            kind, _, whose = key.partition(" ")
            if kind in ("word", "icon"):
                detail = Detail(
                    self.say("wording"), self._shown(pair[0]), self._shown(pair[1]), True
                )
                owners.setdefault("", []).append(detail)
            elif kind not in ("page", "text", "script"):
                told = self._replacements({labels.get(kind, kind): pair})
                owners.setdefault(whose, []).extend(told)
        old, new = self.difference.old.languages, self.difference.new.languages
        if {*old} != {*new} and self.difference.language == new[0]:
            old, new = ([NotesWords(code, {})("language") for code in own] for own in (old, new))
            detail = Detail(self.say("languages"), ", ".join(old), ", ".join(new))
            owners.setdefault("", []).append(detail)
        game = self._after.get("name") or self.game.name
        for whose, details in owners.items():
            yield ChangelogEntry(self._new.title(whose) if whose else game, "", tuple(details))

    def _setup(self) -> Iterator[ChangelogEntry]:
        """Set each line beside the one that it replaces."""
        subjects: dict[str, tuple[list[str], list[str]]] = {}
        is_legacy = self.difference.old.is_legacy or self.difference.new.is_legacy
        for sign, line in self.difference.setup:
            if is_legacy or not line.startswith(_PICTURE_LINES):
                subject, _, value = line.partition(": ")
                subjects.setdefault(subject, ([], []))[sign == "+"].append(value)
        for subject, (olds, news) in subjects.items():
            name = self._subject(subject)
            is_hash = re.fullmatch(r"[0-9a-f]{12}", [*olds, *news][0])
            if is_hash and f"{subject}: ".startswith(_HASHED_LINES):
                yield ChangelogEntry(name, self._happened(olds, news))
                continue
            if len(olds) == len(news) == 1:
                olds, news = _differing_steps(olds[0], news[0])
            olds, news = ([self._worded(value) for value in own] for own in (olds, news))
            if len(olds) == len(news) and not {*olds} & {*news}:
                pairs = zip(olds, news, strict=True)
                yield from (ChangelogEntry(name, "", (Detail("", *pair),)) for pair in pairs)
                continue
            yield from (ChangelogEntry(f"{name}: {old}", self._happened(old, "")) for old in olds)
            yield from (ChangelogEntry(f"{name}: {new}", self._happened("", new)) for new in news)
        if "script" in self.difference.facts and all(self.difference.facts["script"]):
            yield ChangelogEntry(label_for(self.say("script")), self.say("changed").lower())

    def _subject(self, subject: str) -> str:
        kind, _, name = subject.partition(" ")
        if subject == "players":
            return self.say("players")
        if subject.startswith(_HIDDEN_FACE):
            return f"{self._new.title(subject.removeprefix(_HIDDEN_FACE))}: {self.say('hidden')}"
        if kind == "script":
            return label_for(f"{self.say('script')} {name}".strip())
        return label_for(f"{kind} {self.game.words.get(f'{kind}_{name}', name)}".strip())

    def _worded(self, flow: str) -> str:
        """Return "{take: 1, from: cards}" as "take 1, from Cards"."""
        tokens = _FLOW_TOKEN.findall(flow)
        if tokens and tokens[0] in "{[":
            tokens = tokens[1:-1]
        marks = {"{": "(", "[": "(", "}": ")", "]": ")", ": ": " "}
        names = {item.id: item.name for item in self.game.items() if item.name}
        names |= {
            name: own.title
            for name, own in self.game.components.items()
            if own.title != self.game.name
        }

        def word(token: str, following: str) -> str:
            if token.startswith('"') and len(token) > 1:
                text = token[1:-1].replace("\\n", " ").replace('\\"', '"')
                return "“" + re.sub(r"\{\{\s*(.*?)\s*\}\}", r"‹\1›", " ".join(text.split())) + "”"
            is_value = following != ": " and not token.isdecimal()
            return marks.get(token) or (is_value and names.get(token)) or token.replace("_", " ")

        return "".join(map(word, tokens, [*tokens[1:], ""])) or self.say("empty")

    def _page(self, page: str) -> ChangelogEntry:
        today = {one.id: one.title for one in self.game.notebook}
        title = self._after.get(f"page {page}") or self._before.get(f"page {page}")
        title = title or today.get(page) or label_for(page)
        language, facts = self.difference.language, self.difference.facts
        old, new = (
            page in record.notebook_in(language)
            for record in (self.difference.old, self.difference.new)
        )
        details: list[Detail] = []
        if old and new:
            if titles := facts.get(f"page {page}"):
                details += self._replacements({"name": titles})
            details += self._passages(*facts.get(f"text {page}", ("", "")))
        return ChangelogEntry(title, self._happened(old, new), tuple(details))

    def _passages(self, old: str, new: str) -> Iterator[Detail]:
        """Yield the sentences that differ, however the lines are wrapped."""
        before, after = (
            [" ".join(part.split()) for part in _SENTENCE_END.split(text) if part.strip()]
            for text in (old, new)
        )
        for kind, a, b, c, d in difflib.SequenceMatcher(None, before, after).get_opcodes():
            if kind != "equal":
                yield Detail(
                    "",
                    self._shown("\n".join(before[a:b])),
                    self._shown("\n".join(after[c:d])),
                    True,
                )


def _differing_steps(old: str, new: str) -> tuple[list[str], list[str]]:
    """Of two lists of steps, return only those that differ."""
    if not (old.startswith("[{") and new.startswith("[{")):
        return [old], [new]
    before, after = _entries(old), _entries(new)
    opcodes = difflib.SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    changes = [(before[a:b], after[c:d]) for kind, a, b, c, d in opcodes if kind != "equal"]
    return [step for own, _ in changes for step in own], [s for _, own in changes for s in own]


def _entries(flow: str) -> list[str]:
    entries, depth = [""], 0
    for token in _FLOW_TOKEN.findall(flow)[1:-1]:
        depth += (token in ("{", "[")) - (token in ("}", "]"))
        if token == ", " and not depth:
            entries.append("")
        else:
            entries[-1] += token
    return entries


def _with_one_back(change: Change) -> Change:
    assert change.old
    return Change(change.key, change.old.model_copy(update={"back": change.item.back}), change.new)


def _follows_from(tooltips: tuple[str, str], fields: Pairs) -> bool:
    """Whether the tooltips differ only by what the fields tell already."""
    rests = []
    for side, text in enumerate(tooltips):
        for value in sorted((str(pair[side]).strip() for pair in fields.values()), key=len)[::-1]:
            text = text.replace(value, "", 1) if value else text
        rests.append(text.split())
    return bool(fields) and rests[0] == rests[1]
