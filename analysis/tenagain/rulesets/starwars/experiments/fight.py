"""A whole fight between two sides."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any

from pydantic import PlainValidator

from tenagain.dice.rule import Dice, rule
from tenagain.engine.fight.block import FightBlock, RosterEntry
from tenagain.engine.fight.field import field_of
from tenagain.engine.fight.loop import no_ambush, play_fight
from tenagain.engine.rulings import rulings_of
from tenagain.engine.setup import IdleSetting, Metric, Setup, Trial
from tenagain.files.errors import InputError
from tenagain.files.scalars import as_flag
from tenagain.files.tree import as_typed
from tenagain.files.values import expected
from tenagain.rulesets.starwars import idle
from tenagain.rulesets.starwars.combatants import CombatantSheet, check_pools
from tenagain.rulesets.starwars.experiments.attack import PLAIN_BONUS
from tenagain.rulesets.starwars.fighting.battle import Battle, Combatant, Notices
from tenagain.rulesets.starwars.fighting.casualties import THIRDS, losses
from tenagain.rulesets.starwars.fighting.preparing import needs_lead_up
from tenagain.rulesets.starwars.fighting.rounds import get_ready, needs_guard, roll_initiative, start_round
from tenagain.rulesets.starwars.fighting.turns import take_turn
from tenagain.rulesets.starwars.gear import Metres
from tenagain.rulesets.starwars.records import Scale
from tenagain.rulesets.starwars.rulings import Rulings
from tenagain.rulesets.starwars.tables import pool_tables
from tenagain.rulesets.starwars.tactics import Deflect, Willpower

_NEEDED_FOR = {
    "block": "only those whom 'duel' names get to block",
    "speed": "the sides start with no 'distance' between them",
    "willpower": "it is spent only with the tactic 'willpower'",
}


@rule
def one_fight(dice: Dice, battle: Battle, outcome: list[int]) -> None:
    play_fight(dice, battle, outcome, get_ready, no_ambush, roll_initiative, start_round, take_turn, losses)


def _duellists(value: Any) -> bool | tuple[str, ...]:
    if not isinstance(value := as_flag(value), bool | list):
        raise InputError(expected("true, false or a list of duellists", value))
    return value if isinstance(value, bool) else tuple(map(as_typed, value))


class FightExperiment(FightBlock):
    reads = tuple(rulings_of(Rulings))
    currency = replace(PLAIN_BONUS, path="")

    sides: dict[str, dict[str, CombatantSheet]]
    duel: Annotated[bool | tuple[str, ...], PlainValidator(_duellists)] = False
    distance: Metres = 0
    spacing: Metres = 2

    def set_up(self, rulings: Rulings) -> Setup:
        roster = self.roster()
        self.check_size(sum(len(listed.sheet.formations()) for listed in roster))
        duellists = self.named_in(
            [*self.sides] * self.duel if isinstance(self.duel, bool) else self.duel, ("duel",)
        )
        hosts = {listed.name: self._host_of(listed, roster) for listed in roster if listed.sheet.inside}
        formed: dict[str, list[Combatant]] = {}
        for listed in roster:
            for tactic, lack in listed.sheet.lacks(listed.name in duellists):
                raise listed.cannot(tactic, lack)
            lenders = [
                one for one in roster if hosts.get(one.name) is listed and one.sheet.tactics.lend_sheet
            ]
            if len(lenders) > 1:
                raise InputError(f"{listed.name} can borrow only one sheet.", at=(*lenders[1].at, "tactics"))
            first = sum(map(len, formed.values()))
            formed[listed.name] = [*self._form_up(listed, first, lenders, listed.name in duellists, rulings)]
        for name, host in hosts.items():
            formed[host.name][0]["carries"] = True
            for passenger in formed[name]:
                passenger["host"] = formed[host.name][0]["seat"]["index"]
        fighters = [fighter for some in formed.values() for fighter in some]
        battle = Battle(
            distance=self.distance,
            spacing=self.spacing,
            duels=bool(duellists),
            deflectors=any(fighter["tactics"]["deflect"] != Deflect.NEVER for fighter in fighters),
            rulings=rulings,
            field=field_of([*self.sides], fighters, self.max_rounds),
            attacked=[0] * len(fighters),
            shortlist=[0] * len(fighters),
            fighters=fighters,
        )
        for fighter in fighters:
            fighter["leads_up"], fighter["takes_guard"] = needs_lead_up(battle, fighter), needs_guard(fighter)
        return self.setup_for(
            Trial(one_fight, Battle), battle, pool_tables(), _metrics(roster),
            warnings=tuple(_warnings(roster, duellists)), remarks=tuple(_remarks(roster)),
            irrelevant_rulings=frozenset(_irrelevant_rulings(battle)),
            idle=tuple(self._idle(roster, duellists)),
        )  # fmt: skip

    def _idle(self, roster: list[RosterEntry], duellists: set[str]) -> Iterator[IdleSetting]:
        nets = any(listed.sheet.weapon.net for listed in roster)
        for listed in roster:
            sheet, lent = listed.sheet, listed.sheet.tactics.lend_sheet
            needs = {
                "block": listed.name in duellists or lent,
                "deflect": sheet.deflects,
                "speed": self.distance > 0,
                "willpower": sheet.tactics.willpower != Willpower.NEVER,
                "athletics roll": nets or sheet.grenades,
                "brawl roll": nets or duellists or sheet.deflects,
                "perception roll": sheet.notices == Notices.ON_A_ROLL or lent,
            }
            in_use = ["pool", "defense", "health", "initiative", "stamina roll", *filter(needs.get, needs)]
            yield from idle.overridden(sheet, listed.at, in_use)
            yield from idle.of_the_weapon(sheet, listed.at, sheet.tactics.fire, self.distance)
            for key, lack in _NEEDED_FOR.items():
                if getattr(sheet, key) is not None and not needs[key]:
                    yield IdleSetting((*listed.at, key), lack)

    def _host_of(self, listed: RosterEntry, roster: list[RosterEntry]) -> RosterEntry:
        at = (*listed.at, "inside")
        names = self.named_in([listed.sheet.inside], at)
        hosts = [one for one in roster if {one.name} == names and one.side == listed.side]
        if not hosts or hosts[0].sheet.formations()[0][0] == Scale.INDIVIDUAL:
            raise InputError(
                f"'{listed.sheet.inside}' is no Group or Unit on the side of {listed.name}.", at=at
            )
        return hosts[0]

    def _form_up(
        self, listed: RosterEntry, first: int, lenders: list[RosterEntry], duellist: bool, rulings: Rulings
    ) -> Iterator[Combatant]:
        formations = listed.sheet.formations()
        for place, (scale, heads) in enumerate(formations):
            sheet = lenders[0].sheet if lenders and place == 0 else listed.sheet
            name = listed.name + f" {place + 1}" * (len(formations) > 1)
            if scale != Scale.INDIVIDUAL:
                name += f" ({scale.word.title()}{f' of {heads}' * (heads > 1)})"
            seat = listed.seat(first + place, sheet.tactics.target, heads, bool(listed.sheet.inside))
            fighter = sheet.combatant(name, seat, scale, listed.sheet, rulings)
            fighter["duellist"] = duellist
            check_pools(fighter, listed.at)
            yield fighter


def _metrics(roster: list[RosterEntry]) -> Iterator[Metric]:
    for listed in roster:
        yield listed.down(listed.sheet.count)
        if listed.sheet.forms_up:
            yield listed.deaths("dying", "dead or dying", THIRDS * listed.sheet.count)


def _warnings(roster: list[RosterEntry], duellists: set[str]) -> Iterator[str]:
    for listed in roster:
        sheet, tactics = listed.sheet, listed.sheet.tactics
        threatened = any(one.sheet.weapon.melee for one in roster if one.side != listed.side)
        blocks = sheet.block is not None or (sheet.weapon.melee and not sheet.weapon.unarmed)
        if listed.name in duellists and threatened and not blocks:
            yield f"The duellist {listed.name} cannot block. Give it a melee weapon, or a 'block' pool."
        for key in ("redirect", "volley"):
            if getattr(tactics, f"{key}_reserve") and not getattr(tactics, key):
                yield f"'{key}_reserve' changes nothing where {listed.name} has '{key}: false'."
        if sheet.under_fire and sheet.weapon.melee:
            yield f"'under_fire' hampers only shooting, and {listed.name} has no gun."


def _irrelevant_rulings(battle: Battle) -> Iterator[str]:
    fighters, duels, deflectors = battle["fighters"], battle["duels"], battle["deflectors"]
    formations = any(fighter["scale"] != Scale.INDIVIDUAL for fighter in fighters)
    grenades = any(fighter["grenades"] for fighter in fighters)
    in_play = {
        "armor_halving": any(fighter["weapon"]["halves_armor"] for fighter in fighters),
        "odd_damage": formations,
        "blasts_on_groups": formations and (grenades or any(one["weapon"]["launches"] for one in fighters)),
        "dive_cost": grenades,
        "duel_armor": duels or deflectors,
        **dict.fromkeys(("blocks_lightsaber", "clinch_on_zero"), duels),
        **dict.fromkeys(("surcharges", "short_budget"), deflectors),
        "redirect_dice": any(fighter["tactics"]["redirect"] for fighter in fighters),
    }
    return (ruling for ruling, matters in in_play.items() if not matters)


def _remarks(roster: list[RosterEntry]) -> Iterator[str]:
    for listed in roster:
        if listed.sheet.scale != Scale.INDIVIDUAL:
            formations = f"{listed.sheet.scale.word.title()}s"
            yield f"The count of {listed.name} is a number of {formations}, not of people."
