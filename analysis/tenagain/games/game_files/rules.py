"""The few rules that every game file has: who is down, who goes first, and how much a turn holds."""

from typing import Annotated, Any, TypedDict

import numpy as np

from tenagain.common import limits
from tenagain.dice.rule import Dice, note, rare_rule, rule
from tenagain.engine.fight.day import DayRules, Rest, play_day
from tenagain.engine.fight.field import Away, allies_of, fighter_at, index_of, muster, stand_again, take_out
from tenagain.engine.fight.loop import play_fight
from tenagain.engine.fight.rules import FightRules, nothing_to_do
from tenagain.engine.fight.turns import takes_own_action, tell_everyone
from tenagain.engine.house.ledger import log_harm, log_healing
from tenagain.engine.house.lookups import fill_frame, run_from
from tenagain.engine.house.records import FRAME, NOBODY, NONE, Event, GameCallbacks, Span, Verbs
from tenagain.engine.house.steps import ruled
from tenagain.engine.house.triggers import settle
from tenagain.engine.records import at
from tenagain.engine.setup import chance, mean
from tenagain.games.game_files.records import Battle, Day, Fighter, Standing, State, Step


@rule
def lacking(*given: Any) -> int:
    """No code of a game file asks for a state, a weapon in hand, the game's dice, a distance or a verb."""
    return 0


@rule
def lacking_change(*given: Any) -> None:
    pass


CALLBACKS = GameCallbacks(lacking, lacking_change, lacking, lacking, lacking, lacking)


@rule
def worked_out(dice: Dice, battle: Battle, start: int, fighter: Fighter) -> tuple[int, int]:
    fill_frame(battle["rules"]["house"], FRAME, index_of(fighter), NOBODY, 0)
    return run_from(dice, battle, CALLBACKS, start)


@rule
def at_step(dice: Dice, battle: Battle, step: int, start: int, fighter: Fighter, default: int) -> int:
    """Returns what the house rules make of the game's own formula."""
    result = default if start == NONE else worked_out(dice, battle, start, fighter)[0]
    return ruled(dice, battle, CALLBACKS, step, fighter, fighter, fighter, (result,))


@rule
def assess(dice: Dice, battle: Battle, fighter: Fighter) -> None:
    """What its health has lost since the last time is damage."""
    state = fighter["state"]
    health, standing = worked_out(dice, battle, battle["rules"]["game"]["assessment"], fighter)
    fighter["tallies"]["damage_taken"] += max(0, state["health"] - health)
    state["health"], state["dead"] = health, standing == Standing.DEAD
    if state["standing"] and standing != Standing.UP:
        note(dice, "  {} is down.", fighter)
        take_out(battle, fighter)
    elif state["down"] and standing == Standing.UP and state["away"] == Away.NO:
        stand_again(dice, battle, fighter)


@rule
def assess_the_changed(dice: Dice, battle: Battle) -> None:
    game, registers = battle["rules"]["game"], battle["rules"]["house"]["program"]["registers"]
    first, last = max(0, at(registers, game["changed"])), at(registers, game["changed"] + 1)
    if game["assesses_everyone"]:
        first, last = 0, battle["field"]["count"] - 1
    for index in range(first, last + 1):
        fighter, doer = fighter_at(battle, index), battle["rules"]["house"]["doer"]
        before = fighter["state"]["health"]
        assess(dice, battle, fighter)
        if battle["rules"]["house"]["has_ledger"]:
            log_harm(battle, doer, fighter, before - fighter["state"]["health"])
            log_healing(battle, doer, fighter, fighter["state"]["health"] - before)
    registers[np.uint64(game["changed"])], registers[np.uint64(game["changed"] + 1)] = (
        limits.COMBATANTS,
        NOBODY,
    )


VERBS = Verbs(lacking_change, lacking_change, lacking_change, assess_the_changed)


@rare_rule
def get_ready(dice: Dice, battle: Battle) -> None:
    """In a later fight of a day, the party keeps its numbers, and may rest."""
    game, house, field = battle["rules"]["game"], battle["rules"]["house"], battle["field"]
    party = field["sides"][0]["stop"] if house["renews"] == Span.FIGHT else 0
    for index in range(party, field["count"] if game["opening"] != NONE else 0):
        worked_out(dice, battle, game["opening"], fighter_at(battle, index))
    for index in range(party if battle["has_rest"] else 0):
        note(dice, "{} rests.", fighter_at(battle, index))
        house["program"]["work"] = 0
        fill_frame(house, game["rest_frame"], index, NOBODY, 0)
        run_from(dice, battle, CALLBACKS, game["rest"])
    for index in range(field["count"]):
        fighter = fighter_at(battle, index)
        assess(dice, battle, fighter)
        fighter["tallies"]["damage_taken"] = 0
        if fighter["state"]["away"] == Away.OUT:
            consider_rejoining(dice, battle, fighter)
    settle(dice, battle, CALLBACKS, VERBS)


