"""Which row of an edited list is which row of the list before, told by content and by place."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from tts_builder.loading.entries import make_id

_WORD = re.compile(r"[^\W\u2e80-\u9fff]+|\w")  # Chinese and Japanese go letter by letter.
_LEAD = 1.5  # The next best match must differ by so many times more words than the best.
_ALIKE = 0.4  # The share of words that two versions of one card have in common, at least.
_MOST_COMPARISONS = 250_000


@dataclass(frozen=True)
class RowContent:
    """What a row says."""

    name: str
    fields: Mapping[str, Any]  # Plain data, without the name and without empty values.
    count: int = 1
    look: str = ""  # Tells apart old rows that say the same.
    has_own_id: bool = False  # It is then taken for another row only if it says just the same.

    @cached_property
    def stem(self) -> str:
        return make_id(self.name)


class Doubt(NamedTuple):
    """Rows of which it cannot be told which became which, by their indexes."""

    old: list[int]
    new: list[int]


class Matching(NamedTuple):
    pairs: dict[int, int]  # The old index by the new.
    doubts: list[Doubt]


def match(
    old: Sequence[RowContent], new: Sequence[RowContent], known: Mapping[int, int]
) -> Matching:
    """Match what `known` leaves open. An old row that is left is gone, and a new one is new."""
    matcher = _Matcher(old, new, known)
    if len(known) < min(len(old), len(new)):
        matcher.unchanged()
    if len(matcher.pairs) < min(len(old), len(new)):
        matcher.renamed_twins()
        matcher.edited()
        matcher.renamed()
    return Matching(matcher.pairs, matcher.doubts)


Key = Callable[[RowContent], Hashable]
Groups = Iterator[tuple[list[int], list[int]]]


class _Matcher:
    def __init__(
        self, old: Sequence[RowContent], new: Sequence[RowContent], known: Mapping[int, int]
    ) -> None:
        self.old, self.new, self.pairs = old, new, dict(known)
        self.doubts: list[Doubt] = []
        self._free_old = dict.fromkeys(sorted({*range(len(old))} - {*known.values()}))
        self._free_new = dict.fromkeys(n for n in range(len(new)) if n not in known)
        # A column that has come or gone says nothing about any row.
        before, after = ({key for row in rows for key in row.fields} for rows in (old, new))
        self._columns = sorted(before & after)
        self._gaps: tuple[dict[int, Hashable], dict[int, Hashable]] = {}, {}

    def unchanged(self) -> None:
        self._pair_alike(lambda row: json.dumps([row.name, row.fields], sort_keys=True))
        if self._free_old and self._free_new:
            self._pair_alike(lambda row: (row.name, self._rest(row)))
        self._free_new = {n: None for n in self._free_new if not self.new[n].has_own_id}

    def renamed_twins(self) -> None:
        """Find renames first that the old name would else be mistaken for an edit of."""
        self._find_gaps()
        names = Counter(row.stem for row in self.old), Counter(row.stem for row in self.new)
        namesakes = {self.new[n].stem: n for n in self._free_new}
        old_names = {self.old[o].stem for o in self._free_old}
        for old, new in self._only_ones(self._rest):
            stem, new_stem = self.old[old].stem, self.new[new].stem
            if max(names[0][stem], names[1][stem]) > 1:
                if new_stem not in old_names or max(n[new_stem] for n in names) > 1:
                    self._pair([old], [new])
            elif (namesake := namesakes.get(stem)) is None:
                if max(n[new_stem] for n in names) > 1:
                    self._pair([old], [new])
            elif new_stem not in old_names and namesake in self._free_new:
                self._name_or_content(old, namesake, new)

    def _name_or_content(self, old: int, namesake: int, new: int) -> None:
        """One row has the old name, and another all else that the old row said."""
        places = self._stayed(old, namesake), self._stayed(old, new)
        has_sentence = len(self._all_words(self.old[old])) > len(self.old[old].fields)
        is_edit = not has_sentence or self._are_alike(old, namesake)
        if not is_edit and places != (True, False):
            self._pair([old], [new])
        elif not is_edit or (places != (True, False) if has_sentence else places == (False, True)):
            self._doubt([old], [new, namesake])

    def edited(self) -> None:
        self._find_gaps()
        twins = Counter(row.stem for row in self.old) | Counter(row.stem for row in self.new)
        for olds, news in self._groups(lambda row: row.stem):
            if twins[self.old[olds[0]].stem] == 1:
                self._pair(olds, news)
            else:
                self._edited_twins(olds, news)

    def renamed(self) -> None:
        self._find_gaps()
        for key in (self._rest, self._rest_without_name):
            for old, new in self._only_ones(key):
                self._pair([old], [new])
        self._find_gaps()
        for olds, news in self._groups(self._rest):
            olds, news = self._pair_in_place(olds, news, most=1)
            if not self.old[olds[0] if olds else 0].fields or not (olds and news):
                continue
            olds, news = self._pair_nearest(olds, news, lambda row: _words("", row.name))
            gaps = {self._gaps[0][o] for o in olds} & {self._gaps[1][n] for n in news}
            for gap in sorted(gaps, key=repr):
                there = [o for o in olds if self._gaps[0][o] == gap]
                here = [n for n in news if self._gaps[1][n] == gap]
                if len(there) == len(here):
                    self._pair(there, here)
                elif sum(self._rest(row) == self._rest(self.new[here[0]]) for row in self.old) <= 3:
                    self._doubt(there, here)  # What many rows say is no sign of a rename.

    def _edited_twins(self, olds: list[int], news: list[int]) -> None:
        if len(olds) + len(news) > 2:
            olds, news = self._pair_nearest(olds, news, self._all_words)
        olds, news = self._pair_in_place(olds, news, most=len(olds))
        if not (olds and news):
            return
        # Rows with no name need not have a thing in common.
        if not self.old[olds[0]].stem and len(olds) * len(news) <= _MOST_COMPARISONS:
            alike = [(o, n) for o in olds for n in news if self._are_alike(o, n)]
            olds, news = sorted({o for o, _ in alike}), sorted({n for _, n in alike})
        if len(olds) + len(news) > 2:
            self._doubt(olds, news)
        elif olds and self._are_alike(olds[0], news[0]):
            self._pair(olds, news)

    def _pair_alike(self, key: Key) -> None:
        groups = list(self._groups(key))
        for olds, news in groups:
            if len(olds) + len(news) == 2:
                self._pair(olds, news)
        if not (groups := [(olds, news) for olds, news in groups if len(olds) + len(news) > 2]):
            return
        self._find_gaps()
        for olds, news in groups:
            if [self.old[o].count for o in olds] != [self.new[n].count for n in news]:
                for count in {self.new[n].count for n in news}:
                    there = [o for o in olds if self.old[o].count == count]
                    if len(there) == len(here := [n for n in news if self.new[n].count == count]):
                        self._pair(there, here)
            olds, news = self._open(olds, news)
            if len(olds) != len(news):
                olds, news = self._pair_in_place(olds, news, most=len(olds))
            is_choice = len(olds) > len(news) > 0 and len({self.old[o].look for o in olds}) > 1
            if is_choice and not self._has_edited_twin(olds, news):
                self._doubt(olds, news)
            else:
                self._pair(olds, news)

    def _has_edited_twin(self, olds: list[int], news: list[int]) -> bool:
        stem = self.old[olds[0]].stem
        return sum(self.new[n].stem == stem for n in self._free_new) >= len(olds) > len(news)

    def _pair_nearest(
        self, olds: list[int], news: list[int], words: Callable[[RowContent], set[str]]
    ) -> tuple[list[int], list[int]]:
        """Pair rows of which each is clearly the other's likest, and return the rest."""
        if len(olds) * len(news) > _MOST_COMPARISONS:
            return olds, news
        before, after = ({i: words(rows[i]) for i in own} for rows, own in self._both(olds, news))
        for new, own in after.items():
            old = _nearest(own, before)
            if old is not None and _nearest(before[old], after) == new:
                self._pair([old], [new])
        return self._open(olds, news)

    def _pair_in_place(
        self, olds: list[int], news: list[int], most: int
    ) -> tuple[list[int], list[int]]:
        """Pair rows that lie, as many as before, between the same two neighbours."""
        gaps: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, indexes in enumerate((olds, news)):
            for index in indexes:
                gaps[self._gaps[side][index]][side].append(index)
        for there, here in gaps.values():
            if len(there) == len(here) <= most:
                self._pair(there, here)
        return self._open(olds, news)

    def _find_gaps(self) -> None:
        """Note for each open row the matched rows before and after it, by their old indexes."""
        anchors = {old: old for old in self.pairs.values()}, self.pairs
        for gaps, known, rows in zip(self._gaps, anchors, (self.old, self.new), strict=True):
            last: int | None = None
            waiting: list[int] = []
            for index in range(len(rows) + 1):
                if index in known or index == len(rows):
                    gaps.update(dict.fromkeys(waiting, (last, known.get(index))))
                    last, waiting = known.get(index), []
                else:
                    waiting.append(index)

    def _stayed(self, old: int, new: int) -> bool:
        return self._gaps[0][old] == self._gaps[1][new]

    def _groups(self, key: Key) -> Groups:
        groups: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, (rows, indexes) in enumerate(self._both(self._free_old, self._free_new)):
            for index in indexes:
                groups[key(rows[index])][side].append(index)
        return ((olds, news) for olds, news in groups.values() if olds and news)

    def _only_ones(self, key: Key) -> Iterator[tuple[int, int]]:
        """Yield open rows that say the same, where no other row has ever said that."""
        said = Counter(map(key, self.old))
        for olds, news in self._groups(key):
            row = self.old[olds[0]]
            is_open = olds[0] in self._free_old and news[0] in self._free_new
            if len(news) == said[key(row)] == 1 and is_open and self._is_telling(olds[0], news[0]):
                yield olds[0], news[0]

    def _is_telling(self, old: int, new: int) -> bool:
        """A number or two may be the same by chance, unless the row has kept its place too."""
        given = [self.old[old].fields[key] for key in self._columns if key in self.old[old].fields]
        has_words = any(isinstance(value, str) for value in given)
        return has_words or len(given) > 2 or (bool(given) and self._stayed(old, new))

    def _both(
        self, olds: Iterable[int], news: Iterable[int]
    ) -> tuple[tuple[Sequence[RowContent], Iterable[int]], ...]:
        return (self.old, olds), (self.new, news)

    def _open(self, olds: list[int], news: list[int]) -> tuple[list[int], list[int]]:
        return [o for o in olds if o in self._free_old], [n for n in news if n in self._free_new]

    def _pair(self, olds: list[int], news: list[int]) -> None:
        for old, new in zip(olds, news, strict=False):
            self.pairs[new] = old
            del self._free_old[old], self._free_new[new]

    def _doubt(self, olds: list[int], news: list[int]) -> None:
        self.doubts.append(Doubt(olds, news))
        for free, indexes in ((self._free_old, olds), (self._free_new, news)):
            for index in indexes:
                del free[index]

    def _rest(self, row: RowContent) -> str:
        return json.dumps([row.fields.get(key) for key in self._columns], ensure_ascii=False)

    def _rest_without_name(self, row: RowContent) -> str:
        """A card's text, or the name of its art, may hold its own name."""
        rest = self._rest(row).lower()
        return rest.replace(row.name.lower(), "\0").replace(row.stem, "\0") if row.stem else rest

    def _all_words(self, row: RowContent) -> set[str]:
        return {word for key in self._columns for word in _words(key, row.fields.get(key, ""))}

    def _are_alike(self, old: int, new: int) -> bool:
        return _are_alike(self._all_words(self.old[old]), self._all_words(self.new[new]))


def _words(column: str, value: Any) -> set[str]:
    return {f"{column} {word}" for word in _WORD.findall(str(value).lower())}


def _are_alike(one: set[str], other: set[str]) -> bool:
    return 2 * len(one & other) >= _ALIKE * (len(one) + len(other))


def _nearest(words: set[str], others: Mapping[int, set[str]]) -> int | None:
    """Return the one that is clearly likest, if there is one."""
    ranked = sorted((len(words ^ own), -len(words & own), index) for index, own in others.items())
    (apart, shared, best), *rest = ranked
    if rest and not (rest[0][0] >= _LEAD * apart and shared < rest[0][1]):
        return None
    return best if _are_alike(words, others[best]) else None
