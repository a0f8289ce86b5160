"""Losing HP and STA, and being stunned, down or dead."""

from tenagain.dice.rule import Dice, clear, note, rare_rule, restore, rule
from tenagain.engine.fight.field import at, take_out
from tenagain.rulesets.witcher.records import NOBODY, Battle, Fighter
from tenagain.rulesets.witcher.rules.checks import save
from tenagain.rulesets.witcher.rules.stats import is_wounded, update_stats


@rule
def get_ready(fighter: Fighter) -> None:
    if fighter["now"]["suffered"]:
        clear(fighter["injuries"])
    restore(fighter["now"], fighter["fresh"])


@rule
def recount(battle: Battle, fighter: Fighter) -> None:
    """A fighter outnumbers its latest melee target, unless it is down or stunned."""
    now = fighter["now"]
    foe = now["foe"] if fighter["seat"]["standing"] and not now["stunned"] else NOBODY
    if now["counted_on"] != NOBODY:
        at(battle["fighters"], now["counted_on"])["now"]["mobbed_by"] -= 1
    if foe != NOBODY:
        at(battle["fighters"], foe)["now"]["mobbed_by"] += 1
    now["counted_on"] = foe


@rule
def hurt(dice: Dice, battle: Battle, fighter: Fighter, points: int, lethal: bool) -> None:
    """Non-lethal damage comes off STA."""
    now = fighter["now"]
    now["damage_taken"] += points
    if lethal:
        note(
            dice,
            "  {} takes {} damage, and goes from {} to {} HP.",
            fighter,
            points,
            now["hp"],
            now["hp"] - points,
        )
        now["hp"] -= points
    else:
        note(dice, "  {} takes {} non-lethal damage, and has {} STA.", fighter, points, now["sta"] - points)
        now["sta"] -= points
    if now["hp"] <= 0 or (now["sta"] <= 0 and not lethal):
        go_down(dice, battle, fighter)
    elif is_wounded(fighter):
        note(dice, "  That is below the wound threshold of {0[threshold]}.", fighter)
        update_stats(fighter)


@rare_rule
def go_down(dice: Dice, battle: Battle, fighter: Fighter) -> None:
    if fighter["seat"]["standing"]:
        note(dice, "  {} is down.", fighter)
        leave_the_fight(battle, fighter)
    if fighter["now"]["hp"] <= 0 and not fighter["now"]["dying"]:
        fighter["now"]["dying"] = True
        if not battle["one_turn"]:
            death_save(dice, battle, fighter)


@rule
def leave_the_fight(battle: Battle, fighter: Fighter) -> None:
    take_out(battle, fighter)
    recount(battle, fighter)


@rare_rule
def death_save(dice: Dice, battle: Battle, fighter: Fighter) -> None:
    """Against unmodified STUN, at -1 for each one before."""
    now = fighter["now"]
    if not now["dead"]:
        note(dice, "  {} needs under {} on a death save.", fighter, fighter["stun"] - now["death_saves"])
        if not save(dice, fighter["stun"] - now["death_saves"]):
            die(dice, battle, fighter)
        now["death_saves"] += 1


@rule
def die(dice: Dice, battle: Battle, fighter: Fighter) -> None:
    note(dice, "  {} dies.", fighter)
    fighter["now"]["dead"] = True
    if fighter["seat"]["standing"]:
        leave_the_fight(battle, fighter)


@rule
def shakes_it_off(dice: Dice, fighter: Fighter) -> bool:
    number = fighter["stun"] + fighter["injuries"]["stun"]
    note(dice, "  {} needs under {} on a stun save.", fighter, number)
    return save(dice, number)


@rule
def set_stunned(dice: Dice, battle: Battle, fighter: Fighter, stunned: bool) -> None:
    note(dice, "  {} is {}stunned.", fighter, "" if stunned else "no longer ")
    fighter["now"]["stunned"] = stunned
    recount(battle, fighter)


@rule
def stun_save(dice: Dice, battle: Battle, fighter: Fighter) -> None:
    if battle["rulings"]["stun_saves"] and fighter["seat"]["standing"] and not shakes_it_off(dice, fighter):
        set_stunned(dice, battle, fighter, True)


@rule
def stagger(dice: Dice, battle: Battle, fighter: Fighter) -> None:
    """Until the end of the victim's next turn."""
    note(dice, "  {} is staggered.", fighter)
    fighter["now"]["staggered"] = 2 if battle["acting"] == fighter["seat"]["index"] else 1
