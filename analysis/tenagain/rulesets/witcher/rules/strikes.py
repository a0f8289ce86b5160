"""A turn's chain of blows: fast, strong or single, with a feint, a flank and the extra action.

Source: the article, on actions, strikes, the feint and attacks from behind; the book, on bows, crossbows,
the extra action's penalty and who may make strikes.
"""

from tenagain.dice.rule import Dice, ask, note, rare_rule, rule
from tenagain.engine.fight.field import NOBODY, allies_of, enemies_of, fighter_at, index_of, is_standing
from tenagain.engine.fight.tactics import decide
from tenagain.engine.fight.targets import choose_enemy
from tenagain.rulesets.witcher.book import Location
from tenagain.rulesets.witcher.records import Back, Battle, Fighter, Shoots
from tenagain.rulesets.witcher.rules.blows import blow
from tenagain.rulesets.witcher.rules.checks import check
from tenagain.rulesets.witcher.rules.stats import awareness_base, weapon_in_hand
from tenagain.rulesets.witcher.tactics import Aim, Strike, Tactic


@rule
def hp_left(fighter: Fighter) -> int:
    return fighter["state"]["hp"]


@rule
def can_fight_on(battle: Battle, fighter: Fighter) -> bool:
    return (
        is_standing(fighter) and not fighter["state"]["stunned"] and enemies_of(battle, fighter)["left"] > 0
    )


@rule
def take_actions(dice: Dice, battle: Battle, fighter: Fighter, flanks: bool, ambush: bool) -> None:
    """The action, and the extra one if it is wanted and can be paid for."""
    state, flanked, penalty = fighter["state"], NOBODY, 0
    actions = 2 if decide(dice, battle, fighter, Tactic.EXTRA_ACTION) else 1
    for action in range(actions):
        if action == 1:
            if not pays_for_extra_action(dice, battle, fighter):
                return
            if battle["rules"]["extra_action_penalty"]:
                penalty = fighter["numbers"]["extra_action_penalty"]
        if state["weapon_lost"] and not state["weapon_unusable"]:
            note(dice, "{0} spends the action on getting {0[weapon]} back in use.", fighter)
            state["weapon_lost"] = False
            continue
        target = next_target(dice, battle, fighter, NOBODY)
        if flanks and can_be_flanked(battle, fighter, target):
            flanked = index_of(target)
        flanks = False  # there is one move a turn
        bonus, last = (
            weapon_in_hand(fighter)["numbers"]["ambush_bonus"] if ambush else 0,
            action == actions - 1,
        )
        strike(dice, battle, fighter, target, flanked, bonus, penalty, last)


@rule
def pays_for_extra_action(dice: Dice, battle: Battle, fighter: Fighter) -> bool:
    """Ours: nobody spends their last point of STA."""
    if not can_fight_on(battle, fighter):
        return False
    left = fighter["state"]["sta"] - fighter["numbers"]["extra_action_cost"]
    if left < max(1, decide(dice, battle, fighter, Tactic.STAMINA_RESERVE)):
        return False
    fighter["state"]["sta"] = left
    note(dice, "{} takes the extra action, which leaves {} STA.", fighter, left)
    return True


@rule
def next_target(dice: Dice, battle: Battle, fighter: Fighter, current: int) -> Fighter:
    """Ours: a chain stays on its target until that one is down."""
    chosen = ask(dice, "target", current, battle, fighter)
    stays = chosen != NOBODY and is_standing(fighter_at(battle, chosen))
    target: Fighter = fighter_at(battle, chosen) if stays else choose_enemy(dice, battle, fighter, hp_left)
    return target


@rule
def can_be_flanked(battle: Battle, fighter: Fighter, target: Fighter) -> bool:
    """Ours: a wall or an ally covers a back, but a helmet that narrows sight lets flankers past an ally."""
    friends = allies_of(battle, target)["left"] - 1
    if battle["rules"]["turn_to_face"] and friends == 0 and allies_of(battle, fighter)["left"] == 1:
        return False
    covered = target["back"] == Back.ALLY and friends > 0 and not target["narrow_sight"]
    return not (covered or target["back"] == Back.WALL)


@rule
def strike_of(dice: Dice, battle: Battle, fighter: Fighter, target: Fighter) -> Strike:
    if weapon_in_hand(fighter)["shoots"] == Shoots.CROSSBOW:
        return Strike.SINGLE
    if fighter["npc"] and not battle["rules"]["npc_strikes"]:
        return Strike.SINGLE
    kind: Strike = decide(dice, battle, fighter, Tactic.STRIKE)
    if kind != Strike.BY_ARMOR:
        return kind
    aim = fighter["tactics"][Tactic.AIM]  # its habit: each blow's own aim is decided later
    armor = target["state"]["armor"][Location.TORSO if aim == Aim.NONE else aim]
    least = decide(dice, battle, fighter, Tactic.STRONG_FROM)
    return (
        Strike.STRONG if least <= armor <= decide(dice, battle, fighter, Tactic.STRONG_UP_TO) else Strike.FAST
    )


@rule
def strike(
    dice: Dice, battle: Battle, fighter: Fighter, target: Fighter, flanked: int, bonus: int, penalty: int,
    last_action: bool,
) -> None:  # fmt: skip
    """A fast strike is two blows, but a bow shoots once."""
    kind, weapon, opening = strike_of(dice, battle, fighter, target), weapon_in_hand(fighter), 0
    blows = weapon["numbers"]["fast_blows"] if kind == Strike.FAST and not weapon["shoots"] else 1
    note(dice, "{0} makes a {1.word} strike.", fighter, kind)
    for number in range(blows):
        if number > 0:
            if not can_fight_on(battle, fighter):
                return
            target = next_target(dice, battle, fighter, index_of(target))
        last_blow = number == blows - 1
        if number == 0 and not last_blow and decide(dice, battle, fighter, Tactic.FEINT):
            opening = feint(dice, battle, fighter, target, penalty)
        else:
            strong, behind = kind == Strike.STRONG, index_of(target) == flanked
            blow(
                dice,
                battle,
                fighter,
                target,
                strong,
                behind,
                bonus + opening - penalty,
                last_action and last_blow,
            )
            opening = 0


@rare_rule
def feint(dice: Dice, battle: Battle, fighter: Fighter, target: Fighter, penalty: int) -> int:
    """Deceit against awareness, in place of the first blow. Ours: the extra action's penalty applies."""
    note(dice, "{} feints: deceit against the awareness of {}.", fighter, target)
    deceit = check(
        dice, fighter["deceit"] + fighter["state"]["injuries"]["actions"] - penalty, battle["rules"]
    )
    if deceit <= check(dice, awareness_base(target), battle["rules"]):
        note(dice, "  The feint fails.")
        return 0
    bonus = weapon_in_hand(fighter)["numbers"]["feint_bonus"]
    note(dice, "  The feint works: +{} on the second blow.", bonus)
    return bonus
