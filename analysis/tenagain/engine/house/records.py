"""House rules as a trial sees them: formulas at steps, scripts, and the numbers that scripts keep.

The rules of this package work on a scene: any record that holds `fighters`, and `rules` with their `house`.
"""

from collections.abc import Callable
from enum import IntEnum
from typing import Annotated, Any, NamedTuple, TypedDict

from tenagain.common.limits import COMBATANTS, SCRIPTS
from tenagain.common.values import Choice
from tenagain.dice.rule import Dice, bundle_of_rules, rule
from tenagain.engine.formulas.machine import Program
from tenagain.engine.house.memo import MEMORIES, Memory
from tenagain.engine.records import Capacity, Role

CLAUSES, FACTS, KEPT, MOST_WATCHED, MOST_ASKED, MOST_OPTIONS = 512, 8192, 4000, 2, 500, 11
MOST_CONDITIONS, MOST_TALLIES, MOST_SCRIPTS, MOST_PEOPLE = 60, 500, SCRIPTS, 500
MOST_PROVISOS, MOST_CUES, SURVEY_ROWS = 1024, 64, 256
NOBODY = NONE = -1
ME, OTHER, WEAPON, VALUE = range(4)
"""A frame is the registers that a formula or a script starts with. A step's other facts follow `value`."""
FRAME = 1
"""Steps and tests share the frame at this register. Each script has its own, as a verb may interrupt it."""


class Span(Choice):
    ROUND, FIGHT, DAY = range(3)


class Holder(Choice):
    """Who must have a clause for it to apply."""

    ANYONE, ATTACKER, WEAPON, TARGET, TARGETS_WEAPON = range(5)


class Event(Choice):
    FIGHT_START, ROUND_START, TURN_START, TURN_END, ROUND_END, FALLS, DOWN_TURN = range(7)
    HITS, MISSES, FELLS, IS_HIT, IS_MISSED = range(7, 12)


class Group(Choice):
    ENEMIES, ALLIES, FALLEN = range(3)


class Ends(Choice):
    END, START, NEVER = range(3)


class Verb(Choice):
    """What a script stops for. It goes on once the game has done that."""

    FINISH, ATTACK, HURT, HEAL = range(4)


class Wish(IntEnum):
    """What good play has settled about one fighter's action or choice."""

    AS_WRITTEN, NO, YES = range(3)


class Clause(TypedDict):
    """One formula, at one step."""

    holder: Holder
    row: int
    condition: int
    """The column of the condition that it holds under, or NONE."""
    start: int
    """The clause starts here in the program's code. It gives a denominator of 0 where its `when` is false."""
    script: int
    """Its `do` starts here, or this is NONE."""
    formula: int
    least: int
    most: int
    stops: bool
    is_told: bool
    """A trace passes over the result of a clause that is there only for its script."""
    uses: int
    """NONE is no limit."""
    use: int
    """This column counts each fighter's uses."""
    by_target: bool
    """Whether the rule is the target's, and not the attacker's."""


class Watched(TypedDict):
    where: int
    which: int
    of_target: bool


class StepRules(TypedDict):
    first: int
    stop: int
    """Its clauses are those from `first` up to, but not including, this."""
    is_settled: bool
    """Whether they give one result for the same sheets, facts and `watched` state. It is then remembered."""
    watching: int
    watched: Annotated[list[Watched], Capacity(MOST_WATCHED)]


class Asked(TypedDict):
    """A formula that is at no step: a tactic, a reason to flee, or a goal."""

    start: int
    is_test: bool
    plain: int
    count: int
    options: Annotated[list[int], Capacity(MOST_OPTIONS)]
    """The results that are allowed. With a `count` of 0, any from 0 to `most` is."""
    most: int


class Routine(TypedDict):
    """A script that one fighter holds: an action's or a trigger's."""

    event: int
    """This is NONE for an action."""
    start: int
    frame: int
    formula: int
    condition: int
    """The column of the condition that it holds under, or NONE."""
    weapon: int
    """A weapon's trigger runs only for attacks with the weapon in this row. Others have NONE."""


