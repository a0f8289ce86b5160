"""Running actions and triggers.

A script may attack, and an attack may set off a script, but a compiled rule cannot call itself.
So an attack only lists what it sets off, a script stops at each verb, and `settle` works through the list.
"""

from typing import Any

import numpy as np

from tenagain.dice.rule import Dice, note, rare_rule, rule
from tenagain.dice.sets import is_in, overlap, set_of
from tenagain.engine.formulas.machine import Fault, Instruction, fail_in, spend_work
from tenagain.engine.house.keeping import holds_for
from tenagain.engine.house.ledger import log_attack, log_fall, log_harm, log_healing
from tenagain.engine.house.lookups import fill_frame, run_from
from tenagain.engine.house.records import (
    FRAME,
    MOST_SCRIPTS,
    NOBODY,
    NONE,
    VALUE,
    Event,
    GameCallbacks,
    House,
    Routine,
    Run,
    Verb,
    Verbs,
)
from tenagain.engine.records import at

OF_ATTACKS = set_of(event for event in Event if event >= Event.HITS)
WHILE_DOWN = set_of((Event.FALLS, Event.DOWN_TURN))


@rule
def after_attack(
    dice: Dice, scene: Any, attacker: Any, weapon: Any, target: Any, landed: bool, damage: int
) -> None:
    """Lists the triggers that an attack sets off. They run at the next `settle`."""
    if scene["rules"]["house"]["has_ledger"]:
        log_attack(scene, attacker, target, damage)
    if overlap(scene["rules"]["house"]["events"], OF_ATTACKS):
        list_attack_triggers(dice, scene["rules"]["house"], attacker, weapon["row"], target, landed, damage)


@rare_rule
def list_attack_triggers(
    dice: Dice, house: House, attacker: Any, weapon: int, target: Any, landed: bool, damage: int
) -> None:
    """The last to be listed runs first."""
    one, other = attacker["slot"]["index"], target["slot"]["index"]
    if landed:
        set_off(dice, house, Event.FELLS, attacker, other, weapon, damage)
    set_off(dice, house, Event.IS_HIT if landed else Event.IS_MISSED, target, one, weapon, damage)
    set_off(dice, house, Event.HITS if landed else Event.MISSES, attacker, other, weapon, damage)


@rule
def after_fall(house: House, who: int) -> None:
    """A `falls` waits until no other script is under way, so that one fall can lead to the next."""
    if house["has_ledger"]:
        log_fall(house, who)
    if is_in(Event.FALLS, house["events"]):
        list_fall(house, who)


@rare_rule
def list_fall(house: House, who: int) -> None:
    turn, first = house["turn"], house["runs"][0]
    is_listed = turn["runs"] > 0 and first["me"] == who and event_of(house, first) == Event.FALLS
    for place in range(turn["falls"]):
        is_listed = is_listed or house["falls"][place] == who
    if not is_listed:
        house["falls"][np.uint64(turn["falls"])] = who
        turn["falls"] += 1


@rule
def set_off(dice: Dice, house: House, event: int, me: Any, other: int, weapon: int, damage: int) -> None:
    """Lists the fighter's triggers for this event, so that they run in their order."""
    if not is_in(event, house["events"]):
        return
    repertoire, who = at(house["repertoires"], me["row"]), me["slot"]["index"]
    for number in range(repertoire["stop_trigger"] - 1, repertoire["first_trigger"] - 1, -1):
        trigger = at(house["triggers"], number)
        fits = trigger["event"] == event and (trigger["weapon"] == NONE or trigger["weapon"] == weapon)
        if fits and holds_for(house, trigger["condition"], who) and not is_under_way(house, trigger):
            run = list_run(dice, house, trigger, who, other)
            run["trigger"], run["weapon"], run["damage"] = number, weapon, damage


@rule
def is_under_way(house: House, trigger: Routine) -> bool:
    """A trigger never sets itself off, whoever holds it."""
    for number in range(house["turn"]["runs"]):
        run = house["runs"][number]
        if run["start"] == trigger["start"] and run["place"] != NONE:
            return True
    return False


@rule
def list_run(dice: Dice, house: House, routine: Routine, me: int, other: int) -> Run:
    spend_work(dice, house["program"], routine["formula"])
    if house["turn"]["runs"] == MOST_SCRIPTS:
        fail_in(dice, routine["formula"], Fault.WAITING)
    run: Run = at(house["runs"], house["turn"]["runs"])
    run["trigger"], run["start"], run["place"], run["frame"] = NONE, routine["start"], NONE, routine["frame"]
    run["me"], run["other"], run["weapon"], run["damage"] = me, other, 0, 0
    house["turn"]["runs"] += 1
    return run


@rule
def event_of(house: House, run: Run) -> int:
    return NONE if run["trigger"] == NONE else int(at(house["triggers"], run["trigger"])["event"])


