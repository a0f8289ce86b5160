"""Bursts and full auto."""

from tenagain.dice.rule import rule
from tenagain.rulesets.starwars.records import Fire


@rule
def is_burst(fire: Fire) -> bool:
    return fire == Fire.BURST or fire == Fire.WIDE_BURST


@rule
def is_full_auto(fire: Fire) -> bool:
    return fire == Fire.FULL_AUTO or fire == Fire.WIDE_AUTO


@rule
def autofire_bonus(fire: Fire) -> int:
    """At one target."""
    return 1 if fire == Fire.BURST else 2 if fire == Fire.FULL_AUTO else 0


@rule
def spread_penalty(fire: Fire) -> int:
    """At several targets."""
    return 1 if fire == Fire.WIDE_BURST else 2 if fire == Fire.WIDE_AUTO else 0