class Test(TypedDict):
    start: int
    """This is NONE for a test that is not written."""
    reads_target: bool


class Action(TypedDict):
    group: int
    """Its targets come from this Group. Without a target, it is NONE."""
    cost: int
    routine: Routine
    needs: Test
    when: Test
    is_optional: bool
    """Whether perfect play may pass it over."""


class CueSource(TypedDict):
    """Where a number is looked up that a fighter may go by."""

    who: int
    """This is a fighter's position, or else one of those in `provisos.py`."""
    where: int
    which: int


class Proviso(TypedDict):
    """One `if` of a tactic that good play has grown. Each answer is a choice, or leads to another proviso."""

    kind: int
    cue: CueSource
    bound: int
    up_to: int
    above: int
    """These two are the answers for a cue that is at most the bound, and for one that is above it."""


class Repertoire(TypedDict):
    """The actions and the triggers of the fighters in one row."""

    first_action: int
    stop_action: int
    first_trigger: int
    stop_trigger: int


class Condition(TypedDict):
    column: int
    ends: Ends
    skips_turn: bool


class Person(TypedDict):
    """The fighters that the name of a combatant or of a side stands for."""

    first: int
    stop: int
    heads: int


class Run(TypedDict):
    """A script that is under way, or waits to start."""

    trigger: int
    """Its place among the triggers, or NONE for an action."""
    start: int
    place: int
    """It goes on from here. Until it has started, this is NONE."""
    frame: int
    me: int
    other: int
    weapon: int
    damage: int


class Turn(TypedDict):
    """The turn under way, in a fight with scripts. Between turns, all is 0."""

    acting: int
    """This is one more than the position of whoever has the turn."""
    actions_left: int
    is_ended: bool
    may_move: bool
    """Whether a script's attack may still move it into reach."""
    just_given: int
    """The set of conditions that it got in this turn, which therefore does not count for them."""
    runs: int
    falls: int
    """These two count what is waiting."""


class Ledger(TypedDict):
    """What must be remembered to tell who did what. Its lists have a place for each fighter."""

    whose_turn: int
    has_acted: bool
    has_helped: bool
    """These two are about the turn under way."""
    falls: int
    """Whether anyone has `just_fell`."""
    just_fell: Annotated[list[int], Capacity(COMBATANTS)]
    fell_in: Annotated[list[int], Capacity(COMBATANTS)]
    had_a_turn: Annotated[list[int], Capacity(COMBATANTS)]
    hurt_by: Annotated[list[int], Capacity(COMBATANTS)]
    """This is one more than the page of the enemy who last hurt the fighter."""


