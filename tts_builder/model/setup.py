"""Setup as a designer writes it: options, steps, buttons and expectations."""

from typing import Annotated, Any, Literal

from pydantic import Discriminator, Field, Tag

from tts_builder.model.base import OneOfByKey, Spec
from tts_builder.model.places import ByPlayers, ExpressionText, Names

MAX_TRIES = 10_000


class BaseStep(Spec):
    condition: ExpressionText | None = Field(None, alias="if", description="When the step is done.")


class Move(BaseStep):
    """What `take` and `deal` share."""

    source: Names = Field(alias="from", description="Components, places, spots or pieces.")
    where: ExpressionText | None = Field(None, description="Which pieces, each called `it`.")
    match: Names = Field((), description="Fields in which a piece and its spot must agree.")
    by: str | None = Field(None, description="Counts whole kinds, told apart by this field.")
    copies: ByPlayers[ExpressionText] | None = Field(None, description="How many of each kind.")
    order: str | None = Field(
        None, description="Which come first: top, bottom, random, listed, a field or -field."
    )
    sort: str | None = Field(None, description="Lays out what was taken by a field or -field.")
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


class Flip(BaseStep):
    flip: ExpressionText = Field(description="Pieces to turn over where they lie.")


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
    say: ExpressionText = Field(description="A key of `words`, or text, shown to all afterwards.")


class Need(BaseStep):
    need: ExpressionText = Field(description="Unless this holds, nothing moves.")
    say: ExpressionText | None = Field(None, description="Why not: a key of `words`, or text.")


class Run(BaseStep):
    run: str = Field(description="The button whose steps are done here.")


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


Action = Take | Deal | Shuffle | Roll | Flip | Let | FirstPlayer | Need | Say | Run
AnyStep = Action | Each | Retry | While | Do
_BY_KEY: dict[str, type[AnyStep]] = {
    "take": Take,
    "deal": Deal,
    "shuffle": Shuffle,
    "roll": Roll,
    "flip": Flip,
    "each": Each,
    "retry": Retry,
    "while": While,
    "let": Let,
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


class Setup(Spec):
    options: dict[str, Annotated[tuple[ExpressionText, ...], Field(min_length=1)]] = Field(
        {}, description="Choices on the panel, each with its values, the default first."
    )
    steps: tuple[Step, ...] = Field((), description="What Set up does.")
    buttons: dict[str, tuple[Step, ...]] = Field({}, description="Steps for use during play.")
    expect: tuple[ExpressionText, ...] = Field((), description="What must hold after setup.")
    lua: Names = Field((), description="Lua modules, which may return hooks.")
    script: GlobalScript | None = Field(None, description="A Global script to keep.")
