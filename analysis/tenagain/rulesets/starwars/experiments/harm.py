"""What one attack or one blast does to a fresh target."""

from typing import Annotated, TypedDict

from tenagain.dice.rule import rule
from tenagain.engine.setup import chance, mean
from tenagain.rulesets.starwars.records import Fighter
from tenagain.rulesets.starwars.rules.wounds import track_is_full


class Harm(TypedDict):
    hit: Annotated[bool, chance("chance to hit")]
    damage: Annotated[int, mean("mean damage", least=0)]
    lethal: Annotated[int, mean("mean lethal damage", least=0)]
    bashing: Annotated[int, mean("mean bashing damage", least=0)]
    down: Annotated[bool, chance("chance of a one-blow knockout")]


@rule
def measure_harm(target: Fighter, outcome: Harm) -> None:
    outcome["damage"], outcome["bashing"] = (
        target["tallies"]["damage_taken"],
        target["tallies"]["bashing_taken"],
    )
    outcome["lethal"] = outcome["damage"] - outcome["bashing"]
    outcome["hit"] = outcome["damage"] > 0
    outcome["down"] = track_is_full(target)
