"""What is measured, and the goal for each figure."""

import os
import re
import shutil
import statistics
import sys
import time
from dataclasses import replace
from pathlib import Path

from benchmarks import tools, workload
from benchmarks.bench import Bench
from benchmarks.measuring import ROOT, Cost, Job, script
from benchmarks.tools import TTS_BUILDER

CARDS = 200


def sheets(bench: Bench) -> None:
    """200 cards to sheets, cold, beside the floor and the peers."""
    deck = bench.deck(CARDS)
    jobs = [
        tools.build("tts-builder, JPEG sheets and save", deck, bench.out("sheets")),
        tools.floor(deck, bench.out("floor")),
        tools.build("tts-builder --png", deck, bench.out("png"), "--png"),
        *bench.peers(deck),
    ]
    own, floor, png, *peers = bench.measure("200 cards to images, cold", jobs, is_brief=True)
    bench.faster("Sheets (our JPEG, their PNG)", own, peers, 5.5)
    bench.at_least("Sheets: speed over the floor's", floor.seconds / own.seconds, 1.2, "times")
    bench.faster("PNG sheets", png, peers, 3)
    ours, typsts = (_bytes_in(bench.out(name)) for name in ("png/mod/assets", "typst"))
    bench.at_most("PNG sheets: size over Typst's", ours / typsts, 1.2, "times")


def _bytes_in(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.glob("*.png"))


def pdf(bench: Bench) -> None:
    """200 cards to a print PDF, beside the peers; and 2,000 cards, beside Typst."""
    deck = bench.deck(CARDS)
    printing = tools.print_pdf("tts-builder", deck, bench.out("pdf"))
    large = tools.print_pdf("tts-builder, 2,000 cards", bench.deck(2000), bench.out("pdf-2000"))
    jobs = [printing, *bench.peers(deck, as_pdf=True)]
    own, *peers = bench.measure("200 cards to a PDF, cold", jobs, is_brief=True)
    jobs = [large, tools.typst(large.deck, bench.out("typst-pdf"), as_pdf=True)]
    own_large, typst_large = bench.measure("2,000 cards to a PDF, cold", jobs)
    bench.faster("PDF", own, peers, 1.4)
    bench.faster("PDF of 2,000 cards", own_large, [typst_large], 3)
    size = (printing.folder / "deck.pdf").stat().st_size
    bench.at_most("PDF: size over that of its art", size / deck.read_art(), 1.1, "times")
    bench.at_most("PDF of 2,000 cards: memory", own_large.peak_mb, 250, "MB")


def _built(bench: Bench, count: int) -> tools.DeckJob:
    job = tools.build(
        f"tts-builder, {count:,} cards", bench.deck(count), bench.out(f"warm-{count}")
    )
    job.run()
    return replace(job, is_cold=False)


def edit(bench: Bench) -> None:
    """One card's text changed, among 200 cards and among 2,000, beside the peers."""
    small, large = (_built(bench, count) for count in (CARDS, 2000))
    typst, *slow = bench.peers(small.deck)
    typst.run()
    jobs = [
        replace(job, before=job.deck.edit_one_card, is_cold=False) for job in (small, large, typst)
    ]
    jobs += slow  # Neither makes use of its last output.
    own, own_large, *peers = bench.measure("One card's text changed", jobs, is_brief=True)
    bench.faster("One edit (our JPEG, their PNG)", own, peers, 3.2)
    bench.at_most("One edit among 2,000 cards", own_large.seconds, 1.4, "s")


def _median(cost: Cost) -> float:
    return statistics.median(map(float, cost.printed.split()))


def _chromium() -> str | None:
    if not (browser := shutil.which("chromium") or shutil.which("google-chrome")):
        print("No Chromium is installed, so the preview is not measured.", file=sys.stderr)
    return browser


def reprint(bench: Bench) -> None:
    """The PDF of 200 cards after an edit, under `watch` and in a Typst that is kept running."""
    deck = bench.deck(CARDS, "watched")
    own = replace(
        tools.print_pdf("tts-builder watch --pdf", deck, bench.out("reprint")),
        commands=[(*script("time_edits"), deck.folder, "pdf")],
    )
    typst = Job("Typst", bench.out("alive"), [(*script("with_typst"), deck.folder, "alive")])
    ours, theirs = map(_median, bench.measure("Starting, and nine edits", [own, typst]))
    bench.at_most("The PDF after an edit, from the save; Typst's is the goal", ours, theirs, "s")


