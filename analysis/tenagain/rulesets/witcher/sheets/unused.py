"""The keys of a sheet that an experiment passes over. A test changes each, and finds the same results."""

from collections.abc import Iterator, Sequence

from tenagain.engine.notes import UnusedSetting
from tenagain.rulesets.witcher.records import Fighter, Rules
from tenagain.rulesets.witcher.rules.strikes import blows_of_a_fast_strike, makes_only_single_strikes
from tenagain.rulesets.witcher.sheets.armor import KEYS
from tenagain.rulesets.witcher.sheets.characters import CharacterSheet
from tenagain.rulesets.witcher.sheets.weapons import Skill
from tenagain.rulesets.witcher.tactics import Defense, SecondAim, Strike, TacticsSheet

Path = tuple[str, ...]
_BASES = ("dodge", "brawling", "athletics", "stealth", "awareness", "deceit")
_ROLLED_FOR = {
    "shield": (Defense.BLOCK,),
    "block": (Defense.BLOCK, Defense.PARRY),
    "athletics": (Defense.REPOSITION,),
    "dodge": (Defense.DODGE, Defense.BLOCK, Defense.PARRY),  # who cannot block or parry dodges
}


def overridden(sheet: CharacterSheet, at: Path, distance: int) -> Iterator[UnusedSetting]:
    """Skills beside the bases that hold them."""
    skills = sheet.skills.model_fields_set
    bases = {key: key for key in _BASES if getattr(sheet, key) is not None}
    if sheet.attack is not None:
        bases[sheet.weapon.skill.word] = "attack"
    for skill, base in bases.items():
        if skill in skills:
            yield UnusedSetting((*at, "skills", skill), f"'{base}' is given, which is stat + skill already")
    if "spd" in sheet.model_fields_set and not distance:
        yield UnusedSetting((*at, "spd"), "it counts only in a fight with a 'distance'")


def in_attacking(sheet: CharacterSheet, at: Path, distance: int) -> Iterator[UnusedSetting]:
    """Skills with weapons that are not in hand, where the one that is needed seems to be forgotten."""
    skills, needed = sheet.skills.model_fields_set, sheet.weapon.skill
    if sheet.weapon.range and not (distance and sheet.weapon.shoots):
        why = "there is no 'distance'" if sheet.weapon.shoots else "a thrown weapon takes 'skill: athletics'"
        yield UnusedSetting((*at, "weapon", "range"), why)
    others = {*Skill} - {needed, sheet.fists.skill, Skill.ATHLETICS, *(one.skill for one in sheet.weapons)}
    if sheet.weapon.shoots:
        others.discard(Skill.MELEE)  # an archer blocks with it
    for skill in sorted(others):
        if skill.word in skills and needed.word not in skills:
            why = f"an attack with {sheet.weapon.title} takes '{needed.word}'"
            yield UnusedSetting((*at, "skills", skill.word), why)


def in_defending(sheet: CharacterSheet, at: Path, defense: Defense) -> Iterator[UnusedSetting]:
    for key, defenses in _ROLLED_FOR.items():
        if getattr(sheet, key) and defense not in defenses:
            why = f"the defence is '{defense.word}', and this takes 'defense: {defenses[0].word}'"
            yield UnusedSetting((*at, key), why, for_these_tactics=True)


def stat_beside(sheet: CharacterSheet, at: Path, stat: str, base: str) -> Iterator[UnusedSetting]:
    """A single turn has no initiative to roll, so a final base leaves its stat nearly unused."""
    if stat in sheet.model_fields_set and getattr(sheet, base) is not None:
        why = f"'{base}' is given, which is stat + skill already. It counts only after a wound or a fumble"
        yield UnusedSetting((*at, stat), why, almost=True)


def against_nobody(
    sheet: CharacterSheet, at: Path, foes: Sequence[CharacterSheet]
) -> Iterator[UnusedSetting]:
    """What counts only against something that no enemy has."""
    if sheet.weapon.silver and not any(foe.monster for foe in foes):
        yield UnusedSetting((*at, "weapon", "silver"), "no enemy is a 'monster'")
    if sheet.weapon.armor_piercing and not any(foe.armor.resisted(key) for foe in foes for key in KEYS):
        why = "no enemy's armor 'resists' anything. To halve SP, use 'improved_armor_piercing'"
        yield UnusedSetting((*at, "weapon", "armor_piercing"), why)


def of_the_strikes(name: str, tactics: TacticsSheet, fighter: Fighter, rules: Rules) -> Iterator[str]:
    """Yields a warning for each tactic that needs a strike which the fighter does not make."""
    weapon, is_strong = fighter["weapon"], tactics.strike in (Strike.STRONG, Strike.BY_ARMOR)
    if is_strong and weapon["rate_of_fire"]:
        yield f"{name} makes no strong strike, because {weapon} has a rate of fire."
    elif is_strong and makes_only_single_strikes(rules, fighter):
        yield f"{name} makes no strong strike, because of 'npc_strikes: false'."
    asked = [key for key in ("feint", "second_target", "second_weapon") if getattr(tactics, key)]
    asked += ["second_aim"] if tactics.second_aim != SecondAim.SAME else []
    is_slow = tactics.strike == Strike.SINGLE or (
        tactics.strike == Strike.STRONG and not weapon["rate_of_fire"]
    )
    for key in asked:
        warning = f"{name} strikes only one blow at a time, so '{key}' changes nothing"
        if is_slow:
            yield f"{warning}."
        elif blows_of_a_fast_strike(weapon) == 1 or makes_only_single_strikes(rules, fighter):
            yield f"{warning} as long as the weapon stays in use."
