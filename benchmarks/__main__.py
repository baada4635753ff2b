"""`python -m benchmarks`."""

import compileall
import os
import platform
import tempfile
from pathlib import Path

import click

from benchmarks.bench import Bench
from benchmarks.cases import CASES
from benchmarks.measuring import ROOT

_CASES = "\b\nCases:\n" + "\n".join(f"  {name:10} {case.__doc__}" for name, case in CASES.items())


@click.command(epilog=_CASES)
@click.argument("cases", nargs=-1, type=click.Choice(list(CASES)), metavar="[CASE]...")
@click.option(
    "--work",
    type=click.Path(file_okay=False, path_type=Path),
    default=Path(tempfile.gettempdir(), "tts-builder-benchmark"),
    show_default=True,
    help="Where the workloads, the peers and the outputs are kept.",
)
@click.option("--rounds", type=click.IntRange(1), default=3, show_default=True, help="Of each run.")
@click.option("--slow-peers", metavar="PYTHON", help="Add DeckSmith and protograf, on Python 3.13.")
def main(cases: tuple[str, ...], work: Path, rounds: int, slow_peers: str | None) -> None:
    """Measure tts-builder, by default in every case, and print Markdown tables."""
    if os.name != "posix":
        raise click.ClickException("the benchmark needs Linux or macOS")
    for package in ("tts_builder", "benchmarks"):
        compileall.compile_dir(ROOT / package, quiet=1)
    bench = Bench(work.resolve(), rounds, slow_peers)
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in cases or CASES:
        CASES[name](bench)
    print("\n| Figure | Measured | Goal | |\n|---|--:|---|---|", *bench.goals, sep="\n")
    if bench.mismatches:
        raise click.ClickException(
            "\n".join(["these outputs show other cards:", *bench.mismatches])
        )


main(prog_name="python -m benchmarks")
