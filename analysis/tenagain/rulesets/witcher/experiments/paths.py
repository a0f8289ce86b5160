"""An upper bound on the paths of one turn. The engine checks that it is never passed."""

from tenagain.dice.tables import Tables
from tenagain.rulesets.witcher.book import (
    CRITICAL_ROWS,
    FUMBLE_ROWS,
    SEVERITIES,
    WORST_FUMBLE,
    Fumbled,
    Location,
    Mishap,
)
from tenagain.rulesets.witcher.dice import CHECK, NO_DICE
from tenagain.rulesets.witcher.records import Battle, Fighter
from tenagain.rulesets.witcher.rules.blows import REAR_BONUS
from tenagain.rulesets.witcher.rules.stats import attack_base
from tenagain.rulesets.witcher.rules.strikes import AMBUSH_BONUS, FEINT_BONUS
from tenagain.rulesets.witcher.tactics import Aim, Defense, Strike


def most_paths(battle: Battle, tables: Tables) -> int:
    (attacker, target), rulings = battle["fighters"], battle["rulings"]
    tactics, saves = attacker["tactics"], 2 if rulings["stun_saves"] else 1

    def size(table: int) -> int:
        return 1 if table == NO_DICE else tables.sizes[table]

    def damage(fighter: Fighter) -> int:
        return max(
            size(one[key])
            for one in (fighter["weapon"], fighter["fists"])
            for key in ("table", "monster_table")
        )

    def mishaps(fighter: Fighter, columns: list[Fumbled]) -> list[int]:
        """For each row of the fumble table."""

        def paths(mishap: Mishap) -> int:
            own_blow = len(Location) * damage(fighter) if mishap["hits_self"] else 1
            return (
                own_blow
                * size(mishap["reliability"])
                * size(mishap["head_damage"])
                * (saves if mishap["stun_save"] else 1)
            )

        rows = battle["book"]["mishaps"]
        found = [
            max(paths(rows[column * FUMBLE_ROWS + row]) for column in columns) for row in range(FUMBLE_ROWS)
        ]
        return found if rulings["fumble_effects"] else [0] * FUMBLE_ROWS

    aimed = tactics["aim"] != Aim.NONE
    hit = damage(attacker) * (1 if aimed else len(Location))
    # The draw for an arm and a death save each split one row.
    critical = damage(attacker) * saves * (3 if aimed else CRITICAL_ROWS + 2)
    bands = 1 + hit + SEVERITIES * critical
    guards = target["tactics"]["defense"] in (Defense.BLOCK, Defense.PARRY)
    *milder, worst = mishaps(target, [Fumbled.UNARMED, *[Fumbled.ARMED_DEFENCE] * guards])
    defences = (
        critical
        if target["tactics"]["defense"] == Defense.NONE
        else bands * (1 + worst) + critical * sum(milder)
    )
    best = max(attack_base(attacker, attacker[key]) for key in ("weapon", "fists")) + attacker["modifier"]
    blow = (
        size(CHECK) // 2 + 1 + max(WORST_FUMBLE, best + AMBUSH_BONUS + REAR_BONUS + FEINT_BONUS)
    ) * defences

    single = tactics["strike"] != Strike.FAST or (attacker["npc"] and not rulings["npc_strikes"])
    if not tactics["extra_action"] and (single or attacker["weapon"]["shoots"]):
        return blow
    earlier = blow * max(1, *mishaps(attacker, [*Fumbled]))
    first = 1 if single else size(CHECK) ** 2 if tactics["feint"] else earlier
    return first * blow * (first * earlier if tactics["extra_action"] else 1)
