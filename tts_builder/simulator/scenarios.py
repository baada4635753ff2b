"""Checking a save as a whole: each player count and option, and what players do to a setup."""

import itertools
import math
import os
import random
import re
import shlex
import subprocess
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from tts_builder.diagnostics import Diagnostic, InputError, Report, Span, counted, quoted
from tts_builder.simulator.assets import ReadAsset
from tts_builder.simulator.errors import NotModelledError
from tts_builder.simulator.invariants import check_table, losses
from tts_builder.simulator.running import LOAD_SECONDS, Runner
from tts_builder.simulator.save_file import SaveFile, SaveSource
from tts_builder.simulator.session import Session
from tts_builder.simulator.table import Table

MAX_VARIANTS = 48
MIN_RUNS = 24
_PLAY_BUTTON = re.compile(r'id="(ttsb_button_\d+)"')

_Variant = tuple[int, dict[str, str]]


def check_save(
    save: SaveSource, report: Report, *, read_asset: ReadAsset | None = None, name: str = ""
) -> int:
    """Report what is wrong with the save's scripts and tables. Return how many were set up.

    `name` stands for the game or the save in the command that reproduces a failure.
    """
    tables = 0
    with report.catching():
        file = SaveFile.open(save, read_asset)
        runner, told, errors_before = Runner(file), set[object](), len(report.errors)
        for seed, (players, options) in enumerate(_runs(file)):
            try:
                found = check_table(runner.run(players, seed, options))
                tables += 1
            except NotModelledError as error:
                report.add(*(one._replace(severity="warning") for one in error.diagnostics))
                return tables
            except InputError as error:
                found = error.diagnostics
            new = [one for one in found if (one.cause or one.span or one.message) not in told]
            told.update(one.cause or one.span or one.message for one in new)
            command = reproduction(name or file.name, players, seed, options)
            report.add(*with_reproduction(new, command))
            if any(one.message.startswith("the script was stopped") for one in new):
                break
        report.add(*runner.caveats())
        if len(report.errors) == errors_before:
            _drill(file, report)
    return tables


def reproduction(name: str, players: int, seed: int, options: Mapping[str, str]) -> str:
    words = ["tts-builder", "simulate", name, "--players", str(players), "--seed", str(seed)]
    words += [word for key, value in options.items() for word in ("--option", f"{key}={value}")]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def with_reproduction(found: Sequence[Diagnostic], command: str) -> list[Diagnostic]:
    remedies = (f"{one.help}\n    to see it: " if one.help else "to see it: " for one in found)
    return [one._replace(help=text + command) for one, text in zip(found, remedies, strict=True)]


def _runs(file: SaveFile) -> list[_Variant]:
    counts = (file.stamp["players"] if file.stamp else []) or [min(len(file.seats), 4)]
    if not file.setup:
        return [(counts[0], {})]
    options = file.setup["options"]
    variants: list[_Variant] = [
        (players, {k: v for k, v in zip(options, values, strict=True) if v != options[k][0]})
        for players, values in _combinations(counts, list(options.values()))
    ]
    return variants * math.ceil(MIN_RUNS / len(variants))


def _combinations(counts: list[int], choices: list[list[str]]) -> Iterator[tuple[int, list[str]]]:
    """Yield them all, or a sample that has each count's defaults and each value of each option."""
    if len(counts) * math.prod(map(len, choices)) <= MAX_VARIANTS:
        for values in itertools.product(*choices):
            yield from ((players, list(values)) for players in counts)
        return
    yield from ((players, [values[0] for values in choices]) for players in counts)
    chance, size = random.Random(0), max([MAX_VARIANTS - len(counts), *map(len, choices)])
    columns = [
        chance.sample(c * math.ceil(size / len(c)), len(c) * math.ceil(size / len(c)))
        for c in choices
    ]
    for row in range(max(map(len, columns))):
        yield chance.choice(counts), [column[row % len(column)] for column in columns]


def _census(table: Table) -> Counter[tuple[str, str]]:
    return Counter((piece.component, piece.id) for piece in (*table.in_play, *table.leftovers))


def _drill(file: SaveFile, report: Report) -> None:
    """Do what players do: set up again, save and reload, press the buttons, and reset."""
    players = _runs(file)[0][0]
    try:
        session = Session(file.data, players=players, read_asset=file.read_asset)
        session.settle(LOAD_SECONDS)
        for name in session.unanswered_callbacks():
            message = f"the XML UI calls {quoted(name)}, but there is no such global function"
            report.error(message, Span(file.name), "define it, without `local`")
        if not file.setup:
            return
        first = _census(session.setup())
        if (second := _census(session.setup())) != first:
            report.error("setting up a second time loses or copies pieces", Span(file.name))
        session.reload()
        session.settle(LOAD_SECONDS)
        if _census(session.table()) != second:
            report.error("saving and loading after setup loses or copies pieces", Span(file.name))
        for button in _PLAY_BUTTON.findall(str(file.data.get("XmlUI"))):
            label = quoted(session.ui(button)["text"])
            session.click(button)
            session.settle()
            for loss in losses(session.table()):
                report.error(
                    f"after the button {label}, {loss.message}", Span(file.name), loss.help
                )
                return
        session.call("reset")
        session.settle()
        if left := _census(session.table()).total():
            report.error(f"Reset leaves {counted(left, 'piece')} on the table", Span(file.name))
    except NotModelledError as error:
        report.add(*(one._replace(severity="warning") for one in error.diagnostics))
