import json

import jsonschema
import pytest
import yaml
from manual import ROOT
from support import run_cli

GAME_FILES = [
    path
    for folder in ("cards_yaml", "examples")
    for path in sorted((ROOT / folder).glob("*/*.yaml"))
    if isinstance(yaml.load(path.read_bytes(), yaml.CBaseLoader), dict)
]


@pytest.fixture(scope="module")
def editor():
    schema = json.loads(run_cli("schema").stdout)
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


class EditorLoader(yaml.CSafeLoader):
    """Editors read YAML 1.2, in which `on` is a word."""


EditorLoader.yaml_implicit_resolvers = {
    first: resolvers
    for first, resolvers in yaml.CSafeLoader.yaml_implicit_resolvers.items()
    if first != "o"
}


def as_an_editor_reads(text):
    return json.loads(json.dumps(yaml.load(text, EditorLoader)))


@pytest.mark.parametrize("path", GAME_FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_an_editor_accepts_our_own_games(editor, path):
    error = jsonschema.exceptions.best_match(
        editor.iter_errors(as_an_editor_reads(path.read_bytes()))
    )

    assert not error, f"{error.json_path}: {error.message[:300]}"


@pytest.mark.parametrize(
    "text",
    [
        "componets: {}",
        "components: {a: {kind: crad}}",
        "layouts: {a: {layers: [{text: x, colr: red}]}}",
        "setup: {steps: [{take: 1, form: a, to: b}]}",
        "places: {a: {kind: heap}}",
    ],
)
def test_an_editor_marks_a_slip(editor, text):
    assert not editor.is_valid(as_an_editor_reads(text))
