"""Checking a save as a whole: each player count and option, and what players do to a setup."""

import contextlib
import itertools
import math
import os
import random
import shlex
import subprocess
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field

from tts_builder.diagnostics import Diagnostic, InputError, Report, Span, counted, listed, quoted
from tts_builder.saves.reading import SaveObject
from tts_builder.simulator.assets import ReadAsset
from tts_builder.simulator.errors import SLIP, UNMODELLED, NotModelledError, RefusalError
from tts_builder.simulator.invariants import census, check_table, towers
from tts_builder.simulator.live import GLOBAL, LiveSession
from tts_builder.simulator.pressing import ButtonTrial
from tts_builder.simulator.running import LOAD_SECONDS, Options, Runner, answer_at_random
from tts_builder.simulator.save_file import SaveFile, SaveSource
from tts_builder.simulator.screen_layout import overflows
from tts_builder.simulator.secrecy import exposures, has_secret_places, see_through
from tts_builder.simulator.session import Session
from tts_builder.simulator.table import Table

MAX_VARIANTS = 48
MIN_RUNS = 24
_WATCHED_FRAMES = 200

# How quick the game is: see "Slow setups" in docs/simulate.md.
_STEPS_A_SECOND = 2_300_000
_SLOW_SECONDS = 5
# What only players bring about, and so no check does. Each stands for its old name too.
_PLAYERS_EVENTS = """onChat onCollisionEnter onDrop onExternalMessage onFlick onGroupSort onHover
onNumberTyped onObjectCollisionEnter onObjectDrop onObjectFlick onObjectHover onObjectNumberTyped
onObjectPeek onObjectPickUp onObjectRandomize onObjectRotate onObjectSearchEnd onObjectSearchStart
onPeek onPickUp onPlayerAction onPlayerChangeColor onPlayerConnect onPlayerDisconnect onPlayerPing
onPlayerTurn onRandomize onRotate onScriptingButtonDown onScriptingButtonUp onSearchEnd
onSearchStart onZoneGroupSort"""

_Variant = tuple[int, dict[str, str]]


@dataclass(slots=True)
class Coverage:
    """What a check of the scripts has left out."""

    is_stopped: bool = False  # By something that the simulator lacks.
    has_guesses: bool = False  # It went on past something that the model lacks.
    unchecked: list[str] = field(default_factory=list)
    idle_scripts: set[str] = field(default_factory=set)  # In containers, and never taken out.

    def leave(self, what: str) -> None:
        self.unchecked += [what] if what not in self.unchecked else []


class _GlancingSession(Session):
    """Its tables keep no save of their moment, which is most of their cost."""

    def _snapshot(self) -> Callable[[], SaveObject]:
        return self.save

    def ask_to_save(self) -> None:
        """Have each script give its state, as before a save, without writing the table out."""
        self._model.request("askToSave")


class Findings:
    """Tells of each fault of a series of tables once, with the command that shows it."""

    def __init__(self, name: str, report: Report) -> None:
        self._name, self._report, self._told = name, report, set[object]()

    def add(self, found: Sequence[Diagnostic], players: int, seed: int, options: Options) -> None:
        def key(one: Diagnostic) -> object:
            return (
                one.span if one.severity == "error" and one.span and not one.cause else _gist(one)
            )

        if new := [one for one in found if key(one) not in self._told]:
            self._told.update(map(key, new))
            command = reproduction(self._name, players, seed, options or {})
            self._report.add(*with_reproduction(new, command))


def _gist(found: Diagnostic) -> str:
    """Return what is the same each time that one fault is met."""
    is_of_a_script = found.cause.startswith((SLIP, UNMODELLED))  # Unlike ones share a cause.
    return found.message if is_of_a_script else found.cause or found.message


def faults_of(table: Table) -> list[Diagnostic]:
    return [*table.warnings, *check_table(table), *towers(table), *see_through(table)]


