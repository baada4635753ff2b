"""A save's scripts: reading all of them, running those that load, and saying what was left out."""

from collections.abc import Sequence

from tts_builder.diagnostics import Report, Span, counted, listed
from tts_builder.saves.game_lua import syntax_fault
from tts_builder.saves.reading import SaveObject, itself_and_within, walk
from tts_builder.simulator.scenarios import Coverage


def has_scripts(save: SaveObject) -> bool:
    return any(_script_of(thing) for thing in itself_and_within(save))


def _script_of(thing: SaveObject) -> str:
    script = thing.get("LuaScript")
    return script if isinstance(script, str) and script.strip() else ""


def read_scripts(save: SaveObject, report: Report, coverage: Coverage) -> bool:
    """Report each object's script that is not Lua. Return whether those on the table are."""
    first_with: dict[str, SaveObject] = {}
    for thing in (*save["ObjectStates"], *(thing for thing, _ in walk(save))):
        first_with.setdefault(_script_of(thing), thing)
    first_with.pop("", None)
    on_the_table, can_load = set(map(_script_of, save["ObjectStates"])), True
    for script, thing in first_with.items():
        if fault := syntax_fault(script):
            line = script.splitlines()[fault.line - 1 : fault.line] or [""]
            span = Span(f"object {thing.get('GUID')}", fault.line, source_line=line[0])
            report.error(f"this is not valid Lua: {fault.message}", span, "mend the line")
            can_load &= script not in on_the_table
    coverage.idle_scripts = first_with.keys() - on_the_table
    return can_load


def verdict(name: str, checked: Sequence[str], coverage: Coverage) -> str:
    """Return the last words of a check that has found no error."""
    opening = "checked only" if coverage.is_stopped or coverage.has_guesses else "no errors in"
    lines = [f"{name}: {opening} {listed(checked)}."]
    idle = len(coverage.idle_scripts)
    left = [f"{counted(idle, 'script')} in containers and states (read, but not run)"] * (idle > 0)
    left += coverage.unchecked
    lines += ["Unchecked:", *(f"  {what}" for what in left)] if left else []
    return "\n".join(lines)
