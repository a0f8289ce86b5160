"""Checking the claims about a fight again, with both sides at their best."""

from dataclasses import replace

from tenagain.engine.setup import Setup
from tenagain.files.errors import NOWHERE
from tenagain.results.answers import Answers
from tenagain.runner import Runner
from tenagain.scenario.claims import Claim, Scope
from tenagain.scenario.key_paths import Change
from tenagain.scenario.model import Part
from tenagain.scenario.settings import Method
from tenagain.studies.verdicts import HOLDS, UNRESOLVED, Verdict, deciding_case, judge, told_case


def played(part: Part, point: int, play: object) -> Setup:
    """A point, with another `play`."""
    changes = [change for change in part.sweep.changes(point) if change.path != ("play",)]
    return part.template.setup([*changes, Change(("play",), play, NOWHERE)])


def is_a_fight(part: Part) -> bool:
    return part.points[0].trial.fight is not None


def under_good_play(answers: Answers, verdicts: list[Verdict], runner: Runner) -> list[Verdict]:
    """Each claim's closest case alone is played, as a search takes long."""
    part = answers.part
    cases = {n: _closest(claim, answers) for n, claim in enumerate(part.claims) if _is_open(claim, part)}
    points = sorted({point for case in cases.values() for point in case.points})
    settings = part.settings
    if settings.method == Method.EXACT:  # other tactics may make a fight too large for that
        settings = settings.model_copy(update={"method": Method.AUTO})
    found = runner.estimate([played(part, point, "best").slim() for point in points], settings)
    estimates, checked = dict(zip(points, found, strict=True)), [*verdicts]
    for n, case in cases.items():
        now = judge(case, part.sweep, estimates).verdict
        words, flips = _words(part.claims[n], verdicts[n].verdict, now)
        checked[n] = replace(
            verdicts[n], good_play=f"{words}: {told_case(case, part.sweep, estimates)}", flips=flips
        )
    return checked


def _is_open(claim: Claim, part: Part) -> bool:
    """Not where the claim already says how well the sides play."""
    menus = [part.points[point].menu for point in claim.points]
    swept = any(("play",) in axis.paths for axis in part.sweep.axes)
    return is_a_fight(part) and not swept and not all(menu and len(menu.choosing) == 2 for menu in menus)


def _closest(claim: Claim, answers: Answers) -> Claim:
    case = slice(first := deciding_case(claim, answers.estimates), first + 1)
    return replace(
        claim, left=claim.left[case], right=None if claim.right is None else claim.right[case], unmatched=0
    )


def _words(claim: Claim, before: str, now: str) -> tuple[str, bool]:
    """One case can refute a claim about every case, but it cannot prove one."""
    is_witness = (before == HOLDS) != (claim.scope == Scope.EVERY)
    case = "its only case" if len(claim.left) == 1 else "its closest case"
    if is_witness and len(claim.left) > 1:
        case = "the case that decides it"
    if now == UNRESOLVED:
        return f"Under good play, {case} is too close to call", False
    if now == before:
        return f"Under good play, {case} still {now}", False
    if before == UNRESOLVED:
        return f"Under good play, {case} {now}", False
    if is_witness and len(claim.left) > 1:
        return f"The verdict may flip under good play, as {case} then {now}", True
    return f"The verdict flips under good play, as {case} then {now}", True
