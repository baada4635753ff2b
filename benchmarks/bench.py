"""What the cases share: the work folder, the peers, and the printing of results."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks import tools
from benchmarks.measuring import Cost, Job, in_turn
from benchmarks.workload import Deck, system_font


@dataclass
class Bench:
    work: Path
    rounds: int
    peer_python: str | None  # None leaves the slow peers out.
    goals: list[str] = field(default_factory=list)
    mismatches: list[str] = field(default_factory=list)
    decks: dict[Path, Deck] = field(default_factory=dict)

    def deck(self, count: int, name: str = "deck") -> Deck:
        if (folder := self.work / f"{name}-{count}") not in self.decks:
            print(f"Preparing {count:,} cards ...", file=sys.stderr)
            self.decks[folder] = Deck.make(folder, count, system_font())
        return self.decks[folder]

    def out(self, name: str) -> Path:
        return self.work / "out" / name

    def peers(self, deck: Deck, *, as_pdf: bool = False) -> list[tools.DeckJob]:
        """Return Typst's job, and then any of the slow peers."""
        jobs = [tools.typst(deck, self.out("typst" + "-pdf" * as_pdf), as_pdf=as_pdf)]
        if not self.peer_python:
            return jobs
        for name, job in (("decksmith", tools.decksmith), ("protograf", tools.protograf)):
            programs = tools.install_peer(name, self.work / "peers", self.peer_python)
            jobs.append(job(programs, deck, self.out(name + "-pdf" * as_pdf), as_pdf=as_pdf))
        return jobs

    def measure(self, title: str, jobs: Sequence[Job], *, is_brief: bool = False) -> list[Cost]:
        """Run the jobs, check their cards, and print their costs beside those of the first."""
        costs = in_turn(jobs, self.rounds * (3 if is_brief else 1), self._check)
        print(f"\n| {title} | Wall s | CPU s | Peak MB | Time ratio | Memory ratio |")
        print("|---|--:|--:|--:|--:|--:|")
        for job, (seconds, cpu_seconds, peak_mb, _) in zip(jobs, costs, strict=True):
            ratios = f"{seconds / costs[0].seconds:.2f} | {peak_mb / costs[0].peak_mb:.2f}"
            print(f"| {job.label} | {seconds:.2f} | {cpu_seconds:.2f} | {peak_mb:.0f} | {ratios} |")
        sys.stdout.flush()
        return costs

    def at_most(self, what: str, value: float, goal: float, unit: str) -> None:
        self._note(what, value, unit, f"at most {round(goal, 3):g}", value <= goal)

    def at_least(self, what: str, value: float, goal: float, unit: str) -> None:
        self._note(what, value, unit, f"at least {goal:g}", value >= goal)

    def faster(self, what: str, own: Cost, peers: Sequence[Cost], goal: float) -> None:
        ratio = min(peer.seconds for peer in peers) / own.seconds
        self.at_least(f"{what}: speed over the fastest peer's", ratio, goal, "times")

    def _note(self, what: str, value: float, unit: str, goal: str, is_met: bool) -> None:
        verdict = "met" if is_met else "**missed**"
        self.goals.append(f"| {what} | {value:.3g} {unit} | {goal} | {verdict} |")

    def _check(self, job: Job) -> None:
        if isinstance(job, tools.DeckJob) and (faults := job.faults()):
            self.mismatches.append(f"{job.label}, in {job.folder}: {'; '.join(faults)}.")
            print(self.mismatches[-1], file=sys.stderr)
