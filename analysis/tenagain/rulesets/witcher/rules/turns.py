"""A fighter's turn, and what comes before the first: the ambush and initiative."""

from tenagain.dice.rule import Dice, ask, draw, note, rare_rule, rule
from tenagain.engine.fight.field import at
from tenagain.rulesets.witcher.dice import D6, D10
from tenagain.rulesets.witcher.records import NOBODY, Battle, Fighter
from tenagain.rulesets.witcher.rules.checks import check
from tenagain.rulesets.witcher.rules.criticals import most_stamina
from tenagain.rulesets.witcher.rules.states import death_save, hurt, set_stunned, shakes_it_off, stun_save
from tenagain.rulesets.witcher.rules.stats import awareness_base, is_wounded, quartered
from tenagain.rulesets.witcher.rules.strikes import take_actions
from tenagain.rulesets.witcher.tactics import Evade

BLEED, POISON, SUFFOCATION = 2, 3, 3


@rule
def spring_ambush(dice: Dice, battle: Battle) -> int:
    """Those whose stealth beats every enemy's awareness get a round before initiative."""
    field, fighters, count = battle["field"], battle["fighters"], 0
    if battle["ambushers"] != NOBODY:
        hiding, walking = at(field["sides"], battle["ambushers"]), at(field["sides"], 1 - battle["ambushers"])
        for index in range(hiding["first"], hiding["stop"]):
            note(dice, "{} hides: stealth.", fighters[index])
            field["order"][index] = check(dice, fighters[index]["stealth"], battle["rulings"])
        keenest = 0
        for index in range(walking["first"], walking["stop"]):
            note(dice, "{} looks out: awareness.", fighters[index])
            keenest = max(keenest, check(dice, awareness_base(fighters[index]), battle["rulings"]))
        for index in range(hiding["first"], hiding["stop"]):
            if field["order"][index] > keenest:
                field["order"][count] = index
                count += 1
        note(dice, "{} of them get a round before initiative.", count)
    battle["ambush_round"] = min(count, 1)
    return count


@rule
def roll_initiative(dice: Dice, fighter: Fighter) -> int:
    total = fighter["now"]["ref"] + draw(dice, D10)
    note(dice, "{} has initiative {}.", fighter, total)
    return total


@rule
def start_round(dice: Dice, battle: Battle, fighter: Fighter) -> None:
    fighter["now"]["defences"] = 0


@rule
def take_turn(dice: Dice, battle: Battle, fighter: Fighter) -> None:
    """Ongoing damage, saves that wounds call for, the save to end a stun, the move, the action."""
    now = fighter["now"]
    if not fighter["seat"]["standing"]:
        if now["dying"] and not now["dead"]:
            note(dice, "{} is dying.", fighter)
            death_save(dice, battle, fighter)
        return
    ask(dice, "turn", 0, fighter)
    battle["acting"], now["evading"] = fighter["seat"]["index"], False
    if now["suffered"]:
        endure_wounds(dice, battle, fighter)
    if fighter["seat"]["standing"] and now["stunned"]:
        note(dice, "{} is stunned, and spends the turn on a save.", fighter)
        if shakes_it_off(dice, fighter):
            set_stunned(dice, battle, fighter, False)
    elif fighter["seat"]["standing"] and not takes_whole_turn(dice, fighter):
        flanks = ask(dice, "flank", fighter["tactics"]["flank"]) != 0 and not now["prone"]
        if now["prone"]:
            note(dice, "{} spends the move on getting up.", fighter)
            now["prone"] = False
        take_actions(dice, battle, fighter, flanks, battle["field"]["round"] == battle["ambush_round"])
    now["staggered"] = max(0, now["staggered"] - 1)


@rare_rule
def endure_wounds(dice: Dice, battle: Battle, fighter: Fighter) -> None:
    """Ongoing damage gets past armor, and none stacks with itself."""
    injuries = fighter["injuries"]
    ongoing = BLEED * (injuries["bleed"] > 0) + POISON * (injuries["poison"] > 0)
    ongoing += SUFFOCATION * (injuries["suffocation"] > 0) + injuries["damage_a_round"]
    if ongoing:
        note(dice, "{} suffers from wounds.", fighter)
        hurt(dice, battle, fighter, ongoing, True)
    if not (battle["rulings"]["stun_saves"] and fighter["seat"]["standing"]):
        return
    if injuries["save_every"]:
        injuries["next_save"] = (injuries["next_save"] or injuries["save_every"]) - 1
        if injuries["next_save"] == 0:
            stun_save(dice, battle, fighter)
    if injuries["save_every_d6"]:
        if injuries["next_random_save"] == 0:
            note(dice, "{} rolls for the turns until the next stun save, counting this one.", fighter)
            injuries["next_random_save"] = draw(dice, D6)
        injuries["next_random_save"] -= 1
        if injuries["next_random_save"] == 0:
            stun_save(dice, battle, fighter)


@rule
def takes_whole_turn(dice: Dice, fighter: Fighter) -> bool:
    """Recovering and actively dodging leave no move and no action."""
    now, when = fighter["now"], fighter["tactics"]["actively_dodge"]
    if now["sta"] < fighter["tactics"]["recover_below"] and now["sta"] < most_stamina(fighter):
        recovered = quartered(fighter["recovery"], fighter["injuries"]["quarter_recovery"])
        now["sta"] = min(most_stamina(fighter), now["sta"] + recovered)
        note(dice, "{0} recovers, to {0[now][sta]} STA.", fighter)
        return True
    if when == Evade.WHEN_WOUNDED:
        now["evading"] = is_wounded(fighter)
    elif when != Evade.NEVER:
        now["evading"] = when == Evade.ALWAYS or now["mobbed_by"] > 1
    if now["evading"]:
        note(dice, "{} actively dodges until the next turn.", fighter)
    return now["evading"] != 0


@rule
def losses(fighter: Fighter) -> tuple[int, int]:
    return fighter["now"]["damage_taken"], fighter["now"]["dead"]
