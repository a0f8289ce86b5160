"""Bursts and full auto. Source: the article, "Speciální pravidla", on autofire."""

from tenagain.dice.rule import rule
from tenagain.rulesets.starwars.records import Weapon
from tenagain.rulesets.starwars.tactics import Fire


@rule
def is_burst(fire: Fire) -> bool:
    return fire == Fire.BURST or fire == Fire.WIDE_BURST


@rule
def is_full_auto(fire: Fire) -> bool:
    return fire == Fire.FULL_AUTO or fire == Fire.WIDE_AUTO


@rule
def is_wide(weapon: Weapon, fire: Fire) -> bool:
    """Whether it goes at several targets. An area attack always does."""
    return fire == Fire.WIDE_BURST or fire == Fire.WIDE_AUTO or weapon["area"] > 0


@rule
def autofire_bonus(fire: Fire) -> int:
    """At one target."""
    if fire == Fire.BURST:
        return 1
    return 2 if fire == Fire.FULL_AUTO else 0


@rule
def spread_penalty(fire: Fire) -> int:
    """At several targets."""
    if fire == Fire.WIDE_BURST:
        return 1
    return 2 if fire == Fire.WIDE_AUTO else 0
