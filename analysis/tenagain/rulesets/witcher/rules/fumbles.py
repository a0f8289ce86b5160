"""What a fumble does beyond subtracting. It applies once the blow is resolved."""

from tenagain.dice.rule import Dice, note, rare_rule, rule
from tenagain.engine.fight.field import allies_of, at
from tenagain.engine.fight.targets import fair_draw
from tenagain.rulesets.witcher.book import FUMBLE_ROWS, MILDEST_FUMBLE, WORST_FUMBLE, Fumbled, Location
from tenagain.rulesets.witcher.dice import NO_DICE
from tenagain.rulesets.witcher.records import Battle, Fighter, Weapon
from tenagain.rulesets.witcher.rules.checks import roll_table
from tenagain.rulesets.witcher.rules.damage import land, past_armor, roll_damage, roll_location
from tenagain.rulesets.witcher.rules.states import hurt, stagger, stun_save
from tenagain.rulesets.witcher.rulings import Rulings


@rule
def has_effect(roll: int, rulings: Rulings) -> bool:
    return -roll >= MILDEST_FUMBLE and rulings["fumble_effects"] != 0


@rule
def attack_column(weapon: Weapon) -> Fumbled:
    if weapon["unarmed"]:
        return Fumbled.UNARMED
    return Fumbled.RANGED_ATTACK if weapon["shoots"] else Fumbled.ARMED_ATTACK


@rule
def wear(dice: Dice, fighter: Fighter, shield: bool, points: int) -> None:
    """At no reliability a weapon or a shield is useless."""
    now = fighter["now"]
    if shield:
        now["shield"] = max(0, now["shield"] - points)
        note(dice, "  The shield of {0} has {0[now][shield]} reliability left.", fighter)
    else:
        now["reliability"] = max(0, now["reliability"] - points)
        now["weapon_unusable"] |= now["reliability"] == 0
        note(dice, "  The weapon of {0} has {0[now][reliability]} reliability left.", fighter)


@rare_rule
def fumble(
    dice: Dice, battle: Battle, fighter: Fighter, weapon: Weapon, column: Fumbled, roll: int, shield: bool
) -> None:
    if not fighter["seat"]["standing"]:
        return
    mishap = at(battle["book"]["mishaps"], column * FUMBLE_ROWS + min(-roll, WORST_FUMBLE) - MILDEST_FUMBLE)
    note(dice, "  {} has fumbled.", fighter)
    if mishap["staggered"]:
        stagger(dice, battle, fighter)
    if mishap["prone"]:
        note(dice, "  {} falls prone.", fighter)
        fighter["now"]["prone"] = True
    if mishap["weapon_lost"] and not (weapon["unarmed"] or fighter["now"]["weapon_unusable"]):
        note(dice, "  It will take {} an action to get {} back in use.", fighter, weapon)
        fighter["now"]["weapon_lost"] = True
    if mishap["reliability"] != NO_DICE:
        wear(dice, fighter, shield, roll_table(dice, mishap["reliability"]))
    if mishap["head_damage"] != NO_DICE:
        knock_head(dice, battle, fighter, roll_table(dice, mishap["head_damage"]), mishap["lethal"])
    if mishap["stun_save"]:
        stun_save(dice, battle, fighter)
    allies = allies_of(battle, fighter)
    if mishap["hits_self"] or (mishap["hits_ally"] and allies["left"] > 1):
        victim = fighter
        if mishap["hits_ally"]:
            place = fair_draw(dice, allies["left"] - 1)
            place += allies["standing"][place] >= fighter["seat"]["index"]
            victim = at(battle["fighters"], allies["standing"][place])
        note(dice, "  {} hits {} by mistake.", fighter, victim)
        location = roll_location(dice, battle["book"], victim)
        land(dice, battle, weapon, victim, roll_damage(dice, fighter, weapon, victim, False), location, 0)


@rule
def knock_head(dice: Dice, battle: Battle, fighter: Fighter, rolled: int, lethal: bool) -> None:
    note(dice, "  {} lands on the head.", fighter)
    hurt(dice, battle, fighter, past_armor(dice, battle, fighter, rolled, Location.HEAD, False, 0), lethal)
