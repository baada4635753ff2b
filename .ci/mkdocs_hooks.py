"""MkDocs hooks, so that the same pages read well on GitHub and on the site."""

import re
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

ROOT = Path(__file__).parent.parent
SHOWN = ("*.md", "LICENSE", "docs/**/*.*", *(f"examples/*/*.{e}" for e in ("yaml", "csv", "svg")))


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """Lay the site out as the repository is, since pages link to files outside docs/."""
    theme = [file for file in files if file.src_dir != config.docs_dir]
    names = [path.relative_to(ROOT).as_posix() for glob in SHOWN for path in ROOT.glob(glob)]
    ours = [File(name, str(ROOT), config.site_dir, config.use_directory_urls) for name in names]
    return Files([*theme, *ours])


def on_page_markdown(markdown: str, **_: Any) -> str:
    """Title each block that names its file, and drop the escape that GitHub needs in a table."""
    markdown = re.sub(r"(?m)^```(\w+) \+(\S+)$", r'```\1 title="\2, continued"', markdown)
    markdown = re.sub(r"(?m)^```(\w+) ([\w./-]+)$", r'```\1 title="\2"', markdown)
    markdown = re.sub(r"(?m)^```csv\b", "```text", markdown).replace("```console", "```sh")
    return re.sub(r"(?m)^\|.*", lambda row: row[0].replace("\\|", "|"), markdown)
