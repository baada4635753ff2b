"""The cookbook's games of play, played to their end."""

from manual import ROOT
from playing import answer, ids, press, waiting

from tts_builder.building.assemble import draft_save
from tts_builder.diagnostics import Report
from tts_builder.load import load_project
from tts_builder.simulator.session import Session


def seated(example, players):
    save, read_asset = draft_save(load_project(str(ROOT / "examples" / example), Report()))
    return Session(save, players=players, read_asset=read_asset)


def test_the_village_loses_its_seer_by_night_and_finds_the_wolf_by_day():
    session = seated("hidden_roles", 5)
    seats = {card.id: card.seat for card in session.setup(seed=1).at("role")}
    wolf, seer = seats["wolf"], seats["seer"]
    assert (f"The pack: {wolf}.", wolf) in session.messages

    press(session, "sleep", "White")
    for color in waiting(session):
        answer(session, color, seer if color == wolf else wolf)
    assert session.messages[-2:] == [(f"{wolf}: Wolf", seer), (f"{seer} is gone: Seer.", None)]
    assert not any("Wolf" in message.text for message in session.messages if not message.to)

    press(session, "vote", "White")
    for color in waiting(session):
        answer(session, color, wolf)
    others = [color for color in session.seated if color != wolf]
    assert session.messages[-1].text == f"The win is shared: {', '.join(others)}."


def test_an_expansion_brings_its_faction_and_each_seat_keeps_two_plans():
    session = seated("faction_draft", 2)
    session.settle()
    options = {"expansions": ["river"], "skill": {"Red": "newcomer"}}
    session.call("setup", {"seed": 1, "options": options})
    for faction in ("otters", "owls"):
        [(color, offered)] = waiting(session).items()
        assert "factions/goats" not in offered and answer(session, color, faction)

    press(session, "keep_two", "Red")
    for color, offered in waiting(session).items():
        answer(session, color, *offered[:2])

    table = session.table()
    assert (len(table.pieces("troops")), len(table.at("deck"))) == (7, 20)
    assert session.call("gameCounters") == {"supplies": {"White": 2, "Red": 4}}
    assert not session.is_shown("Keep two", "Red")


def test_three_rounds_of_tiles_end_with_a_score():
    session = seated("tile_draft", 2)
    garden = session.setup(seed=1).at("plot", "Red")[0]
    for row in range(3):
        while offer := next(iter(session.call("gameButtons"))):
            if offer["name"] != "take":
                break
            session.call("playButton", {**offer, "player": "Red"})
            session.settle()
        tile = next(one for one in session.table().at("basket", "Red") if one.id == "rose")
        x, _, z = garden.position
        session.move(tile, (x + 1.3, z + (row - 1.5) * 2.6))
        session.press("End round", "Red")
        session.settle()

    prizes = {"rose_walk": 4, "sun_king": 0, "corner_posy": 0, "full_bloom": 0}
    won = sum(prizes[name] for name in ids(session.table().at("show")))
    rows = session.call("gameScores")["seats"]["Red"]["rows"]
    assert rows == {"largest_bed": 3, "prizes": won, "wilted": 3 - 36}
    assert session.messages[-1].text == "White wins."
