"""Setup and play as a designer writes them: options, steps, buttons, score and expectations."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Discriminator, Field, Tag, model_validator

from tts_builder.model.base import InvalidValueError, OneOfByKey, Spec
from tts_builder.model.places import ByPlayers, ExpressionText, Names, as_list
from tts_builder.model.play import Anchored

MAX_TRIES = 10_000
Outlet = Literal["panel", "table", "piece", "menu", "hotkey"]


class BaseStep(Spec):
    condition: ExpressionText | None = Field(None, alias="if", description="When the step is done.")


class Move(BaseStep):
    """What `take` and `deal` share."""

    source: Names = Field(alias="from", description="Components, places, spots or pieces.")
    where: ExpressionText | None = Field(None, description="Which pieces, each called `it`.")
    match: Names = Field((), description="Fields in which a piece and its spot must agree.")
    by: str | None = Field(None, description="Counts whole kinds, told apart by this field.")
    copies: ByPlayers[ExpressionText] | None = Field(None, description="How many of each kind.")
    order: Names = Field(
        (), description="Which come first: top, bottom, random, listed, or fields and -fields."
    )
    sort: Names = Field((), description="Lays out what was taken by fields and -fields.")
    spots: Literal["first", "random"] = Field("first", description="Which free spots are used.")
    under: bool = Field(False, description="Puts the pieces beneath those already there.")
    face: ByPlayers[ExpressionText] | None = Field(None, description="up, down or random.")
    turn: ByPlayers[ExpressionText] | None = Field(None, description="Degrees clockwise.")
    lock: bool = Field(False, description="Leaves the pieces locked.")
    name: str | None = Field(None, alias="as", description="A name for what was taken.")


class Take(Move):
    """Moves pieces."""

    take: ByPlayers[ExpressionText] = Field(description="How many: a number, all or fill.")
    to: ExpressionText = Field(description="A place, spot, piece, a list of those, or box.")


class Deal(Move):
    """Takes pieces for each seat in turn."""

    deal: ByPlayers[ExpressionText] = Field(description="How many each seat gets.")
    to: ExpressionText = Field("seat.hand", description="A place of `seat`.")


class Shuffle(BaseStep):
    shuffle: ExpressionText = Field(
        description="A place, whose piles are each shuffled, or pieces."
    )


class Roll(BaseStep):
    roll: ExpressionText = Field(description="Dice, or the place where they lie.")
    to: ExpressionText | None = Field(None, description="The side to turn up, and not by chance.")


class Flip(BaseStep):
    flip: ExpressionText = Field(description="Pieces to turn over where they lie.")
    to: Literal["up", "down"] | None = Field(
        None, description="Turns only those that lie otherwise."
    )


class Rotate(BaseStep):
    rotate: ExpressionText = Field(description="Pieces to turn where they lie.")
    by: ExpressionText | None = Field(None, description="Degrees clockwise.")
    to: ExpressionText | None = Field(None, description="Degrees from how their spot points.")

    @model_validator(mode="after")
    def _says_how_far(self) -> Self:
        if (self.by is None) == (self.to is None):
            raise InvalidValueError(
                '"rotate" needs either "by" or "to"', 'write "by: 90", or "to: 0"'
            )
        return self


class Switch(BaseStep):
    switch: ExpressionText = Field(description="Pieces that have states.")
    to: ExpressionText | None = Field(None, description="A state's id or number; else the next.")


class Highlight(BaseStep):
    highlight: ExpressionText = Field(description="Pieces to light up for a moment.")


class SetCounter(BaseStep):
    counter: str = Field(alias="set", description="A counter, such as round or player.coins.")
    be: ByPlayers[ExpressionText] = Field(description="Its new value.")
    reveal: bool = Field(False, description="It is meant to show everyone what a hidden piece is.")


class ShowScore(BaseStep):
    score: Literal["now", "final"] = Field(description="Shows everyone the score sheet.")


class Choose(BaseStep):
    """Lets players pick among pieces, seats, spots or values."""

    choose: ByPlayers[ExpressionText] = Field(description="How many are picked.")
    min: ExpressionText | None = Field(None, description="Lets them pick fewer.")
    source: Names = Field(alias="from", description="Pieces, seats, spots or a list of values.")
    where: ExpressionText | None = Field(None, description="Which of them, each called `it`.")
    who: ExpressionText | None = Field(None, description="A seat, or several, who pick at once.")
    name: str = Field(alias="as", description="A name for what was picked.")
    say: ExpressionText | None = Field(None, description="What they are asked.")
    do: "tuple[Step, ...]" = Field((), description="Steps for each `seat`, once all have picked.")


class Let(BaseStep):
    let: str = Field(description="A name for the value.")
    be: ByPlayers[ExpressionText] = Field(description="The value.")


class Holder(Spec):
    has: ExpressionText = Field(description="An item's id, a component, or a condition on `it`.")


class FirstPlayer(BaseStep):
    first_player: Annotated[
        Annotated[ExpressionText, Tag("<seat>")] | Annotated[Holder, Tag("<holder>")],
        Discriminator(lambda data: "<holder>" if isinstance(data, dict | Holder) else "<seat>"),
    ] = Field(description="random, a seat, or {has: piece}.")


class Say(BaseStep):
    say: ExpressionText = Field(description="A key of `words`, or text, with any {{ values }}.")
    to: ExpressionText | None = Field(None, description="The seats that are told; else everyone.")
    reveal: bool = Field(False, description="It is meant to tell everyone of a hidden piece.")


class Need(BaseStep):
    need: ExpressionText = Field(description="Unless this holds, nothing moves.")
    say: ExpressionText | None = Field(None, description="Why not: a key of `words`, or text.")


class Run(BaseStep):
    run: str = Field(description="The routine or button whose steps are done here.")
    given: dict[str, ExpressionText] = Field({}, alias="with", description="Names for a routine.")


class Block(BaseStep):
    do: "tuple[Step, ...]" = Field(description="Steps.")


class Do(Block):
    otherwise: "tuple[Step, ...]" = Field(
        (), alias="else", description="Steps for when `if` fails."
    )


class Each(Block):
    each: str = Field(description="A name for each member in turn.")
    members: Names = Field(alias="in", description="Seats, a place's spots, pieces or values.")
    where: ExpressionText | None = Field(None, description="Which members.")


class Retry(Block):
    retry: int = Field(ge=1, le=MAX_TRIES, description="How often to try at most.")
    until: ExpressionText = Field(description="Unless this holds, the steps are undone and redone.")


class While(Block):
    test: ExpressionText = Field(
        alias="while", description="The steps repeat as long as this holds."
    )


Handling = Take | Deal | Shuffle | Roll | Flip | Rotate | Switch | Highlight
Action = Handling | Let | SetCounter | FirstPlayer | Need | Say | ShowScore | Run
AnyStep = Action | Choose | Each | Retry | While | Do
_BY_KEY: dict[str, type[AnyStep]] = {
    "take": Take,
    "deal": Deal,
    "shuffle": Shuffle,
    "roll": Roll,
    "flip": Flip,
    "rotate": Rotate,
    "switch": Switch,
    "highlight": Highlight,
    "choose": Choose,
    "each": Each,
    "retry": Retry,
    "while": While,
    "let": Let,
    "set": SetCounter,
    "score": ShowScore,
    "first_player": FirstPlayer,
    "need": Need,
    "say": Say,
    "run": Run,
    "do": Do,
}
Step = Annotated[AnyStep, OneOfByKey("step", _BY_KEY)]


class GlobalScript(Spec):
    """A mod's own Global script, which runs beside the generated one."""

    lua: str | None = Field(None, description="The file with the script.")
    xml: str | None = Field(None, description="The file with its screen UI.")
    state: str = Field("", description="What its onSave last returned.")

    @classmethod
    def expand(cls, data: Any) -> Any:
        return {"lua": data} if isinstance(data, str) else data


