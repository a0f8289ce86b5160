"""The keys of a sheet that an experiment passes over. A test changes each, and finds the same results."""

from collections.abc import Collection, Iterator, Sequence

from tenagain.engine.notes import UnusedSetting
from tenagain.rulesets.starwars.records import Skill
from tenagain.rulesets.starwars.sheets.characters import CharacterSheet
from tenagain.rulesets.starwars.tactics import Fire

Path = tuple[str, ...]
IN_FIGHTS = "that counts only in a fight"

_MADE_FROM = {
    "pool": ("strength", "dexterity", "brawl", "weaponry", "firearms"),
    "defense": ("dexterity", "wits"),
    "health": ("stamina", "size"),
    "block": ("strength", "dexterity", "weaponry"),
    "deflect": ("dexterity", "weaponry", "deflection_specialty"),
    "initiative": ("dexterity", "composure"),
    "speed": ("strength", "dexterity"),
    "willpower": ("resolve", "composure"),
    "athletics roll": ("dexterity", "athletics"),
    "brawl roll": ("strength", "brawl"),
    "stamina roll": ("stamina",),
    "perception roll": ("wits", "composure"),
}
_SKILLS = tuple(skill.word for skill in Skill)
_DISTANCES = ("range", "reach")


def overridden(sheet: CharacterSheet, at: Path, in_use: Collection[str]) -> Iterator[UnusedSetting]:
    """Stats that count only towards final numbers that are given. `in_use` are keys of `_MADE_FROM`."""
    given, skill = sheet.model_fields_set, sheet.weapon.skill.word
    finals = [number for number in in_use if getattr(sheet, number, None) is not None]
    read = {stat for number in in_use if number not in (*finals, "pool") for stat in _MADE_FROM[number]}
    attacks_by_sheet = "pool" in in_use and sheet.pool is None
    if attacks_by_sheet:
        read |= {"strength" if sheet.weapon.melee else "dexterity", skill}
    for stat in sorted(given - read):
        if winners := [number for number in finals if stat in _MADE_FROM[number]]:
            yield UnusedSetting(
                (*at, stat), f"'{winners[0]}' is given, and a final number wins over the sheet"
            )
        elif stat in _SKILLS and attacks_by_sheet and skill not in given:
            yield UnusedSetting((*at, stat), f"an attack with {sheet.weapon.title} takes '{skill}'")
        elif stat == "stealth":
            yield UnusedSetting((*at, stat), "no rule reads it")


def outside_a_fight(sheet: CharacterSheet, at: Path) -> Iterator[UnusedSetting]:
    for key in ("grenades", "initiative", "speed", "willpower"):
        if key in sheet.model_fields_set:
            yield UnusedSetting((*at, key), IN_FIGHTS)


def of_the_weapon(
    sheet: CharacterSheet, at: Path, fire: Fire, distance: int | None
) -> Iterator[UnusedSetting]:
    """`distance` is None outside a fight."""
    weapon, at = sheet.weapon, (*at, "weapon")
    if weapon.automatic and fire == Fire.SINGLE:
        why = "every shot is a single one, unless 'fire' says otherwise"
        yield UnusedSetting((*at, "automatic"), why, for_these_tactics=True)
    keys: tuple[str, ...]
    if distance is None:
        keys, why = (*_DISTANCES, "area", "primes", "fires_every"), IN_FIGHTS
    else:
        keys, why = () if distance else _DISTANCES, "the sides start with no 'distance' between them"
    for key in keys:
        if key in weapon.model_fields_set:
            yield UnusedSetting((*at, key), why)


def against_nobody(
    sheet: CharacterSheet, at: Path, foes: Sequence[CharacterSheet], blasters: Sequence[CharacterSheet]
) -> Iterator[UnusedSetting]:
    """What counts only against something that no enemy has. The blasts of `blasters` can reach it."""
    if not any(one.grenades or one.weapon.launches for one in blasters):
        why = "it counts only against blasts, and no enemy has an explosive. For shots, use 'concealment'"
        yield UnusedSetting((*at, "cover"), why)
    if not any(one.grenades for one in blasters):
        for path in (("notices",), ("tactics", "dive")):
            yield UnusedSetting((*at, *path), "no enemy has a grenade to throw")
    if all(one.weapon.melee for one in foes):
        yield UnusedSetting((*at, "concealment"), "it counts only against shots, and no enemy has a gun")
    if not any(one.weapon.net for one in foes):
        yield UnusedSetting((*at, "cornered"), "it counts only against a net, and no enemy has one")
    if not any(one.can_deflect for one in foes):
        for key in sorted({"deflectable", "deflect_cost", "redirect_cost"} & sheet.weapon.model_fields_set):
            yield UnusedSetting((*at, "weapon", key), "no enemy can deflect")
    if sheet.weapon.heavy and not any(one.armor.removes_successes for one in foes):
        yield UnusedSetting((*at, "weapon", "heavy"), "no enemy's armor has 'removes_successes'")
    if sheet.armor.stealth:
        yield UnusedSetting((*at, "armor", "stealth"), "no rule reads it")
