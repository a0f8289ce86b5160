"""One fighter's turn: the game's own rules, with a designer's actions, conditions and triggers among them."""

from typing import Any

from tenagain.dice.rule import Dice, clear, note, prefers, rare_rule, rule
from tenagain.dice.sets import is_in
from tenagain.engine.fight.field import Away, fighter_at, index_of, is_over, is_standing
from tenagain.engine.fight.rules import FightRules
from tenagain.engine.fight.targets import one_of
from tenagain.engine.house.keeping import count_down, holds_for, skipping_conditions
from tenagain.engine.house.ledger import close_the_turn, log_turn, watch_numbers
from tenagain.engine.house.lookups import fill_frame, run_from
from tenagain.engine.house.reading import belongs
from tenagain.engine.house.records import FRAME, NOBODY, NONE, Action, Ends, Event, Group, House, Test
from tenagain.engine.house.triggers import list_run, set_off, settle
from tenagain.engine.records import at

ACTIONS_A_TURN = 1


@rule
def is_mid_turn(battle: Any) -> bool:
    return bool(battle["rules"]["house"]["turn"]["acting"])


@rule
def play_turn(dice: Dice, battle: Any, fighter: Any, rules: FightRules, is_scripted: bool) -> bool:
    """Returns whether the turn is over. It stops after a free action, so that exact fights merge states."""
    may_act, house = True, battle["rules"]["house"]
    if not (is_scripted and is_mid_turn(battle)):
        if house["has_ledger"]:
            log_turn(house, fighter)
        was_down = is_scripted and open_turn(dice, battle, fighter)
        rules.upkeep(dice, battle, fighter)
        skips = is_scripted and loses_turn(dice, battle, fighter, rules, was_down)
        may_act = rules.keeps_the_action(dice, battle, fighter, skips)
    if is_scripted and may_act and takes_own_action(dice, battle, fighter, rules):
        if goes_on(battle, fighter):
            return False
    elif may_act:
        rules.act(dice, battle, fighter)
    rules.end_turn(dice, battle, fighter)
    if is_scripted:
        close_turn(dice, battle, fighter, rules)
    if house["has_ledger"]:
        close_the_turn(house)
    return True


@rule
def open_turn(dice: Dice, battle: Any, fighter: Any) -> bool:
    """Returns whether the fighter is down."""
    house: House = battle["rules"]["house"]
    house["turn"]["acting"], house["turn"]["actions_left"] = index_of(fighter) + 1, ACTIONS_A_TURN
    house["program"]["work"] = 0
    count_down(dice, house, fighter, Ends.START)
    return bool(fighter["state"]["down"])


@rare_rule
def loses_turn(dice: Dice, battle: Any, fighter: Any, rules: FightRules, was_down: bool) -> bool:
    """The turn's first triggers run before that is known, so a save can end a condition in time."""
    house: House = battle["rules"]["house"]
    before = skipping_conditions(house, fighter)
    settle(dice, battle, rules.words, rules.verbs)
    run_triggers(dice, battle, rules, Event.DOWN_TURN if was_down else Event.TURN_START, fighter)
    if was_down or not goes_on(battle, fighter):
        return True
    skipping = skipping_conditions(house, fighter)
    for number in range(house["condition_count"] if skipping else 0):
        if is_in(number, skipping) and (
            is_in(number, before) or not is_in(number, house["turn"]["just_given"])
        ):
            note(dice, "{} has the condition '{}', and loses the turn.", fighter, house["conditions"][number])
            return True
    return False


@rare_rule
def close_turn(dice: Dice, battle: Any, fighter: Any, rules: FightRules) -> None:
    house: House = battle["rules"]["house"]
    settle(dice, battle, rules.words, rules.verbs)
    run_triggers(dice, battle, rules, Event.TURN_END, fighter)
    if not is_over(battle):
        count_down(dice, house, fighter, Ends.END)
    clear(house["turn"])


@rule
def can_act(battle: Any, fighter: Any) -> bool:
    """A script may fell the fighter who has the turn, or end that turn."""
    return is_standing(fighter) and not battle["rules"]["house"]["turn"]["is_ended"]


@rule
def goes_on(battle: Any, fighter: Any) -> bool:
    has_an_action = battle["rules"]["house"]["turn"]["actions_left"] > 0
    return has_an_action and can_act(battle, fighter) and not is_over(battle)


@rule
def run_triggers(dice: Dice, battle: Any, rules: FightRules, event: int, fighter: Any) -> None:
    """None starts once the fight is over."""
    house: House = battle["rules"]["house"]
    if is_in(event, house["events"]) and not is_over(battle):
        set_off(dice, house, event, fighter, NOBODY, 0, 0)
        settle(dice, battle, rules.words, rules.verbs)


@rule
def tell_everyone(dice: Dice, battle: Any, rules: FightRules, event: Event) -> None:
    if is_in(event, battle["rules"]["house"]["events"]):
        run_everyones_triggers(dice, battle, rules, event)


