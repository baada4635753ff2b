"""The starter game, under the name of its new folder."""

from pathlib import Path

from tts_builder.new_game.plan import SCHEMA_COMMENT, Plan
from tts_builder.source.yaml_writer import one_line

STARTER = Path(__file__).with_name("starter")


def starter_plan(title: str) -> Plan:
    plan: Plan = {}
    for path in sorted(STARTER.rglob("*.*")):
        name = path.relative_to(STARTER).as_posix()
        if path.suffix == ".yaml":
            text = path.read_text("utf-8").replace("name: My Game\n", f"name: {one_line(title)}\n")
            plan[name] = (SCHEMA_COMMENT + text).encode(errors="replace")
        elif path.suffix == ".csv":  # Without the mark, Excel would save other scripts as "?".
            plan[name] = path.read_text("utf-8").encode("utf-8-sig")
        else:
            plan[name] = path
    return plan
