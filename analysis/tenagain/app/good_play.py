"""What good play changes: the win chance before and after, and each side's tactics in words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tenagain.api.view import PartView
from tenagain.common.prose import side_words, spaced
from tenagain.engine.fight.menu import Play
from tenagain.results.estimate import Estimate
from tenagain.results.tactics import plans_in
from tenagain.results.wording import aloud, case_words, sentence_case

MOST_CASES = 40


class PlayedCase(NamedTuple):
    title: str
    change: str
    sides: dict[str, list[str]]
    """Each side that plays well has a line for each of its fighters."""


def _advice(play: Play, side: int) -> Iterator[str]:
    for profile, share in play.mixes[side]:
        often = f", in {share:.0%} of fights" if share < 1 else ""
        for plan in plans_in(play, side, profile):
            yield f"{sentence_case(spaced(plan.combatant))}{often}: {plan.advice}"


def played_cases(view: PartView, plain: Sequence[Estimate]) -> list[PlayedCase]:
    cases, part = [], view.part
    for point, both in enumerate(zip(plain, view.answers.estimates[:MOST_CASES], strict=False)):
        if play := both[1].play:
            metric, menu = both[1].metric(part.points[point].lead), play.menu
            before, after = (aloud(one.value(one.metric(metric.name)), metric.percent) for one in both)
            names = [side_words(menu.sides[side]) for side in menu.choosing]
            style = "perfect" if menu.is_perfect else "good"
            who = "both sides" if names[1:] else f"{names[0]} alone"
            change = (
                f"The {metric.words} is {before} with plain play, and {after} with {style} play by {who}."
            )
            lines = ([*_advice(play, side)] or ["They have nothing to choose."] for side in menu.choosing)
            sides = dict(zip(map(sentence_case, names), lines, strict=True))
            cases.append(PlayedCase(sentence_case(case_words(part.sweep, point)), change, sides))
    return cases