def watch(bench: Bench) -> None:
    """Edits among 200 cards under `watch`, until the page shows them. It needs Chromium."""
    if not (browser := _chromium()):
        return
    command = (*script("time_edits"), bench.deck(CARDS, "watched").folder)
    jobs = [Job(one, bench.out("watch"), [(*command, one, browser)]) for one in ("card", "layout")]
    card, layout = map(_median, bench.measure("Starting, and some edits", jobs))
    bench.at_most("A card's edit, until the page shows it", card, 0.15, "s")
    bench.at_most("A layout's edit, until the page shows it", layout, 0.4, "s")


def memory(bench: Bench) -> None:
    """30 languages of 50 cards; and 30 cards, each with a PNG of 8,000 x 6,000 pixels."""
    translated, large = bench.deck(50, "translated"), bench.deck(30, "large-art")
    translated.translate(30)
    large.enlarge_art((8000, 6000))
    command = (*TTS_BUILDER, "build", translated.folder, "--out", "mod", "--lang", "all")
    jobs = [
        Job("30 languages of 50 cards", bench.out("languages"), [command]),
        tools.build("30 cards with huge PNGs", large, bench.out("large-art")),
    ]
    languages, art = bench.measure("Memory, cold", jobs)
    bench.at_most("30 languages of 50 cards: memory", languages.peak_mb, 400, "MB")
    bench.at_most("30 cards with huge PNGs: memory", art.peak_mb, 600, "MB")


def check(bench: Bench) -> None:
    """Checking a game with 2,000 pieces in play, and Ruinous."""
    games = {
        "2,000 pieces": workload.make_crowded_game(bench.work / "crowded", 2000),
        "Ruinous": _copy_of_ruinous(bench),
    }
    jobs = [
        Job(label, bench.out("check"), [(*TTS_BUILDER, "check", game)])
        for label, game in games.items()
    ]
    crowded, _ = bench.measure("Checking, cold", jobs)
    bench.at_most("Checking 2,000 pieces in play", crowded.seconds, 5, "s")


def unchanged(bench: Bench) -> None:
    """A build with nothing changed, and --help, beside a bare interpreter."""
    jobs = [
        Job("python -c pass", bench.out("bare"), [(sys.executable, "-c", "pass")]),
        Job("tts-builder --help", bench.out("help"), [(*TTS_BUILDER, "--help")]),
        *(_built(bench, count) for count in (CARDS, 2000)),
    ]
    bare, helping, own, large = bench.measure("Nothing changed", jobs, is_brief=True)
    bench.at_most("--help, beyond a bare interpreter", helping.seconds - bare.seconds, 0.1, "s")
    bench.at_most("No change, beyond a bare interpreter", own.seconds - bare.seconds, 0.15, "s")
    bench.at_most("No change", own.seconds, 0.2, "s")
    bench.at_most("No change among 2,000 cards", large.seconds, 0.4, "s")


def scale(bench: Bench) -> None:
    """2,000 and 10,000 cards to sheets, cold."""
    jobs = [
        tools.build(f"{count:,} cards", bench.deck(count), bench.out("scale"))
        for count in (2000, 10_000)
    ]
    small, large = bench.measure("Large decks, cold", jobs)
    growth = large.seconds / small.seconds / 5
    bench.at_most("Time a card at 10,000 cards over that at 2,000", growth, 1.1, "times")
    bench.at_most("2,000 cards: memory", small.peak_mb, 400, "MB")
    bench.at_most("10,000 cards: memory", large.peak_mb, 400, "MB")


def cores(bench: Bench) -> None:
    """2,000 cards to sheets on one core and on two."""
    if not hasattr(os, "sched_getaffinity") or len(os.sched_getaffinity(0)) < 2:
        print("\nLeft out `cores`: it needs Linux and two cores.")
        return
    job = tools.build("", bench.deck(2000), bench.out("scale"))
    jobs = [replace(job, label="two cores", cores=2), replace(job, label="one core", cores=1)]
    two, one = bench.measure("2,000 cards, cold", jobs)
    bench.at_least("Speed on two cores over that on one", one.seconds / two.seconds, 1.7, "times")


