"""What players do at a simulated table: press buttons, and move pieces."""

from typing import Any

from tts_builder import Session, Table

Point = tuple[float, float]  # In millimetres, as in a game file.

_FIND = """
local best
for _, thing in ipairs(getObjects()) do
  local at = thing.getPosition()
  local isKind = thing.memo == "{key}" or thing.type == "{key}"
  if isKind and math.abs(at.x - ({x})) <= {across} and math.abs(at.z - ({z})) <= {across} then
    best = (not best or at.y > best.getPosition().y) and thing or best
  end
end
return best and best.guid
"""


class NoHands:
    """For players who only keep the game in their heads, which is far quicker."""

    def press(self, name: str, player: str, piece: str = "", answer: object = None) -> None:
        pass

    def find(self, key: str, near: Point = (0, 0), within_mm: float = 1000) -> str:
        return ""

    def move(self, guid: str, to: Point) -> None:
        pass


class Hands(NoHands):
    def __init__(self, session: Session, table: Table) -> None:
        self.session = session
        piece = max(table.pieces(), key=lambda piece: piece.x_mm)
        self._units_per_mm = piece.position[0] / piece.x_mm

    def press(self, name: str, player: str, piece: str = "", answer: object = None) -> None:
        """Press a button, which must work. `answer` is a choice's label, or true for all."""
        self.begin({"name": name, "player": player, **({"piece": piece} if piece else {})})
        status = self._status()
        for choice in status.get("choices") or ():
            offered = zip(choice["options"], choice["labels"], strict=True)
            picks = [key for key, label in offered if answer is True or label == str(answer)]
            self.session.call("answerChoice", {"player": player, "pieces": picks})
            status = self._status()
        if status.get("problem") or status["phase"] != "ready":
            raise AssertionError(f"{player} pressed {name}: {status}")

    def begin(self, press: dict[str, str]) -> None:
        self.session.call("playButton", press)

    def _status(self) -> Any:
        self.session.settle()
        return self.session.call("setupStatus")

    def find(self, key: str, near: Point = (0, 0), within_mm: float = 1000) -> str:
        """Return the GUID of the topmost piece with this key, or of such a type as Deck."""
        x, z = self._units(near)
        lua = _FIND.format(key=key, x=x, z=z, across=within_mm * self._units_per_mm)
        return str(self.session.run(lua) or "")

    def move(self, guid: str, to: Point) -> None:
        self.session.move(guid, self._units(to))

    def _units(self, point: Point) -> tuple[float, float]:
        return point[0] * self._units_per_mm, -point[1] * self._units_per_mm
