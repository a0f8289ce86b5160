"""What lasts from one fight to the next, and what a rest gives back. Source: ours."""

from tenagain.dice.rule import Dice, note, rule
from tenagain.engine.fight.day import Rest
from tenagain.engine.fight.field import NOBODY, fighter_at
from tenagain.rulesets.starwars.records import Battle, Combatant, Rules, State
from tenagain.rulesets.starwars.rules.wounds import heal


@rule
def carry_over(last: Battle, before: Combatant, fighter: Combatant) -> None:
    """Wounds, Willpower, grenades and a ruined weapon. Whoever has lost their Group fights on alone."""
    state, was = fighter["state"], before["state"]
    state["boxes"], state["lethal_boxes"] = was["boxes"], was["lethal_boxes"]
    state["willpower_spent"], state["thrown"] = was["willpower_spent"], was["thrown"]
    state["bare_handed"] = was["bare_handed"]
    if fighter["host"] != NOBODY and fighter_at(last, fighter["host"])["state"]["down"]:
        state["standing"] = not state["down"]


@rule
def take_a_rest(dice: Dice, rules: Rules, fighter: Combatant, rest: Rest) -> None:
    state = fighter["state"]
    if rest["heal"] and state["boxes"]:
        heal(dice, fighter, rest["heal"])
    if rest["points"] and state["willpower_spent"]:
        state["willpower_spent"] = max(0, state["willpower_spent"] - rest["points"])
        note(
            dice, "{} rests, and has {} Willpower.", fighter, fighter["willpower"] - state["willpower_spent"]
        )


@rule
def gauges(fighter: Combatant, state: State) -> tuple[int, int, int]:
    return (
        fighter["health"] - state["boxes"],
        fighter["willpower"] - state["willpower_spent"],
        fighter["grenades"] - state["thrown"],
    )
