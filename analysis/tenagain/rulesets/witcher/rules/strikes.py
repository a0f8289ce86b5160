"""A turn's chain of blows: fast, strong or single, with a feint, a flank and the extra action."""

from tenagain.dice.rule import Dice, ask, note, rare_rule, rule
from tenagain.engine.fight.field import allies_of, at, enemies_of
from tenagain.engine.fight.targets import choose_target
from tenagain.rulesets.witcher.book import Location
from tenagain.rulesets.witcher.records import NOBODY, Back, Battle, Fighter, Shoots
from tenagain.rulesets.witcher.rules.blows import blow
from tenagain.rulesets.witcher.rules.checks import check
from tenagain.rulesets.witcher.rules.stats import awareness_base, weapon_in_hand
from tenagain.rulesets.witcher.tactics import Aim, Strike

FEINT_BONUS, AMBUSH_BONUS = 3, 5
EXTRA_ACTION_COST, EXTRA_ACTION_PENALTY = 3, 3


@rule
def hp_left(fighter: Fighter) -> int:
    return fighter["now"]["hp"]


@rule
def can_fight_on(battle: Battle, fighter: Fighter) -> bool:
    return (
        fighter["seat"]["standing"] != 0
        and not fighter["now"]["stunned"]
        and enemies_of(battle, fighter)["left"] > 0
    )


@rule
def take_actions(dice: Dice, battle: Battle, fighter: Fighter, flanks: bool, ambush: bool) -> None:
    """The action, and the extra one if it is wanted and can be paid for."""
    now, tactics = fighter["now"], fighter["tactics"]
    extra, flanked = ask(dice, "extra_action", tactics["extra_action"]), NOBODY
    penalty = 0
    for action in range(1 + extra):
        if action == 1:
            if not can_fight_on(battle, fighter) or now["sta"] - EXTRA_ACTION_COST < max(
                1, tactics["stamina_reserve"]
            ):
                return
            now["sta"] -= EXTRA_ACTION_COST
            penalty = EXTRA_ACTION_PENALTY * battle["rulings"]["extra_action_penalty"]
            note(dice, "{0} takes the extra action, which leaves {0[now][sta]} STA.", fighter)
        if now["weapon_lost"] and not now["weapon_unusable"]:
            note(dice, "{0} spends the action on getting {0[weapon]} back in use.", fighter)
            now["weapon_lost"] = False
            continue
        target = next_target(dice, battle, fighter, NOBODY)
        if flanks and can_be_flanked(battle, fighter, target):
            flanked = target["seat"]["index"]
        flanks = False  # there is one move a turn
        strike(
            dice,
            battle,
            fighter,
            target,
            flanked,
            AMBUSH_BONUS * ambush,
            penalty,
            battle["one_turn"] != 0 and action == extra,
        )


@rule
def next_target(dice: Dice, battle: Battle, fighter: Fighter, current: int) -> Fighter:
    """A chain stays on its target until that one is down."""
    fighters = battle["fighters"]
    chosen = ask(dice, "target", current, battle, fighter)
    if chosen == NOBODY or not at(fighters, chosen)["seat"]["standing"]:
        enemies = enemies_of(battle, fighter)
        chosen = choose_target(dice, fighters, fighter, enemies["standing"], enemies["left"], hp_left)
    return at(fighters, chosen)


@rule
def can_be_flanked(battle: Battle, fighter: Fighter, target: Fighter) -> bool:
    """A helmet that narrows sight lets flankers past an ally's cover."""
    friends = allies_of(battle, target)["left"] - 1
    if battle["rulings"]["turn_to_face"] and friends == 0 and allies_of(battle, fighter)["left"] == 1:
        return False
    covered = target["back"] == Back.ALLY and friends > 0 and not target["narrow_sight"]
    return not (covered or target["back"] == Back.WALL)


@rule
def strike_of(dice: Dice, battle: Battle, fighter: Fighter, target: Fighter) -> Strike:
    tactics = fighter["tactics"]
    kind = ask(dice, "strike", tactics["strike"])
    if weapon_in_hand(fighter)["shoots"] == Shoots.CROSSBOW or (
        fighter["npc"] and not battle["rulings"]["npc_strikes"]
    ):
        return Strike.SINGLE
    if kind != Strike.BY_ARMOR:
        return kind
    armor = at(target["now"]["armor"], Location.TORSO if tactics["aim"] == Aim.NONE else int(tactics["aim"]))
    return Strike.STRONG if tactics["strong_from"] <= armor <= tactics["strong_up_to"] else Strike.FAST


@rule
def strike(
    dice: Dice,
    battle: Battle,
    fighter: Fighter,
    target: Fighter,
    flanked: int,
    bonus: int,
    penalty: int,
    last: bool,
) -> None:
    """A fast strike is two blows, but a bow shoots once."""
    kind = strike_of(dice, battle, fighter, target)
    blows = 2 if kind == Strike.FAST and not weapon_in_hand(fighter)["shoots"] else 1
    note(dice, "{0} makes a {1.word} strike.", fighter, kind)
    for number in range(blows):
        if number == 1:
            if not can_fight_on(battle, fighter):
                return
            target = next_target(dice, battle, fighter, target["seat"]["index"])
        if ask(dice, "feint", fighter["tactics"]["feint"] & (number < blows - 1), number < blows - 1):
            bonus += feint(dice, battle, fighter, target, penalty)
        else:
            behind = target["seat"]["index"] == flanked
            blow(
                dice,
                battle,
                fighter,
                target,
                kind == Strike.STRONG,
                behind,
                bonus - penalty,
                last and number == blows - 1,
            )


@rare_rule
def feint(dice: Dice, battle: Battle, fighter: Fighter, target: Fighter, penalty: int) -> int:
    """Deceit against awareness, in place of the first blow. The extra action's penalty applies."""
    note(dice, "{} feints: deceit against the awareness of {}.", fighter, target)
    deceit = check(dice, fighter["deceit"] + fighter["injuries"]["actions"] - penalty, battle["rulings"])
    fooled = deceit > check(dice, awareness_base(target), battle["rulings"])
    note(dice, "  The feint {}.", "works: +3 on the second blow" if fooled else "fails")
    return FEINT_BONUS * fooled
