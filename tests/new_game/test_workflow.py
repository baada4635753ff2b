"""The workflow's scripts, run against a Git repository in a temporary folder."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tts_builder.saves.urls import urls_in

BASE = "https://me.github.io/game"

pytestmark = pytest.mark.skipif(
    sys.platform == "win32" or not shutil.which("git") or not shutil.which("bash"),
    reason="the workflow runs with Bash and Git",
)


def bash(script, folder, **variables):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    own = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    environment = own | {"PATH": path, "GIT_CONFIG_GLOBAL": os.devnull, **variables}
    return subprocess.run(
        ["bash", "-ec", script], cwd=folder, env=environment, capture_output=True, text=True
    )


@pytest.fixture
def workflow(project):
    project.write("cards.csv", "name\nOld\n")
    assert project.run("new", ".", "--from", "cards.csv").exit_code == 0
    return yaml.safe_load(Path(".github/workflows/publish.yml").read_bytes())


def script_of(workflow, job, start):
    steps = workflow["jobs"][job]["steps"]
    return next(step["run"] for step in steps if step.get("name", "").startswith(start))


def test_it_stops_until_the_tools_source_is_set(workflow):
    result = bash(script_of(workflow, "check", "Install"), ".", **workflow["env"])

    assert result.returncode == 1
    assert "Set TTS_BUILDER_SOURCE" in result.stdout


def test_a_fresh_runner_keeps_the_assets_of_the_version_before(project, workflow):
    commit = "git add -A && git -c user.name=A -c user.email=a@example.org commit -qm cards"
    assert bash("git init -q -b main", ".").returncode == 0
    urls = []
    for name in ("Old", "New"):
        project.write("cards.csv", f"name\n{name}\n")
        clone = f"git clone -q --depth 1 {project.folder.as_uri()} ../{name}/game"
        assert bash(f"{commit} && {clone}", ".").returncode == 0
        runner = Path("..", name, "game")
        result = bash(
            script_of(workflow, "publish", "Add"), runner, BASE_URL=BASE, FLAGS="--dpi 30"
        )
        assert result.returncode == 0, result.stderr
        urls.append(set(urls_in(json.loads((runner / "site/game.json").read_bytes()))))

    assert urls[0] != urls[1]
    assert all(Path(url.replace(BASE, "../New/game/site")).is_file() for url in urls[0] | urls[1])
    assert not (runner / "site/cards.csv").exists()