def _copy_of_ruinous(bench: Bench) -> Path:
    for part in ("cards_yaml", "art"):
        shutil.rmtree(target := bench.work / "games" / part / "ruinous", ignore_errors=True)
        shutil.copytree(ROOT / part / "ruinous", target)
    return bench.work / "games" / "cards_yaml" / "ruinous"


def ruinous(bench: Bench) -> None:
    """Ruinous with its SVG art: cold, and after one card's edit."""
    game = _copy_of_ruinous(bench)

    def edit_one_card() -> None:
        cards, new = game / "items" / "ego.yaml", f"\n  text: Gain {time.time_ns() % 10**6} Power."
        source = cards.read_text(encoding="utf-8")
        texts = list(re.finditer(r"\n  text: [^>|\n].*", source))
        start, end = texts[len(texts) // 2].span()
        cards.write_text(source[:start] + new + source[end:], encoding="utf-8")

    job = Job("cold", bench.out("ruinous"), [(*TTS_BUILDER, "build", game, "--out", "mod")])
    editing = replace(job, label="one card's text changed", before=edit_one_card, is_cold=False)
    cold, edited = bench.measure("Ruinous", [job, editing], is_brief=True)
    bench.at_most("Ruinous, cold", cold.seconds, 4, "s")
    bench.at_most("Ruinous, cold: memory", cold.peak_mb, 400, "MB")
    bench.at_most("Ruinous, one edit", edited.seconds, 0.8, "s")


def rulebook(bench: Bench) -> None:
    """Ruinous's rulebook once its pictures are built, and what a rebuild pays for having one."""
    game, folder = _copy_of_ruinous(bench), bench.out("rulebook")
    shutil.copytree(game, bare := game.with_name("ruinous_bare"), dirs_exist_ok=True)
    shutil.copytree(ROOT / "art" / "ruinous", bare, dirs_exist_ok=True)
    source = (bare / "game.yaml").read_text(encoding="utf-8")
    (bare / "game.yaml").write_text(re.sub(r"\nrulebook:\n(  .*\n)+", "\n", source), "utf-8")

    def edit_the_rules() -> None:
        with (game / "rulebook" / "about.md").open("a", encoding="utf-8") as page:
            page.write(f" {time.time_ns() % 10**6}")

    typesetting = Job("rulebook", folder, [(*TTS_BUILDER, "rulebook", game, "--out", "rules.pdf")])
    jobs = [replace(typesetting, is_cold=False, before=edit_the_rules)]
    for label, one in (("with a rulebook", game), ("without", bare)):
        # A new file beside the game's makes a build look at everything again.
        def disturb(one: Path = one) -> None:
            (one / f"note-{time.time_ns()}.txt").touch()

        command = (*TTS_BUILDER, "build", one)
        jobs.append(Job(f"rebuild {label}", folder, [command], is_cold=False, before=disturb))
    for job in jobs:
        job.run()
    book, with_book, without = bench.measure("Ruinous's rulebook", jobs, is_brief=True)
    bench.at_most("A rulebook, once its pictures are built", book.seconds, 2, "s")
    share = with_book.seconds / without.seconds
    bench.at_most("A rebuild with a rulebook, over one without", share, 1.05, "times")


def setups(bench: Bench) -> None:
    """1,000 setups of Ruinous in the simulator."""
    command = (
        *TTS_BUILDER,
        "simulate",
        _copy_of_ruinous(bench),
        "--players",
        "4",
        "--runs",
        "1000",
    )
    (cost,) = bench.measure("Simulating", [Job("1,000 setups", bench.out("setups"), [command])])
    bench.at_most("1,000 setups of Ruinous", cost.seconds, 10, "s")


def play(bench: Bench) -> None:
    """Presses and scores on the table of Ruinous for four, in the simulator."""
    command = (*script("time_play"), _copy_of_ruinous(bench))
    (cost,) = bench.measure("Playing", [Job("60 presses and scores", bench.out("play"), [command])])
    press, score = map(float, cost.printed.split()[-2:])
    bench.at_most("A press on a table of Ruinous", press, 20, "ms")
    bench.at_most("A score on a table of Ruinous", score, 20, "ms")


def text(bench: Bench) -> None:
    """Laying out and painting 1,000 cards of 80 words."""
    game = workload.make_wordy_game(bench.work / "wordy", 1000)
    job = Job("1,000 cards of 80 words", bench.out("text"), [(*script("time_text"), game)])
    (cost,) = bench.measure("Text", [job])
    bench.at_most("Laying out and painting a text-heavy card", _median(cost), 3, "ms")


def moves(bench: Bench) -> None:
    """Moves on the table of Ruinous for four, in the preview. It needs Chromium."""
    if not (browser := _chromium()):
        return
    job = Job("Ruinous", bench.out("moves"), [(*script("time_moves"), "ruinous", browser)])
    (cost,) = bench.measure("Opening the Table tab, and some thirty moves", [job])
    times = sorted(float(line.split()[0]) / 1000 for line in cost.printed.splitlines())
    bench.at_most("A move in the preview, median", statistics.median(times), 0.3, "s")
    bench.at_most("A move in the preview, slowest tenth", times[len(times) * 9 // 10], 0.3, "s")


def svg(bench: Bench) -> None:
    """200 cards from an SVG layout, beside the same design in YAML; and checking them."""
    deck = bench.deck(CARDS)
    game = deck.as_svg_layout()
    jobs = [
        tools.build("from YAML layers", deck, bench.out("sheets")),
        Job("from an SVG", bench.out("svg"), [(*TTS_BUILDER, "build", game, "--out", "mod")]),
        Job("check, with its preflight", bench.out("check"), [(*TTS_BUILDER, "check", game)]),
    ]
    layers, drawn, _ = bench.measure("An SVG layout, cold", jobs, is_brief=True)
    bench.at_most("An SVG layout: time over YAML's", drawn.seconds / layers.seconds, 1.25, "times")


def importing(bench: Bench) -> None:
    """Importing a save of 5,000 objects, without their images."""
    save = workload.make_large_save(bench.work / "saves" / "large.json", 5000)
    job = Job(
        "5,000 objects", bench.out("import"), [(*TTS_BUILDER, "import", save, "--out", "game")]
    )
    (cost,) = bench.measure("Importing", [job])
    bench.at_most("Importing 5,000 objects", cost.seconds, 5, "s")
    bench.at_most("Importing 5,000 objects: memory", cost.peak_mb, 500, "MB")


def refusal(bench: Bench) -> None:
    """Refusing faces that are past their budget: a card and a board, with 9,000 shadows each."""
    # A refusal's exit status is 1, which a job takes for a failure.
    refused = "import subprocess, sys; sys.exit(subprocess.call(sys.argv[1:]) != 1)"
    layer = '{rect: full, fill: "#f008", shadow: {blur: 5}, repeat: 9000}'
    jobs = []
    for kind, size in (("card", [63.5, 88.9]), ("board", [700, 700])):
        (game := bench.work / f"shadowed-{kind}").mkdir(parents=True, exist_ok=True)
        (game / "game.yaml").write_text(
            f"format: 1\nname: Shadows\nlayouts: {{a: {{size: {size}, layers: [{layer}]}}}}\n"
            f"components: {{a: {{kind: {kind}, face: a}}}}\n",
            encoding="utf-8",
        )
        command = (sys.executable, "-c", refused, *TTS_BUILDER, "build", game)
        jobs.append(Job(f"a {kind}", bench.out(f"refusal-{kind}"), [command]))
    costs = bench.measure("Refusing a face", jobs)
    bench.at_most("Refusing a face", max(cost.seconds for cost in costs), 10, "s")
    bench.at_most("Refusing a face: memory", max(cost.peak_mb for cost in costs), 1000, "MB")


CASES = {
    case.__name__: case
    for case in (
        sheets,
        pdf,
        edit,
        reprint,
        watch,
        unchanged,
        ruinous,
        memory,
        check,
        rulebook,
        setups,
        play,
        moves,
        text,
        svg,
        importing,
        refusal,
        cores,
        scale,
    )
}
