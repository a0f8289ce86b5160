"""The sets of tactics that builds are tried with, under good play.

A search for every build would take too long. But the scenario's own tactics would hide a build that needs
others, such as one with an automatic gun. So specialists are asked which tactics they would rather have.
"""

from collections.abc import Iterable
from dataclasses import replace

from tenagain.engine.fight.menu import Play
from tenagain.engine.setup import Setup
from tenagain.runner import Runner
from tenagain.runner.arena import FRESH, pure
from tenagain.runner.replies import ROUGH_HEATS, Reply

MOST_STYLES, TRIALS, WORTH_A_STYLE = 4, 8192, 0.02
Style = list[Play | None]
"""A style has the tactics for each point at which builds are judged."""


def styles_for(
    own: Style, specialists: Iterable[list[Setup]], side: int, runner: Runner, seed: int
) -> list[Style]:
    """Returns the scenario's `own` style, and those that a specialist on this side gains most by."""
    found = [(1.0, own)]
    for setups in specialists:
        styles = [style for _, style in found]
        answers = [
            _answer([style[point] for style in styles], setup, side, runner, seed)
            for point, setup in enumerate(setups)
        ]
        if answers and (gain := max(gain for gain, _ in answers)) > WORTH_A_STYLE:
            found.append((gain, [play for _, play in answers]))
    return [style for _, style in sorted(found, key=lambda pair: -pair[0])[:MOST_STYLES]]


def _answer(
    known: list[Play | None], setup: Setup, side: int, runner: Runner, seed: int
) -> tuple[float, Play | None]:
    """Returns what plain options of its own gain over the known tactics, and the play that has them."""
    if not (known[0] and (menu := setup.menu) and side in menu.choosing):
        return 0.0, known[0]
    carried = [play.carried_to(menu) for play in known if play]
    arena, theirs = runner.arena(setup, seed), carried[0][1 - side]
    ours = pure(Reply(arena, side, theirs).climbed(carried[0][side][0][0], ROUGH_HEATS))
    rivals = [mixes[side] for mixes in carried]
    new, *old = arena.scores(side, [ours, *rivals], [theirs] * (1 + len(rivals)), TRIALS, FRESH)
    mixes = (theirs, ours) if side else (ours, theirs)
    return new.value - max(one.value for one in old), replace(known[0], menu=menu, mixes=mixes)
