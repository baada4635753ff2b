"""Import saves, build them untouched, and compare: python -m benchmarks.round_trip SAVE.json...

Nothing is downloaded. Each build is then imported into its own game, which must not change.
"""

import json
import re
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from click.testing import CliRunner

from tts_builder.cli import cli
from tts_builder.saves.reading import walk

# Not the product's own reader, which is to be judged.
_MODULE = re.compile(
    r'^__bundle_register\("([^"]*)", function\(.*?\)\r?\n(.*?)\r?\nend\)\r?\n'
    r"(?=__bundle_register\(|return __bundle_require\()",
    re.DOTALL | re.MULTILINE,
)


def run(*arguments: object) -> str:
    result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
    if result.exit_code:
        raise SystemExit(result.stderr)
    return result.stdout


def comparable(path: Path) -> Any:
    """Return a save with each bundle as its modules, and without what names a piece."""
    save = json.loads(path.read_bytes(), strict=False)
    for thing in (save, *(thing for thing, _ in walk(save))):
        if (script := thing.get("LuaScript") or "").startswith("-- Bundled by luabundle"):
            thing["LuaScript"] = dict(_MODULE.findall(script))
        tags = [tag for tag in thing.get("Tags") or () if not tag.startswith("tts_builder_is_")]
        thing["Tags"] = tags
    labels = (save.pop("ComponentTags", None) or {}).get("labels") or ()
    save["labels"] = [one for one in labels if not one["normalized"].startswith("tts_builder_is_")]
    return save


def is_same_table(original: Path, built: Path) -> bool:
    theirs, ours = comparable(original), comparable(built)
    for (their, _), (our, _) in zip(walk(theirs), walk(ours), strict=True):
        if not their.get("Memo") and "Memo" in our:
            their["Memo"] = our["Memo"]
    return bool(theirs == ours)


def contents(folder: Path) -> dict[Path, bytes]:
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".zip")
    return {path: path.read_bytes() for path in files}


def round_trip(save: Path, scratch: Path) -> bool:
    game, started = scratch / "game", time.process_time()
    run("import", save, "--out", game, "--tts-dir", scratch)
    imported, before = time.process_time() - started, contents(game)
    built = Path(run("build", game, "--out", scratch / "build").strip())
    is_same = is_same_table(save, built)
    for again in (built, save):
        run("import", again, "--out", game, "--tts-dir", scratch)
    is_steady = contents(game) == before
    longest = max(data.count(b"\n") for path, data in before.items() if path.suffix == ".json")
    print(
        f"{save.stem:18} {'same table' if is_same else 'DIFFERS':10}"
        f"  {'steady' if is_steady else 'CHANGED':7} {len(before):5,} files,"
        f" longest JSON {longest:6,} lines, import {imported:.2f} s of CPU",
        flush=True,
    )
    return is_same and is_steady


def main() -> int:
    passed = 0
    for name in sys.argv[1:]:
        with TemporaryDirectory() as scratch:
            passed += round_trip(Path(name), Path(scratch))
    print(f"{passed} of {len(sys.argv) - 1}")
    return passed != len(sys.argv) - 1


if __name__ == "__main__":
    sys.exit(main())
