"""A whole fight between two sides."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any

from pydantic import PlainValidator

from tenagain.common.errors import InputError
from tenagain.common.values import as_typed, expected
from tenagain.dice.rule import Dice, rule
from tenagain.engine.fight.field import NOBODY, field_of
from tenagain.engine.fight.loop import play_fight
from tenagain.engine.fight.rules import FightRules
from tenagain.engine.notes import Notes, UnusedSetting
from tenagain.engine.records import blank
from tenagain.engine.setup import Metric, Setup, Trial
from tenagain.files.scalars import as_flag
from tenagain.games.fight.builder import FightBlock
from tenagain.games.fight.roster import FightDraft, Member, RosterEntry
from tenagain.games.house.building import HouseBuilder
from tenagain.games.rulings import rulings_of
from tenagain.rulesets.starwars.distributions import pool_tables
from tenagain.rulesets.starwars.experiments.attack import PLAIN_BONUS
from tenagain.rulesets.starwars.experiments.base import RuledExperiment
from tenagain.rulesets.starwars.records import Battle, Combatant, Notices, Rules, Scale
from tenagain.rulesets.starwars.rules.casualties import casualties_of, leave
from tenagain.rulesets.starwars.rules.hands import weapon_in_hand
from tenagain.rulesets.starwars.rules.house import CALLBACKS
from tenagain.rulesets.starwars.rules.rounds import initiative_modifier, roll_initiative, start_round
from tenagain.rulesets.starwars.rules.turns import act, before_own_action, keeps_the_action, upkeep
from tenagain.rulesets.starwars.rules.verbs import VERBS
from tenagain.rulesets.starwars.rules.wounds import boxes_left
from tenagain.rulesets.starwars.rulings import BlastsHit, Rulings
from tenagain.rulesets.starwars.sheets import unused
from tenagain.rulesets.starwars.sheets.combatants import CombatantSheet
from tenagain.rulesets.starwars.sheets.gear import Metres
from tenagain.rulesets.starwars.tactics import Deflect, Fire, TacticsSheet, Throw, Willpower

_NEEDED_FOR = {
    "block": "only those whom 'duel' names get to block",
    "speed": "the sides start with no 'distance' between them",
    "willpower": "it is spent only with the tactic 'willpower'",
}


RULES = FightRules(
    initiative_modifier,
    roll_initiative,
    upkeep,
    keeps_the_action,
    act,
    before_own_action,
    boxes_left,
    casualties_of,
    CALLBACKS,
    VERBS,
    leave,
    start_round,
)


@rule
def one_fight(dice: Dice, battle: Battle, outcome: list[int]) -> None:
    play_fight(dice, battle, outcome, RULES)


def _read_duel(value: Any) -> bool | tuple[str, ...]:
    if not isinstance(value := as_flag(value), bool | list):
        raise InputError(expected("true, false or a list of duellists", value))
    return value if isinstance(value, bool) else tuple(map(as_typed, value))


class FightExperiment(RuledExperiment, FightBlock):
    reads = tuple(rulings_of(Rulings))
    currency = replace(PLAIN_BONUS, path="")

    sides: dict[str, dict[str, CombatantSheet]]
    duel: Annotated[bool | tuple[str, ...], PlainValidator(_read_duel)] = False
    distance: Metres = 0
    spacing: Metres = 2

    def draft(self, house: HouseBuilder) -> FightDraft:
        rules, roster, duellists = house.rules, self.roster(), self._duellists()
        for entry in roster:
            if entry.sheet.group_size > rules["largest_unit"]:
                cause = f"is past the limit of {rules['largest_unit']}, which the rule 'largest_unit' sets."
                raise InputError(f"{entry.sheet.group_size} {cause}", at=(*entry.at, "group_size"))
        members = self.members(lambda sheet: sheet.head_counts(rules))
        hosts = {
            entry.name: self._host_of(entry, roster, rules).name for entry in roster if entry.sheet.inside
        }
        lenders: dict[str, RosterEntry] = {}
        for entry in roster:
            if entry.sheet.tactics.lend_sheet and not entry.sheet.inside:
                raise entry.cannot("lend_sheet", "it is not 'inside' a Group")
            if entry.sheet.tactics.lend_sheet and lenders.setdefault(hosts[entry.name], entry) is not entry:
                raise InputError(f"{hosts[entry.name]} can borrow only one sheet.", at=(*entry.at, "tactics"))
        firsts = {member.entry.name: member.slot["index"] for member in members if member.number == 0}
        # Those inside a combatant are in its first formation, which may borrow the sheet of one of them.
        owners = [lenders.get(one.entry.name, one.entry) if one.number == 0 else one.entry for one in members]
        fighters = [_fighter(member, owner, house) for member, owner in zip(members, owners, strict=True)]
        for fighter, (entry, *_) in zip(fighters, members, strict=True):
            fighter["duellist"] = entry.name in duellists
            fighter["host"] = firsts[hosts[entry.name]] if entry.name in hosts else NOBODY
        battle = blank(Battle)
        battle["distance"], battle["spacing"], battle["rules"] = self.distance, self.spacing, rules
        battle["field"], battle["fighters"] = field_of([*self.sides], fighters, self.max_rounds), fighters
        battle["has_duellists"] = any(fighter["duellist"] for fighter in fighters)
        battle["has_deflectors"] = any(fighter["can_deflect"] for fighter in fighters)
        setup = Setup(
            Trial(one_fight, Battle, fight=RULES),
            battle,
            pool_tables(rules),
            tuple(_metrics(roster, rules)),
            "rounds",
            notes=Notes(
                warnings=(*_warnings(roster, duellists), *self._own_blasts(roster, rules)),
                remarks=tuple(_remarks(roster, self.spacing)),
                unused=(*self._unused(roster, duellists), *self._against_nobody(roster, duellists, house)),
            ),
        )
        return FightDraft(setup, members, owners)

    def impossible_tactics(self, entry: RosterEntry, fighter: Combatant) -> Iterator[tuple[str, str]]:
        yield from entry.sheet.impossible_tactics(entry.name in self._duellists())
        if (aim := entry.sheet.tactics.aim) > (most := fighter["numbers"]["most_aim"]):
            yield "aim", f"{aim} is past the limit of {most}, which the rule 'most_aim' sets"

    def starts_in_reach(self, battle: Battle, fighter: Combatant) -> bool:
        return self.distance <= weapon_in_hand(fighter)["reach"]

    def is_worth_trying(self, entry: RosterEntry, tactics: TacticsSheet, key: str) -> bool:
        friends, foes = (
            [one.sheet for one in self.roster() if (one.side == entry.side) == ours] for ours in (True, False)
        )
        is_shot_at = entry.sheet.deflects and any(
            not foe.weapon.melee and foe.weapon.deflectable for foe in foes
        )
        has_friends, many_foes = (sum(one.count for one in side) > 1 for side in (friends, foes))
        needs = {
            "target": many_foes,
            "fire": many_foes or tactics.fire in (Fire.BURST, Fire.FULL_AUTO),
            "clinch": bool(self.duel),
            "dive": any(foe.grenades for foe in foes) and not entry.sheet.vehicle,
            "throw": bool(entry.sheet.grenades),
            "deflect": is_shot_at and (has_friends or tactics.deflect == Deflect.NEVER),
            "deflect_from": is_shot_at and any(foe.forms_up for foe in foes),
            "redirect": is_shot_at,
            "redirect_reserve": is_shot_at
            and (tactics.redirect or "redirect" not in entry.sheet.tactics.model_fields_set),
            "volley": is_shot_at,
            "advance": self.distance > 0,
        }
        return needs.get(key, True)

    def _duellists(self) -> set[str]:
        if isinstance(self.duel, bool):
            return self.named_in([*self.sides] if self.duel else [], ("duel",))
        return self.named_in(self.duel, ("duel",))

    def _own_blasts(self, roster: list[RosterEntry], rules: Rules) -> Iterator[str]:
        if "distance" not in self.model_fields_set or rules["blasts_hit"]["value"] == BlastsHit.EVERYONE:
            return
        for entry in roster:
            thrown = [
                kind
                for kind, count in entry.sheet.grenades.items()
                if count and entry.sheet.tactics.throw != Throw.NEVER
            ]
            for explosive in filter(None, [*thrown, entry.sheet.weapon.launches]):
                if self.distance <= explosive.far_radius:
                    yield (
                        f"The {explosive.name or 'explosive'} of {entry.name} reaches "
                        f"{explosive.far_radius} m, so at "
                        f"{self.distance} m their own side stands in the blast. It is spared "
                        f"unless the ruling "
                        "'blasts_hit' is 'everyone'."
                    )

    def _unused(self, roster: list[RosterEntry], duellists: set[str]) -> Iterator[UnusedSetting]:
        nets = any(entry.sheet.weapon.net for entry in roster)
        for entry in roster:
            sheet, lent = entry.sheet, entry.sheet.tactics.lend_sheet
            needs = {
                "block": entry.name in duellists or lent,
                "deflect": sheet.deflects,
                "speed": self.distance > 0,
                "willpower": sheet.tactics.willpower != Willpower.NEVER,
                "athletics roll": nets or sheet.grenades,
                "brawl roll": nets or duellists or sheet.deflects,
                "perception roll": sheet.notices == Notices.ON_A_ROLL or lent,
            }
            in_use = ["pool", "defense", "health", "initiative", "stamina roll", *filter(needs.get, needs)]
            yield from unused.overridden(sheet, entry.at, in_use)
            yield from unused.of_the_weapon(sheet, entry.at, sheet.tactics.fire, self.distance)
            if not self.distance:
                yield UnusedSetting((*entry.at, "tactics", "advance"), "the fight starts at a distance of 0")
            if sheet.vehicle and "dive" in sheet.tactics.model_fields_set:
                yield UnusedSetting((*entry.at, "tactics", "dive"), "a vehicle cannot dive")
            for key, lack in _NEEDED_FOR.items():
                if getattr(sheet, key) is not None and not needs[key]:
                    yield UnusedSetting((*entry.at, key), lack, for_these_tactics=key == "willpower")

    def _against_nobody(
        self, roster: list[RosterEntry], duellists: set[str], house: HouseBuilder
    ) -> Iterator[UnusedSetting]:
        everyone = [entry.sheet for entry in roster]
        for entry in roster:
            foes = [one.sheet for one in roster if one.side != entry.side]
            blasters = everyone if house.rules["blasts_hit"]["value"] == BlastsHit.EVERYONE else foes
            yield from unused.against_nobody(entry.sheet, entry.at, foes, blasters)
            if not duellists:
                yield UnusedSetting((*entry.at, "tactics", "clinch"), "a clinch takes a 'duel'")
            meets_shots = any(one.sheet.can_deflect for one in roster if one.side == entry.side)
            if not (meets_shots or house.has_formulas or any(foe.weapon.melee for foe in foes)):
                why = "Defense does not count against shots, and no enemy fights in melee"
                yield UnusedSetting((*entry.at, "defense"), why)
                if entry.sheet.tactics.willpower == Willpower.DEFENSE:
                    yield UnusedSetting((*entry.at, "tactics", "willpower"), why)
        if duellists and not any(one.weapon.melee for one in everyone):
            yield UnusedSetting(("duel",), "a Duel takes a melee weapon, and nobody has one")
        guns = [one.weapon for one in everyone]
        if not any(one.grenades for one in everyone) and not any(
            gun.launches or gun.area or gun.automatic for gun in guns
        ):
            yield UnusedSetting(("spacing",), "nobody has an explosive, or a gun that covers an area")

    def _host_of(self, entry: RosterEntry, roster: list[RosterEntry], rules: Rules) -> RosterEntry:
        at = (*entry.at, "inside")
        names = self.named_in([entry.sheet.inside], at)
        hosts = [one for one in roster if {one.name} == names and one.side == entry.side]
        if (
            not hosts
            or hosts[0].sheet.scale_of(hosts[0].sheet.head_counts(rules)[0], rules) == Scale.INDIVIDUAL
        ):
            raise InputError(
                f"'{entry.sheet.inside}' is no Group or Unit on the side of {entry.name}.", at=at
            )
        return hosts[0]


def _fighter(member: Member, owner: RosterEntry, house: HouseBuilder) -> Combatant:
    entry, name, heads = member.entry, member.name, member.slot["heads"]
    sheet: CombatantSheet = owner.sheet
    if (scale := entry.sheet.scale_of(heads, house.rules)) != Scale.INDIVIDUAL:
        name += f" ({scale.word.title()} of {heads})" if heads > 1 else f" ({scale.word.title()})"
    fighter = sheet.combatant(name, owner.name, member.slot, entry.sheet, house)
    sheet.check_bounds(fighter, entry.at)
    return fighter


def _metrics(roster: list[RosterEntry], rules: Rules) -> Iterator[Metric]:
    for entry in roster:
        parts = rules["dying_one_in"]
        yield from (entry.down(), entry.dying(parts))
        if entry.sheet.forms_up:
            # The rest of a destroyed formation is half the one and half the other.
            yield entry.other_losses("badly_hurt", "left badly hurt by a destroyed formation", 2 * parts)
            yield entry.other_losses("routed", "routed from a destroyed formation", 2 * parts)


def _warnings(roster: list[RosterEntry], duellists: set[str]) -> Iterator[str]:
    for entry in roster:
        sheet, tactics = entry.sheet, entry.sheet.tactics
        threatened = any(one.sheet.weapon.melee for one in roster if one.side != entry.side)
        blocks = sheet.block is not None or (sheet.weapon.melee and not sheet.weapon.unarmed)
        if entry.name in duellists and threatened and not blocks:
            yield f"The duellist {entry.name} cannot block. Give it a melee weapon, or a 'block' pool."
        for key in ("redirect", "volley"):
            if getattr(tactics, f"{key}_reserve") and not (getattr(tactics, key) or key in tactics.formulas):
                yield f"'{key}_reserve' changes nothing where {entry.name} has '{key}: false'."
        if sheet.under_fire and sheet.weapon.melee:
            yield f"'under_fire' hampers only shooting, and {entry.name} has no gun."


def _remarks(roster: list[RosterEntry], spacing: int) -> Iterator[str]:
    if any(
        entry.sheet.grenades or entry.sheet.weapon.launches or entry.sheet.weapon.area for entry in roster
    ):
        yield f"Each side stands in a line, {spacing} m apart, which decides whom a blast or an area reaches."
    for entry in roster:
        if entry.sheet.scale != Scale.INDIVIDUAL:
            formations = f"{entry.sheet.scale.word.title()}s"
            yield f"The count of {entry.name} is a number of {formations}, not of people."
