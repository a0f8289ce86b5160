"""Criticals: how bad, where, and the wound that they leave."""

from tenagain.dice.rule import Dice, add_to, draw_compared, note, rare_rule, roll_die, rule
from tenagain.engine.fight.field import at
from tenagain.rulesets.witcher.book import CRITICAL_ROWS, SEVERITIES, Book, Location
from tenagain.rulesets.witcher.dice import D6, TWO_D6
from tenagain.rulesets.witcher.records import Battle, Fighter
from tenagain.rulesets.witcher.rules.states import death_save, die
from tenagain.rulesets.witcher.rules.stats import quartered, update_stats
from tenagain.rulesets.witcher.tactics import Aim

NO_CRITICAL = -1


@rule
def severity_of(book: Book, margin: int) -> int:
    severity = NO_CRITICAL
    for step in range(SEVERITIES):
        severity += margin >= book["severities"][step]["margin"]
    return severity


@rule
def roll_critical_row(dice: Dice, book: Book, aim: Aim) -> int:
    """Unaimed, 2d6 gives both wound and location. Aimed, a d6 picks between the location's rows."""
    rows = book["rows"]
    if aim == Aim.NONE:
        cuts = rows[1]["first"], rows[2]["first"], rows[3]["first"], rows[4]["first"], rows[5]["first"]
        total, row = draw_compared(dice, TWO_D6, cuts), 0
        for cut in cuts:
            row += total >= cut
        return row
    row = 0
    while rows[row]["location"] != int(aim):
        row += 1
    if row + 1 < CRITICAL_ROWS and rows[row + 1]["location"] == rows[row]["location"]:
        row += draw_compared(dice, D6, (book["greater_from"],)) >= book["greater_from"]
    return row


@rare_rule
def suffer_wound(dice: Dice, battle: Battle, target: Fighter, row: int, severity: int) -> None:
    """A wound already suffered does not stack."""
    now, injuries, entry = target["now"], target["injuries"], at(battle["book"]["rows"], row)
    wound, bit = at(entry["wounds"], severity), 1 << row * SEVERITIES + severity
    note(dice, "  The wound: {}.", wound)
    if entry["location"] == Location.ARM:
        note(dice, "  On a 1 it is the weapon arm.")
        if roll_die(dice, 2) != 1:
            injuries["bleed"] += wound["bleed"]
            now["suffered"] |= 1 << CRITICAL_ROWS * SEVERITIES
            return
    if now["suffered"] & bit:
        return
    now["suffered"] |= bit
    add_to(injuries, wound)
    update_stats(target)
    now["sta"] = min(now["sta"], max(1, most_stamina(target)))
    now["weapon_unusable"] |= injuries["arm_useless"] > 0
    if wound["death"] and not now["dead"]:
        die(dice, battle, target)
    if wound["death_save"]:
        death_save(dice, battle, target)


@rule
def most_stamina(fighter: Fighter) -> int:
    return quartered(fighter["fresh"]["sta"], fighter["injuries"]["quarter_stamina"])