def check_save(
    save: SaveSource,
    report: Report,
    *,
    read_asset: ReadAsset | None = None,
    name: str = "",
    strict: bool | None = None,
    coverage: Coverage | None = None,
) -> int:
    """Report what is wrong with the save's scripts and tables. Return how many were set up.

    `name` stands for the game or the save in the command that reproduces a failure.
    """
    coverage, ready = coverage or Coverage(), list[_Variant]()
    with report.catching(), ThreadPoolExecutor(1) as beside:
        file, errors_before = SaveFile.open(save, read_asset, strict), len(report.errors)
        # The drill begins beside the other setups, and counts only if all of them prove sound.
        in_play, untried, drill = Report(), list[str](), None
        trial = ButtonTrial(file, in_play)
        for variant in _set_up_all(file, Findings(name or file.name, report), report, coverage):
            if not ready and len(report.errors) == errors_before:
                drill = beside.submit(_drill, file, variant, trial, in_play, untried)
            ready.append(variant)
        if drill and len(report.errors) == errors_before:
            wait([drill])
            coverage.unchecked += untried
            with in_play.catching():
                try:
                    drill.result()
                    _press_on(file, ready, trial)
                    _watch_setup(file, ready[0], in_play)
                    _look_at_screens(file, max(ready, key=lambda one: one[0]), in_play)
                except NotModelledError as error:
                    _stop(error, "what players do after setup", in_play, coverage)
            report.add(*_new_to(report, in_play.diagnostics))
    for found in report.diagnostics:
        if found.cause.startswith(UNMODELLED):
            coverage.has_guesses = True
            coverage.leave(f"what depends on {found.cause.removeprefix(UNMODELLED)}")
    return len(ready)


def _new_to(report: Report, found: Sequence[Diagnostic]) -> list[Diagnostic]:
    """Leave out what a setup has shown already."""
    told = set(map(_gist, report.diagnostics))
    return [one for one in found if _gist(one) not in told]


def _stop(error: NotModelledError, what: str, report: Report, coverage: Coverage) -> None:
    report.add(*(one._replace(severity="warning") for one in error.diagnostics))
    coverage.is_stopped = True
    coverage.leave(what)


def _set_up_all(
    file: SaveFile, findings: Findings, report: Report, coverage: Coverage
) -> Iterator[_Variant]:
    """Yield the runs that give a table, each once its faults are reported."""
    runner, ready, runs = Runner(file), list[_Variant](), _runs(file)
    refused: list[tuple[_Variant, int, Diagnostic]] = []

    def attempt(own: Runner, seed: int) -> tuple[InputError | None, list[Diagnostic]]:
        players, options = runs[seed]
        try:
            table = own.run(players, seed, options)
            if coverage.idle_scripts:
                coverage.idle_scripts.difference_update(own.started_scripts())
            return None, faults_of(table) + _slowness(own)
        except InputError as error:
            return error, _slowness(own)

    for seed, (error, found) in enumerate(runner.each(attempt, range(len(runs)), alone=1)):
        players, options = runs[seed]
        if isinstance(error, NotModelledError):
            place = error.diagnostics[0].span
            _stop(error, f"the scripts from {place} on, and the table", report, coverage)
        elif isinstance(error, RefusalError):
            refused.append(((players, options), seed, error.diagnostics[0]))
        elif error:
            found = [*error.diagnostics, *found]
        findings.add(found, players, seed, options)
        if not error:
            ready.append((players, options))
            yield ready[-1]
        if any(one.message.startswith("the script was stopped") for one in found):
            break
    for (players, options), seed, reason in refused:
        if not ready and not coverage.is_stopped:
            findings.add([reason], players, seed, options)
        elif (players, options) in ready:
            message = f"on some seeds, {reason.message}"
            remedy = 'to try again by itself, put the steps into a "retry"'
            warning = Diagnostic("warning", message, reason.span, remedy)
            findings.add([warning], players, seed, options)
        else:
            chosen = "".join(f", {name}={value}" for name, value in options.items())
            coverage.leave(f"{counted(players, 'player')}{chosen} (refused at {reason.span})")
    report.add(*runner.caveats())


def _slowness(runner: Runner) -> list[Diagnostic]:
    span, steps = (runner.file.setup and runner.slowest_retry()) or (None, 0)
    if steps < _SLOW_SECONDS * _STEPS_A_SECOND:
        return []
    message = f"this step's retries are slow: players may wait {_SLOW_SECONDS} seconds or more"
    remedy = 'retry fewer steps, or make "until" easier to meet'
    return [Diagnostic("warning", message, span, remedy)]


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


