"""Reading the manual's code blocks, and following a walk-through as a reader would."""

import os
import re
import shlex
from pathlib import Path
from typing import NamedTuple

from support import run_cli

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]


class Block(NamedTuple):
    language: str
    file: str  # Named after the language: ```csv cards.csv. After a "+", it adds to that file.
    text: str


def blocks_in(text):
    found = re.findall(r"^```(\w*) ?(\S*)\n(.*?)^```$", text, re.M | re.S)
    return [Block(*parts) for parts in found]


def blocks(page):
    return blocks_in(page.read_text("utf-8"))


def write_block(block):
    path = Path(block.file.removeprefix("+"))
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a" if block.file.startswith("+") else "w", encoding="utf-8") as file:
        file.write(block.text)


def run_line(line):
    program, *arguments = shlex.split(line, comments=True)
    assert program == "tts-builder", line
    result = run_cli(*arguments)
    assert result.exit_code == 0, f"{line}\n{result.stderr}"
    return result.output


def follow(page, before=None):
    """Write each block that names a file, run each `sh` block, and return what the commands print.

    `before` maps the start of a command to what the reader does first, such as playing a game.
    """
    printed = []
    for block in blocks(page):
        if block.file:
            write_block(block)
        for line in block.text.splitlines() if block.language == "sh" else ():
            for start, prepare in (before or {}).items():
                if line.startswith(start):
                    prepare()
            if line.startswith("cd "):
                os.chdir(shlex.split(line)[1])
            else:
                printed.append(run_line(line))
    return printed
