import ast
import graphlib
import re
import tomllib
from collections import Counter
from pathlib import Path

import grimp
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tts_builder.source.locating import shipped_games

ROOT = Path(__file__).parent.parent
HELP_EXAMPLE = re.compile(r"^ +tts-builder .*", re.MULTILINE)
PACKAGE = ROOT / "tts_builder"
TEXT_SUFFIXES = (".css", ".html", ".j2", ".jinja", ".js", ".lua", ".py", ".yaml")


@pytest.mark.parametrize("folder", ["tts_builder", "lua_templates"])
def test_the_engine_names_no_shipped_game_outside_help_examples(folder):
    games = shipped_games()
    name = re.compile(rf"(?<![a-z])(?:{'|'.join(map(re.escape, games))})", re.IGNORECASE)
    paths = [path for path in (ROOT / folder).rglob("*") if path.suffix in TEXT_SUFFIXES]
    naming = []
    for path in paths:
        text = path.read_text("utf-8")
        if path.parent.name == "cli":
            text = HELP_EXAMPLE.sub("", text)
        naming += [f"{path.name}: {line}" for line in text.splitlines() if name.search(line)]

    assert games and paths
    assert naming == []


def test_the_architecture_page_names_only_files_that_exist():
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    named = re.findall(r"`([\w./]+(?:/|\.py|\.lua|\.md|\.toml))[`:]", page)

    assert named
    assert [
        n for n in named if not ((ROOT / n).exists() or (ROOT / "tts_builder" / n).exists())
    ] == []


def modules():
    for path in sorted(PACKAGE.rglob("*.py")):
        yield path.relative_to(PACKAGE).as_posix(), ast.parse(path.read_bytes())


def test_no_two_classes_share_a_name():
    classes = (node for _, tree in modules() for node in tree.body)
    names = Counter(node.name for node in classes if isinstance(node, ast.ClassDef))

    assert names["Item"] == 1
    assert [name for name, uses in names.items() if uses > 1 and not name.startswith("_")] == []


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("tts_builder", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}

    assert len(list(graphlib.TopologicalSorter(imports).static_order())) == len(imports)


WRITING = {"write_whole", "write_bytes", "write_text", "unlink", "rename", "rmtree", "touch"}
OWN_FOLDERS = {
    "building/freshness.py": "the build's cache",
    "building/kept_rulebook.py": "the build's cache",
    "building/texture_cache.py": "the build's cache",
    "building/output.py": "a killed build's temporary files, and the list of updated saves",
    "errata/reprinting.py": "the user's cache",
    "rulebook/typesetting.py": "a temporary folder for Typst",
    "render/svg.py": "a temporary font file",
    "simulator/helpers.py": "a temporary folder for the helpers' orders",
    "importing/gathering.py": "the ledger's staging folder",
    "importing/importer.py": "the ledger's staging folder",
}


def test_only_caches_are_written_without_the_ledger():
    def writes(node):
        is_method = isinstance(node, ast.Attribute) and node.attr in WRITING
        return is_method or (isinstance(node, ast.Name) and node.id == "write_whole")

    writers = {name for name, tree in modules() if any(map(writes, ast.walk(tree)))}

    assert {name for name in writers if not name.startswith("storage/")} == set(OWN_FOLDERS)


def pinned(name):
    lines = re.findall(r"^([\w.-]+)==([\w.]+)", (ROOT / name).read_text("utf-8"), re.MULTILINE)
    return set(lines)


def test_the_lock_files_agree_with_the_project_and_with_each_other():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    running, testing = pinned("requirements.lock"), pinned("requirements-dev.lock")

    assert running < testing
    for wanted, locked in (
        (project["dependencies"], dict(running)),
        (project["optional-dependencies"]["dev"], dict(testing)),
    ):
        for one in map(Requirement, wanted):
            assert locked[canonicalize_name(one.name)] in one.specifier, f"run .ci/lock: {one}"


def unannotated(lua):
    """Return each parameter of a named function that has no ---@param line above it."""
    functions = re.findall(r"((?:^--.*\n)*)^(?:local )?function ([\w.:]+)\((.*)\)", lua, re.M)
    return [
        f"{name}({parameter})"
        for comment, name, parameters in functions
        for parameter in re.findall(r"\w+|\.\.\.", parameters)
        if parameter != "_" and not re.search(rf"---@param {re.escape(parameter)}\?? ", comment)
    ]


def test_new_lua_files_carry_annotations():
    exempt = re.findall(r'"([^"]+\.lua)"', (ROOT / ".luacheckrc").read_text("utf-8"))
    paths = (path for top in (PACKAGE, ROOT / "lua_templates") for path in top.rglob("*.lua"))
    new = [path for path in paths if path.relative_to(ROOT).as_posix() not in exempt]

    assert unannotated("---@param a string\nlocal function f(a, b)\nend") == ["f(b)"]
    assert [name for path in new for name in unannotated(path.read_text("utf-8"))] == []