@rare_rule
def run_everyones_triggers(dice: Dice, battle: Any, rules: FightRules, event: Event) -> None:
    """They run in file order. Each fighter's have a turn's budget of work."""
    for index in range(battle["field"]["count"]):
        if fighter_at(battle, index)["state"]["away"] == Away.NO:
            battle["rules"]["house"]["program"]["work"] = 0
            run_triggers(dice, battle, rules, event, fighter_at(battle, index))


@rare_rule
def takes_own_action(dice: Dice, battle: Any, fighter: Any, rules: FightRules) -> bool:
    """Takes the first that the fighter can pay for, and that it may and wants to take against someone."""
    house: House = battle["rules"]["house"]
    repertoire, me = at(house["repertoires"], fighter["row"]), index_of(fighter)
    for number in range(repertoire["first_action"], repertoire["stop_action"]):
        action, target = at(house["actions"], number), NOBODY
        targets, count = ways_to_take(dice, battle, rules, action, fighter)
        if count == 0:
            continue
        if action["is_optional"]:
            if passes_over(dice, battle, rules, number, fighter):
                continue
            targets, count = ways_to_take(dice, battle, rules, action, fighter)  # the list was used meanwhile
        if action["group"] == NONE:
            note(dice, "{} takes the action '{}'.", fighter, action)
        else:
            target = one_of(dice, battle, rules.words, fighter, targets, count, rules.vigor)
            note(dice, "{} takes the action '{}' on {}.", fighter, action, fighter_at(battle, target))
        if action["cost"] > 0:
            house["turn"]["may_move"] = True
            rules.before_own_action(dice, battle, fighter)
        house["turn"]["actions_left"] -= action["cost"]
        if house["has_ledger"]:
            watch_numbers(house, me, target, False)
        list_run(dice, house, action["routine"], me, target)
        settle(dice, battle, rules.words, rules.verbs)
        if house["has_ledger"]:
            watch_numbers(house, me, target, True)
        house["turn"]["may_move"] = False
        return True
    return False


@rare_rule
def passes_over(dice: Dice, battle: Any, rules: FightRules, number: int, fighter: Any) -> bool:
    """Perfect play may pass an action over only for a later one, or for what the book has a fighter do."""
    house: House = battle["rules"]["house"]
    has_another = not house["must_act"]
    for later in range(number + 1, at(house["repertoires"], fighter["row"])["stop_action"]):
        if not has_another:
            has_another = ways_to_take(dice, battle, rules, at(house["actions"], later), fighter)[1] > 0
    return has_another and prefers(dice, fighter["slot"]["side"])


@rule
def ways_to_take(
    dice: Dice, battle: Any, rules: FightRules, action: Action, fighter: Any
) -> tuple[list[int], int]:
    """Returns a list that starts with its targets, and their number. An action without any has one way."""
    house, me = battle["rules"]["house"], index_of(fighter)
    is_open = action["cost"] <= house["turn"]["actions_left"]
    if not (is_open and holds_for(house, action["routine"]["condition"], me)):
        return battle["shortlist"], 0
    if not passes(dice, battle, rules, action, me, NOBODY):
        return battle["shortlist"], 0
    if action["group"] == NONE:
        return battle["shortlist"], 1
    side = fighter["slot"]["side"] ^ (action["group"] == Group.ENEMIES)
    if action["group"] == Group.FALLEN or action["needs"]["reads_target"] or action["when"]["reads_target"]:
        return battle["shortlist"], list_targets(dice, battle, rules, action, fighter, side)
    line = at(battle["field"]["state"]["lines"], side)
    return line["standing"], line["left"]


@rule
def list_targets(dice: Dice, battle: Any, rules: FightRules, action: Action, fighter: Any, side: int) -> int:
    """Puts them on the shortlist, and counts them."""
    count, members = 0, at(battle["field"]["sides"], side)
    for index in range(members["first"], members["stop"]):
        is_there = belongs(action["group"], fighter, fighter_at(battle, index))
        if is_there and passes(dice, battle, rules, action, index_of(fighter), index):
            battle["shortlist"][count] = index
            count += 1
    return count


@rule
def passes(dice: Dice, battle: Any, rules: FightRules, action: Action, me: int, target: int) -> bool:
    """Makes the tests that read the target. For NOBODY, it makes the others, which are so made only once."""
    return holds(dice, battle, rules, action["needs"], me, target) and holds(
        dice, battle, rules, action["when"], me, target
    )


@rule
def holds(dice: Dice, battle: Any, rules: FightRules, test: Test, me: int, target: int) -> bool:
    if test["start"] == NONE or test["reads_target"] == (target == NOBODY):
        return True
    fill_frame(battle["rules"]["house"], FRAME, me, target, 0)
    return run_from(dice, battle, rules.words, test["start"])[0] != 0
