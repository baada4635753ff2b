"""Fixtures that all tests share."""

import json
import os
from pathlib import Path

import pytest
from support import Project, run_cli

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "tests" / "samples"


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Keep the tests out of the user's cache. Workers of one run share theirs."""
    base = tmp_path_factory.getbasetemp()
    os.environ["TTS_BUILDER_CACHE"] = str(
        (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache"
    )


@pytest.fixture(scope="session")
def shared():
    """Other people's saves and card lists, which lie beside the checkout and never in it."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("the sample files beside the checkout are absent")
    return folder


def _samples(request, ours, real):
    return SAMPLES / ours if request.param == "ours" else request.getfixturevalue("shared") / real


@pytest.fixture(params=["ours", "real"])
def sample_saves(request):
    """A folder of saves that this tool did not build: ours in the game's manner, or the game's."""
    return _samples(request, "saves", "tts/saves")


@pytest.fixture(params=["ours", "real"])
def card_lists(request):
    """A folder of card lists as designers keep them, with expected.json."""
    return _samples(request, "card_lists", "users/files")


@pytest.fixture
def project(tmp_path, monkeypatch):
    folder = tmp_path / "game"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return Project(folder)


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """Return a function that builds a shipped game once, and gives the path of its save."""
    saves = {}

    def build(game, *flags):
        if (game, flags) not in saves:
            out = tmp_path_factory.mktemp(Path(game).name)
            result = run_cli("build", game, "--out", out, *flags)
            assert (result.exit_code, "warning" in result.stderr) == (0, False), result.stderr
            saves[game, flags] = out / json.loads((out / "manifest.json").read_bytes())["save"]
        return saves[game, flags]

    return build


@pytest.fixture(scope="session")
def ruinous_save(built):
    return built(str(ROOT / "cards_yaml" / "ruinous"))