class House(TypedDict):
    steps: int
    """The set of those that have a clause."""
    events: int
    """The set of those that have a trigger."""
    is_scripted: bool
    """Whether there is any script or condition. A fight without them skips all that they need."""
    keeping: int
    fighters: int
    condition_count: int
    tally_count: int
    own_column_count: int
    last_round: int
    """This is 0 unless a formula reads `round`, as counting it makes an exact fight much larger."""
    renews: Span
    """What lasts no longer than this starts afresh with the fight."""
    renews_each_round: bool
    snapshot: int
    """The code that notes each fighter's `full` numbers starts here, or this is NONE."""
    initiative_by_side: bool
    initiative_every_round: bool
    must_act: bool
    """Whether a fighter who plays perfectly has nothing to fall back on, if it passes over every action."""
    has_ledger: bool
    rounds_tally: int
    """With a ledger, this tally counts the rounds, unless it is NONE."""
    doer: Annotated[int, Role.SCRATCH]
    """This fighter's script has just ended."""
    cue_count: int
    surveyed: Annotated[int, Role.MEMO]
    round: Annotated[int, Role.STATE]
    turn: Annotated[Turn, Role.STATE]
    ledger: Annotated[Ledger, Role.STATE]
    pages: Annotated[list[int], Capacity(COMBATANTS)]
    """With a ledger, each fighter's deeds are in the tallies from here on, or this is NONE."""
    kept_before: Annotated[list[int], Capacity(KEPT), Role.SCRATCH]
    at_steps: Annotated[list[StepRules], Capacity(62)]
    kept: Annotated[list[int], Capacity(KEPT), Role.STATE]
    """Uses, conditions and the numbers that scripts change: a column of each, with a place a fighter."""
    firsts: Annotated[list[int], Capacity(KEPT)]
    spans: Annotated[list[int], Capacity(KEPT)]
    """These two say what each of `kept` starts at, and how long it lasts."""
    own_columns: Annotated[list[int], Capacity(KEPT // 2)]
    """The numbers of the sheets that scripts change are in these columns."""
    tallies: Annotated[list[int], Capacity(MOST_TALLIES + 7 * COMBATANTS), Role.TALLIES]
    clauses: Annotated[list[Clause], Capacity(CLAUSES)]
    asked: Annotated[list[Asked], Capacity(MOST_ASKED)]
    conditions: Annotated[list[Condition], Capacity(MOST_CONDITIONS)]
    people: Annotated[list[Person], Capacity(MOST_PEOPLE)]
    repertoires: Annotated[list[Repertoire], Capacity(MOST_SCRIPTS)]
    actions: Annotated[list[Action], Capacity(MOST_SCRIPTS)]
    triggers: Annotated[list[Routine], Capacity(MOST_SCRIPTS)]
    runs: Annotated[list[Run], Capacity(MOST_SCRIPTS), Role.SCRATCH]
    """The last is the one to go on with."""
    falls: Annotated[list[int], Capacity(COMBATANTS), Role.SCRATCH]
    """These fighters have fallen, and their `falls` is still to run."""
    facts: Annotated[list[int], Capacity(FACTS)]
    """A column for each number of the sheets that a formula reads. Each fighter and weapon has a `row`."""
    provisos: Annotated[list[Proviso], Capacity(MOST_PROVISOS)]
    cues: Annotated[list[CueSource], Capacity(MOST_CUES)]
    survey: Annotated[list[int], Capacity(SURVEY_ROWS * MOST_CUES), Role.MEMO]
    """The `cues`, as they stood at a fair sample of the choices that were `surveyed`."""
    program: Program
    memo: Annotated[list[Memory], Capacity(MEMORIES), Role.MEMO]


@bundle_of_rules
class GameCallbacks(NamedTuple):
    """The rules by which a game answers a formula."""

    state_of: Callable[[Any, int], int]
    set_state: Callable[[Dice, Any, Any, int, int], None]
    """This rule is given the scene, a fighter, a state that scripts may change, and its new value."""
    row_in_hand: Callable[[Any], int]
    """This rule gives the row of the weapon that a fighter holds."""
    own_roll: Callable[[Dice, Any, int, int, int], int]
    """This rule is given a roll's position in the rulebook's list, and two arguments."""
    reroll: Callable[[Dice, Any, int], int]
    distance: Callable[[Any, Any, Any], int]
    """Given the scene and two fighters, it gives the metres between them."""


@rule
def nothing_more(dice: Dice, scene: Any) -> None:
    pass


@rule
def unknown_health(fighter: Any) -> int:
    return 0


@bundle_of_rules
class Verbs(NamedTuple):
    """The rules by which a game does what a script asks. Each is given the scene first."""

    attack: Callable[[Dice, Any, Any, Any, int], None]
    """This rule is given the attacker, a target who is standing, and a modifier."""
    hurt: Callable[[Dice, Any, Any, int], None]
    heal: Callable[[Dice, Any, Any, int], None]
    after_script: Callable[[Dice, Any], None] = nothing_more
    """This runs as each action and each trigger ends."""
    health: Callable[[Any], int] = unknown_health
    """What `heal` raises."""
