"""Playing a game that is set up in a `Session`."""

from tts_builder.simulator.invariants import losses


def press(session, name, player=None, piece=None):
    """Press a button, wait for the table to rest, and return the messages that came of it."""
    before = len(session.messages)
    given = {"name": name, "player": player, "piece": piece and piece.guid}
    session.call("playButton", {key: value for key, value in given.items() if value})
    session.settle()
    assert not list(losses(session.table()))
    return session.messages[before:]


def said(session, name, player=None, piece=None):
    """Press a button, and return the last thing that anyone was told."""
    return press(session, name, player, piece)[-1].text


def answer(session, player, *picks):
    is_taken = session.call("answerChoice", {"player": player, "pieces": list(picks)})
    session.settle()
    return is_taken


def waiting(session):
    """Return the options of each seat that is asked to choose."""
    choices = session.call("setupStatus").get("choices") or []
    return {choice["player"]: choice["options"] for choice in choices}


def labels_on(session, guid):
    found = session.run(f'return getObjectFromGUID("{guid}").getButtons()')
    return [button["label"] for button in found or []]


def ids(pieces):
    return [piece.id for piece in pieces]


def xz(piece):
    return piece.position[0], piece.position[2]
