"""Print the CPU milliseconds of presses and of scores in a game of four: `time_play.py GAME`.

A press counts from the call until the table rests, so the simulator's own work is in it too.
"""

import random
import statistics
import sys
import time
from collections.abc import Callable

from tts_builder.building.assemble import draft_save
from tts_builder.diagnostics import Report
from tts_builder.load import load_project
from tts_builder.simulator.running import answer_at_random
from tts_builder.simulator.session import Session

PRESSES = 60


def milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def main(game: str) -> None:
    save, read_asset = draft_save(load_project(game, Report()))
    session, chance = Session(save, players=4, read_asset=read_asset), random.Random(0)
    session.setup(seed=1)
    presses, scores = [], []

    def press() -> None:
        session.call("playButton", chosen)
        session.settle()

    for _ in range(PRESSES):
        chosen = chance.choice(session.call("gameButtons"))
        cost = milliseconds(press)
        status = session.call("setupStatus")
        if status.get("choices"):
            answer_at_random(session.call, session.settle, chance)
        elif not status.get("problem"):
            presses.append(cost)
        scores.append(milliseconds(lambda: session.call("gameScores")))
    print(statistics.median(presses), statistics.median(scores))


main(sys.argv[1])