class OptionSpec(Spec):
    """A choice on the panel: a list of values with the default first, or these keys."""

    values: tuple[ExpressionText, ...] = Field(min_length=1, description="What can be chosen.")
    per: Literal["seat"] | None = Field(None, description="Each seat chooses for itself.")
    many: bool = Field(False, description="Any number of the values can be chosen.")
    default: Names = Field((), description="The value; a set's members; or the seats' in turn.")

    @classmethod
    def expand(cls, data: Any) -> Any:
        return data if isinstance(data, dict) else {"values": data}

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if self.many and self.per:
            raise InvalidValueError(
                'an option with "many" cannot be per seat',
                'let the seats "choose" in a step',
                "per",
            )
        if len(self.default) > 1 and not (self.many or self.per):
            raise InvalidValueError(
                "this option takes one value, but has several defaults",
                'keep one, or add "many: true"',
                "default",
            )
        return self


class ButtonSpec(Anchored):
    """A button for use during play: a list of steps, or these keys."""

    do: tuple[Step, ...] = Field(description="What a press does.")
    on: Names = Field((), description="Offers it on each `piece` of these places or components.")
    condition: ExpressionText | None = Field(None, alias="if", description="When it is on offer.")
    show: Annotated[tuple[Outlet, ...] | None, BeforeValidator(as_list)] = Field(
        None, description="Where: on the panel, the table or a piece, in a menu, on a hotkey."
    )
    anonymous: bool = Field(False, description="Nobody is told who pressed it, or on what.")

    @classmethod
    def expand(cls, data: Any) -> Any:
        return data if isinstance(data, dict) else {"do": data}

    @classmethod
    def _remedy(cls, key: str, known: list[str]) -> str:
        if key in ("label", "title", "text", "name"):
            return 'its label is a word: at the top of the file, write "words: {button_NAME: ...}"'
        if key in _BY_KEY:
            return 'a button\'s steps are a list: start each with "- ", under "do"'
        return super()._remedy(key, known)

    @property
    def outlets(self) -> tuple[Outlet, ...]:
        usual: Outlet = "piece" if self.on else "panel" if self.position is None else "table"
        return (usual,) if self.show is None else self.show

    @model_validator(mode="after")
    def _can_be_shown(self) -> Self:
        for outlet in self.outlets:
            if self.on and outlet in ("panel", "table"):
                message = f"a button that is on pieces cannot stand on the {outlet}"
                raise InvalidValueError(message, "show it on the piece, menu or hotkey", "show")
            if (outlet, self.on) == ("piece", ()) or (outlet, self.position) == ("table", None):
                key = "on" if outlet == "piece" else "at"
                raise InvalidValueError(f'this button needs "{key}"', f'add "{key}: ..."', "show")
        if self.position is not None and {"table", "piece"}.isdisjoint(self.outlets):
            message = 'only a button on the table or on a piece has "at"'
            raise InvalidValueError(message, "remove it", "at")
        for key in ("per", "relative_to", "angle") if self.on and self.position else ():
            if key in self.model_fields_set:
                message = 'on a piece, "at" is measured from the centre of that piece'
                raise InvalidValueError(message, f'remove "{key}"', key)
        return self