@rare_rule
def consider_rejoining(dice: Dice, battle: Battle, fighter: Fighter) -> None:
    """One who fell in an earlier fight is back, if the rest has healed it."""
    state = fighter["state"]
    if worked_out(dice, battle, battle["rules"]["game"]["assessment"], fighter)[1] != Standing.UP:
        return
    if fighter["slot"]["arrives"]:
        state["down"], state["stood_again"], state["away"] = False, True, Away.TO_COME
        allies_of(battle, fighter)["coming"] += 1
    else:
        state["away"] = Away.NO
        stand_again(dice, battle, fighter)


@rule
def start_round(dice: Dice, battle: Battle, fighter: Fighter) -> None:
    if fighter["slot"]["arrives"]:
        assess_a_latecomer(dice, battle, fighter)


@rare_rule
def assess_a_latecomer(dice: Dice, battle: Battle, fighter: Fighter) -> None:
    """It may have been hurt before it came."""
    assess(dice, battle, fighter)
    settle(dice, battle, CALLBACKS, VERBS)


@rule
def initiative(dice: Dice, battle: Battle, fighter: Fighter, modifier: int) -> tuple[int, int]:
    start = battle["rules"]["game"]["initiative"]
    score = at_step(dice, battle, Step.INITIATIVE, start, fighter, 0)
    if start != NONE:
        note(dice, "{} has an initiative of {}.", fighter, score)
    return score, 0


@rule
def keeps_the_action(dice: Dice, battle: Battle, fighter: Fighter, skips: bool) -> bool:
    if skips:
        return False
    actions = at_step(
        dice, battle, Step.ACTIONS_PER_TURN, battle["rules"]["game"]["actions_per_turn"], fighter, 1
    )
    battle["rules"]["house"]["turn"]["actions_left"] = actions
    if actions <= 0:
        note(dice, "{} has no actions this turn.", fighter)
    return actions > 0


@rule
def wait(dice: Dice, battle: Battle, fighter: Fighter) -> None:
    note(dice, "{} has no action that it can and wants to take.", fighter)


@rule
def health_of(fighter: Fighter) -> int:
    return fighter["state"]["health"]


@rule
def casualties_of(battle: Battle, fighter: Fighter) -> tuple[int, int]:
    return int(fighter["state"]["dead"]), 0


RULES = FightRules(
    initiative_modifier=lacking, initiative=initiative, upkeep=nothing_to_do,
    keeps_the_action=keeps_the_action, act=wait, before_own_action=nothing_to_do, vigor=health_of,
    casualties=casualties_of, words=CALLBACKS, verbs=VERBS, leave=nothing_to_do,
    start_round=start_round, get_ready=get_ready,
)  # fmt: skip


@rule
def one_fight(dice: Dice, battle: Battle, outcome: list[int]) -> None:
    play_fight(dice, battle, outcome, RULES)


@rule
def carry_over(last: Battle, before: Fighter, fighter: Fighter) -> None:
    fighter["state"]["health"] = before["state"]["health"]


@rule
def rest_later(dice: Dice, rules: Any, fighter: Fighter, rest: Rest) -> None:
    """A game's `rest` may roll dice, so it runs as the next fight gets ready."""


@rule
def gauges(fighter: Fighter, state: State) -> tuple[int, int, int]:
    return state["health"], 0, 0


DAY_RULES = DayRules(carry_over, rest_later, gauges)


@rule
def one_day(dice: Dice, day: Day, outcome: list[int]) -> None:
    play_day(dice, day, outcome, RULES, DAY_RULES)


class AttackOutcome(TypedDict):
    damage: Annotated[int, mean("mean damage", least=0)]
    down: Annotated[bool, chance("chance that the target goes down")]
    no_action: Annotated[bool, chance("chance that the attacker cannot take the action", good=-1)]


@rule
def one_attack(dice: Dice, battle: Battle, outcome: AttackOutcome) -> None:
    attacker, target, turn = fighter_at(battle, 0), fighter_at(battle, 1), battle["rules"]["house"]["turn"]
    muster(battle)
    get_ready(dice, battle)
    tell_everyone(dice, battle, RULES, Event.FIGHT_START)
    keeps_the_action(dice, battle, attacker, False)
    turn["acting"], turn["actions_left"], target["tallies"]["damage_taken"] = (
        1,
        max(1, turn["actions_left"]),
        0,
    )
    outcome["no_action"] = not (
        attacker["state"]["standing"] and takes_own_action(dice, battle, attacker, RULES)
    )
    outcome["damage"], outcome["down"] = target["tallies"]["damage_taken"], target["state"]["down"]
