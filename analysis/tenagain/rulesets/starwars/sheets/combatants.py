"""A character in a fight, as people write one: how many, formed how, and in what situation."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import model_validator

from tenagain.common import limits
from tenagain.common.errors import InputError, Steps
from tenagain.engine.fight.field import NOBODY, FieldSlot
from tenagain.engine.records import blank, named
from tenagain.files.values import Flag, Text, Whole, between, given
from tenagain.games.fight.roster import Arrival, Flight
from tenagain.games.house.building import HouseBuilder
from tenagain.games.house.sources import Held
from tenagain.rulesets.starwars.distributions import check_pool
from tenagain.rulesets.starwars.numbers import MOST_IN_A_UNIT
from tenagain.rulesets.starwars.records import Combatant, Conditions, Notices, Pouch, Rules, Scale
from tenagain.rulesets.starwars.rules.autofire import autofire_bonus
from tenagain.rulesets.starwars.sheets.characters import CharacterSheet, trained
from tenagain.rulesets.starwars.sheets.gear import Dots, Modifier
from tenagain.rulesets.starwars.tactics import Deflect, Fire, Stance, Throw, Willpower


class CombatantSheet(CharacterSheet):
    unweighed = (
        *CharacterSheet.unweighed,
        "arrives",
        "count",
        "group_size",
        "concealment",
        "cover",
        "under_fire",
        "modifier",
    )

    count: Annotated[Whole, between(0, limits.COMBATANTS * MOST_IN_A_UNIT)] = 1
    group_size: Annotated[Whole, between(1, MOST_IN_A_UNIT)] = 1
    arrives: Arrival = 1
    flees: Flight = None
    inside: Text = ""
    surprised: Flag = False
    notices: Notices = Notices.ALWAYS
    concealment: Annotated[Whole, between(0, 3)] = 0
    cover: Dots = 0
    under_fire: Dots = 0
    modifier: Modifier = 0

    @model_validator(mode="after")
    def _one_way_to_form_up(self) -> Self:
        if self.scale != Scale.INDIVIDUAL and "group_size" in self.model_fields_set:
            cause = "give 'group_size' with a count of people, or 'scale' with a count of Groups or Units."
            raise InputError(cause, at=("group_size",))
        if self.inside and (self.scale != Scale.INDIVIDUAL or self.group_size > 1):
            raise InputError("only individuals can be inside a Group.", at=("inside",))
        return self

    @property
    def forms_up(self) -> bool:
        return self.scale != Scale.INDIVIDUAL or "group_size" in self.model_fields_set

    @property
    def deflects(self) -> bool:
        return self.made_to_deflect or (self.can_deflect and self.tactics.improvise)

    def head_counts(self, rules: Rules) -> list[int]:
        """Returns the heads of each fighter: as few fighters as `group_size` allows, and as even."""
        number, formed = -(-self.count // self.group_size), []
        for place in range(number):
            heads = self.count // number + (1 if place < self.count % number else 0)
            formed += [heads] if heads >= rules["smallest_group"] else [1] * heads
        return formed

    def scale_of(self, heads: int, rules: Rules) -> Scale:
        if heads == 1:
            return self.scale
        return Scale.GROUP if heads <= rules["largest_group"] else Scale.UNIT

    def impossible_tactics(self, duellist: bool) -> Iterator[tuple[str, str]]:
        """Each of its tactics that it cannot use, and why."""
        tactics, weapon, chosen = self.tactics, self.weapon, self.tactics.model_fields_set
        if tactics.fire != Fire.SINGLE and not weapon.automatic:
            yield "fire", f"{tactics.fire.word} needs an automatic weapon, not {weapon.title}"
        if tactics.aim and weapon.melee:
            yield "aim", f"aiming needs a gun, not {weapon.title}"
        if tactics.stance == Stance.ALL_OUT and not weapon.melee:
            yield "stance", f"an all-out attack is made in melee, not with {weapon.title}"
        if tactics.willpower != Willpower.NEVER and not self.willpower_points:
            yield "willpower", "it has no Willpower"
        if "throw" in chosen and tactics.throw != Throw.NEVER and not self.grenades:
            yield "throw", "it carries no 'grenades'"
        if tactics.improvise and not self.can_deflect:
            yield "improvise", "deflecting takes a Force user with a weapon"
        wanted = [key for key in ("redirect", "volley", "deflect_from") if getattr(tactics, key)]
        if "deflect" in chosen and tactics.deflect != Deflect.NEVER:
            wanted.append("deflect")
        for key in wanted:
            if not self.deflects:
                yield (
                    key,
                    "deflecting takes a Force user with a weapon made for it, or the tactic 'improvise'",
                )
        if tactics.volley and not duellist:
            yield "volley", "a volley is between duellists, and the fight's 'duel' does not name it"

    def combatant(
        self, name: str, title: str, slot: FieldSlot, place: "CombatantSheet", house: HouseBuilder
    ) -> Combatant:
        """This sheet in the situation of `place`, which differs when it is lent to a Group."""
        rules, own = house.rules, Held(title, self)
        fighter = self.record(name, title, slot, place.scale_of(slot["heads"], rules), house)
        numbers = fighter["numbers"]
        fighter["cornered"] = place.cornered
        fighter["fresh"]["standing"], slot["in_reserve"] = not place.inside, bool(place.inside)
        fighter["fresh"]["conditions"] = {**blank(Conditions), "startled": place.surprised}
        pouches = [
            Pouch(explosive=kind.record(house, own), count=count) for kind, count in self.grenades.items()
        ]
        combatant = Combatant(
            **fighter,
            tactics=self.tactics.answers(),
            initiative=self.initiative_modifier(rules),
            speed=self.final_speed(rules, numbers),
            stamina=self.stamina,
            perception=self.wits + self.composure,
            brawl=self.brawl_pool(numbers),
            redirect=given(self.deflect, self.agility + trained(self.weaponry, numbers)),
            can_deflect=self.deflects,
            breaks_weapon=not (self.made_to_deflect or fighter["weapon"]["energy_field"]),
            duellist=False,
            host=NOBODY,
            lends_sheet=self.tactics.lend_sheet,
            notices=place.notices,
            concealment=place.concealment,
            cover=place.cover,
            under_fire=place.under_fire,
            modifier=place.modifier,
            grenades=sum(self.grenades.values()),
            pouches=pouches,
        )
        return named(name, combatant)

    def check_bounds(self, fighter: Combatant, at: Steps) -> None:
        """Refuses early a pool that may grow too large. `pool_table` has the last word."""
        tactics, weapon, numbers = self.tactics, fighter["weapon"], fighter["numbers"]
        effort = max(0, fighter["modifier"])
        if tactics.willpower == Willpower.ATTACK:
            effort += numbers["willpower_dice"]
        extras = effort + tactics.aim * numbers["aim_dice"]
        if tactics.stance == Stance.ALL_OUT:
            extras += numbers["all_out_dice"]
        bonus = max(0, weapon["bonus"]) + autofire_bonus(weapon, tactics.fire)
        attack = max(max(weapon["pool"], fighter["fists"]["pool"]) + extras, 0) + bonus
        others = (
            fighter["block"],
            fighter["deflect"],
            fighter["redirect"],
            fighter["perception"],
            fighter["brawl"],
        )
        check_pool(max(attack, fighter["athletics"] + effort, *others), f"a pool of {fighter}", at)