class ScoreRow(Spec):
    """A row of the score sheet: an expression, or these keys."""

    points: ExpressionText = Field(description="What `seat` scores.")
    reveal: bool | None = Field(
        None, description="Shows before the final count. By default, if it reads no hidden piece."
    )

    @classmethod
    def expand(cls, data: Any) -> Any:
        return data if isinstance(data, dict) else {"points": data}

    @classmethod
    def _remedy(cls, key: str, known: list[str]) -> str:
        if key in ("secret", "hidden"):  # Not a synonym: the same value would show the row.
            return 'to keep the row for the final count, write "reveal: false"'
        return super()._remedy(key, known)


class WinnerRule(Spec):
    """Who wins: highest or lowest, or these keys."""

    lowest: ExpressionText = Field("false", description="When the lowest total wins.")
    ties: Names = Field((), description="Numbers for `seat` that break a tie: the highest wins.")

    @classmethod
    def expand(cls, data: Any) -> Any:
        return {"lowest": data == "lowest"} if data in ("highest", "lowest") else data


class Setup(Spec):
    options: dict[str, OptionSpec] = Field({}, description="Choices on the panel.")
    steps: tuple[Step, ...] = Field((), description="What Set up does.")
    buttons: dict[str, ButtonSpec] = Field({}, description="Steps for use during play.")
    routines: dict[str, tuple[Step, ...]] = Field({}, description="Steps that others `run`.")
    formulas: dict[str, ExpressionText] = Field({}, description="Names for expressions.")
    score: dict[str, ScoreRow] = Field({}, description="The rows of the score sheet.")
    winner: WinnerRule | None = Field(None, description="By default, the highest total wins.")
    expect: tuple[ExpressionText, ...] = Field((), description="What must hold after setup.")
    lua: Names = Field((), description="Lua modules, which may return hooks.")
    script: GlobalScript | None = Field(None, description="A Global script to keep.")

    @classmethod
    def _remedy(cls, key: str, known: list[str]) -> str:
        if key in ("counters", "teams", "places", "players", "zones", "words"):
            return 'it belongs at the top of the game file, beside "setup"'
        return super()._remedy(key, known)