def _drill(
    file: SaveFile, variant: _Variant, trial: ButtonTrial, report: Report, untried: list[str]
) -> None:
    """Do what players do: set up again, save and reload, press the buttons, and reset."""
    players, options = variant
    session = _GlancingSession(file, players=players)
    session.settle(LOAD_SECONDS)
    for name in session.unanswered_callbacks():
        message = f"the XML UI calls {quoted(name)}, but there is no such global function"
        tell = report.error if file.is_strict else report.warning
        tell(message, Span(file.name), "define it, without `local`", cause="no callback")
    if not (file.setup and file.is_strict):
        controls, handlers = session.untried(_PLAYERS_EVENTS.split())
        if controls:
            untried.append(counted(controls, "button or field", "buttons and fields"))
        if handlers:
            untried.append(f"the handlers of {listed(handlers)}")
    if file.setup:
        with contextlib.suppress(RefusalError):  # By chance, and that has been reported.
            _handle(session, file, options, trial, report)
    else:
        session.save()
    report.add(*session.warnings)


def _press_on(file: SaveFile, ready: list[_Variant], trial: ButtonTrial) -> None:
    """Try the buttons with every seat taken, and with as many other options as can be."""
    players, options = max(ready, key=lambda variant: (variant[0], len(variant[1])))
    if file.setup and file.setup["buttons"]:
        session = _GlancingSession(file, players=players)
        with contextlib.suppress(RefusalError):
            session.setup(seed=1, options=options)
            trial.play(session, is_thorough=True)
            session.ask_to_save()
            for name in file.setup.get("telling", ()):
                session.setup(seed=1, options=options)
                trial.open_with(session, name)
    trial.conclude()


def _watch_setup(file: SaveFile, variant: _Variant, report: Report) -> None:
    """Look at each frame of a setup, as a secret must not show even while the pieces load."""
    if not has_secret_places(file):
        return
    session = _GlancingSession(file, players=variant[0])
    session.settle(LOAD_SECONDS)
    session.call("setup", {"players": session.seated, "seed": 0, "options": variant[1]})
    answer_at_random(session.call, session.frames, random.Random(0))
    for _ in range(_WATCHED_FRAMES):
        if seen := next(
            (one for one in exposures(session.table()) if one.severity == "error"), None
        ):
            report.error(f"while the pieces appear, {seen.message}", Span(file.name))
        if seen or session.call("setupStatus")["phase"] != "busy":
            return
        session.frames()


def _look_at_screens(file: SaveFile, variant: _Variant, report: Report) -> None:
    """Warn of a panel that some seat cannot see whole, before, during or after setup."""
    session, found = LiveSession(file, players=variant[0]), dict[str, Diagnostic]()

    def look() -> None:
        for seat in session.seated:
            roots = session.screens(seat).get(GLOBAL, [])
            found.update((one.cause, one) for one in overflows(roots, Span(file.name)))

    session.settle(LOAD_SECONDS)
    look()
    if file.setup:
        session.begin(0, variant[1])
        look()
        answer_at_random(session.call, session.settle, random.Random(0))
        with contextlib.suppress(InputError):  # The game keeps no score.
            session.click("ttsb_score")
            session.settle()
        look()
    report.add(*found.values())


def _handle(
    session: _GlancingSession, file: SaveFile, options: Options, trial: ButtonTrial, report: Report
) -> None:
    first = census(session.setup(options=options))
    if (second := census(session.setup(options=options))) != first:
        report.error("setting up a second time loses or copies pieces", Span(file.name))
    session.reload()
    session.settle(LOAD_SECONDS)
    if census(session.table()) != second:
        report.error("saving and loading after setup loses or copies pieces", Span(file.name))
    trial.play(session)
    session.ask_to_save()
    session.call("reset")
    session.settle()
    if left := census(session.table()).total():
        report.error(f"Reset leaves {counted(left, 'piece')} on the table", Span(file.name))