@rule
def settle(dice: Dice, scene: Any, game: GameCallbacks, verbs: Verbs) -> None:
    """Runs every script that is waiting, and all that those set off."""
    turn = scene["rules"]["house"]["turn"]
    if turn["runs"] + turn["falls"] > 0:
        run_all(dice, scene, game, verbs)


@rare_rule
def run_all(dice: Dice, scene: Any, game: GameCallbacks, verbs: Verbs) -> None:
    house: House = scene["rules"]["house"]
    turn, program = house["turn"], house["program"]
    drop_false_fells(scene)
    while turn["runs"] + turn["falls"] > 0:
        if turn["runs"] == 0:
            next_fall(dice, scene)
            continue
        run = at(house["runs"], turn["runs"] - 1)
        if run["place"] == NONE and not starts(dice, scene, run):
            turn["runs"] -= 1
            continue
        whom, amount = run_from(dice, scene, game, run["place"])
        line, run["place"] = at(program["code"], program["ended_at"]), program["ended_at"] + 1
        if line["detail"] == Verb.FINISH:
            turn["runs"], house["doer"] = turn["runs"] - 1, run["me"]
            verbs.after_script(dice, scene)
        elif whom != NOBODY:
            spend_work(dice, program, line["formula"])
            perform(dice, scene, verbs, run, line, at(scene["fighters"], whom), amount)
            drop_false_fells(scene)


@rule
def drop_false_fells(scene: Any) -> None:
    """A `fells` is listed with each hit, as a fall is known only once the attack is settled."""
    house: House = scene["rules"]["house"]
    for number in range(house["turn"]["runs"] if is_in(Event.FELLS, house["events"]) else 0):
        run = house["runs"][number]
        is_waiting = run["place"] == NONE and event_of(house, run) == Event.FELLS
        if is_waiting and not at(scene["fighters"], run["other"])["state"]["down"]:
            run["me"] = NOBODY


@rule
def next_fall(dice: Dice, scene: Any) -> None:
    house: House = scene["rules"]["house"]
    fighter = at(scene["fighters"], house["falls"][0])
    house["turn"]["falls"] -= 1
    for place in range(house["turn"]["falls"]):
        house["falls"][place] = house["falls"][place + 1]
    set_off(dice, house, Event.FALLS, fighter, NOBODY, 0, 0)


@rule
def starts(dice: Dice, scene: Any, run: Run) -> bool:
    """An earlier script may have felled or healed the holder since the run was listed."""
    house: House = scene["rules"]["house"]
    if run["me"] == NOBODY:
        return False
    event, me = event_of(house, run), at(scene["fighters"], run["me"])
    if event != NONE:
        if not (me["state"]["down"] if is_in(event, WHILE_DOWN) else me["state"]["standing"]):
            return False
        note(dice, "The trigger {} runs for {}.", at(house["triggers"], run["trigger"]), me)
    fill_frame(house, run["frame"], run["me"], run["other"], run["weapon"])
    house["program"]["registers"][np.uint64(run["frame"] + VALUE)], run["place"] = run["damage"], run["start"]
    return True


@rule
def perform(
    dice: Dice, scene: Any, verbs: Verbs, run: Run, line: Instruction, whom: Any, amount: int
) -> None:
    """The register `into` of an attack's line holds the attacker."""
    house: House = scene["rules"]["house"]
    is_there = whom["state"]["standing"] or (whom["state"]["down"] and not whom["state"]["away"])
    if line["detail"] == Verb.ATTACK:
        who, event = at(house["program"]["registers"], line["into"]), event_of(house, run)
        if who == NOBODY or who == whom["slot"]["index"] or not whom["state"]["standing"]:
            note(dice, "  There is no attack on {}.", whom)
        elif at(scene["fighters"], who)["state"]["standing"] or (event == Event.FALLS and who == run["me"]):
            verbs.attack(dice, scene, at(scene["fighters"], who), whom, amount)
    elif not is_there or amount <= 0:
        note(dice, "  {} is not {:||hurt|healed}.", whom, line["detail"])
    elif line["detail"] == Verb.HURT:
        before = whom["tallies"]["damage_taken"]
        verbs.hurt(dice, scene, whom, amount)
        if house["has_ledger"]:
            log_harm(scene, run["me"], whom, whom["tallies"]["damage_taken"] - before)
    else:
        before = verbs.health(whom)
        verbs.heal(dice, scene, whom, amount)
        if house["has_ledger"]:
            log_healing(scene, run["me"], whom, verbs.health(whom) - before)


@rule
def note_full_numbers(dice: Dice, scene: Any, game: GameCallbacks) -> None:
    house: House = scene["rules"]["house"]
    for who in range(house["fighters"] if house["snapshot"] != NONE else 0):
        fill_frame(house, FRAME, who, NOBODY, 0)
        run_from(dice, scene, game, house["snapshot"])
