"""What a newcomer meets at the prompt: examples and completion."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner
from manual import ROOT
from support import run_cli

from tts_builder.cli import COMMANDS, cli


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_examples_that_it_can_parse(name):
    examples = re.findall(rf"^ +tts-builder {name}\b(.*)$", run_cli(name, "--help").stdout, re.M)

    assert examples
    command = cli.get_command(click.Context(cli), name)
    for example in examples:
        words = shlex.split(re.split(r" [>|] ", example)[0], comments=True)
        command.make_parser(click.Context(command)).parse_args(words)


def test_help_groups_the_commands_by_job():
    sections = run_cli("--help").stdout.split("\n\n")

    [paper] = [section for section in sections if section.startswith("Put it on paper:")]
    assert re.findall(r"(?m)^  (\w+)", paper) == ["print", "rulebook", "box", "export"]


def test_a_commands_help_keeps_the_options_for_a_lone_table_apart():
    own, lone = run_cli("build", "--help").stdout.split("without a game file:")

    assert ("--png" in own, "--header" in own) == (True, False)
    assert ("--png" in lone, "--header" in lone) == (False, True)


def completions(typed):
    environment = {"_TTS_BUILDER_COMPLETE": "bash_complete", "COMP_WORDS": f"tts-builder {typed}"}
    environment["COMP_CWORD"] = str(len(typed.split(" ")))
    result = CliRunner(catch_exceptions=False).invoke(cli, env=environment, prog_name="tts-builder")
    return result.stdout.split()


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("pu", ["plain,pull", "plain,publish"]),
        ("build rui", ["plain,ruinous"]),
        ("install --comp", ["plain,--component"]),
        ("new mine --from ree", ["plain,reef"]),
        ("check ./sa", ["file,./sa"]),
    ],
)
def test_tab_completes_commands_options_and_games(typed, offered):
    assert completions(typed) == offered


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_each_documented_shell_gets_its_script(shell):
    page = (ROOT / "docs" / "commands.md").read_text("utf-8")
    variable, value = re.search(rf"(\w+)=({shell}_source)", page).groups()

    result = CliRunner().invoke(cli, env={variable: value}, prog_name="tts-builder")
    assert f"{variable}={shell}_complete" in result.stdout


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("bash"), reason="needs a new Bash")
def test_the_documented_line_works_in_bash():
    line = re.search(
        r"`(eval [^`]*bash_source[^`]*)`", (ROOT / "docs/commands.md").read_text("utf-8")
    )
    script = f"""{line[1]}
        function=$(complete -p tts-builder | sed 's/.*-F //; s/ .*//')
        COMP_WORDS=(tts-builder build rui); COMP_CWORD=2
        $function tts-builder; echo "${{COMPREPLY[@]}}"
    """
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

    result = subprocess.run(
        ["bash", "-c", script], env={**os.environ, "PATH": path}, capture_output=True, text=True
    )
    assert result.stdout.split() == ["ruinous"]
