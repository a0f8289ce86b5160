"""Judging a claim.

Each sampled point gets bounds so wide that all of them hold at once, but for a chance of RISK.
A case is met or violated only if it is so across those bounds. That is valid however the points
are correlated, which they are, as they share their streams.
"""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from tenagain.files import limits
from tenagain.files.words import counted
from tenagain.results.answers import Answers
from tenagain.results.estimate import TIE
from tenagain.results.wording import apart, at_point, number, point_words
from tenagain.scenario.claims import Claim, Scope

RISK = 0.001
HOLDS, FAILS, UNRESOLVED = "holds", "fails", "unresolved"


@dataclass(frozen=True)
class Verdict:
    says: str
    verdict: str
    expect: str
    cases: int
    failed: int
    counterexample: str
    summary: str

    @property
    def as_expected(self) -> bool:
        return self.verdict == self.expect


@dataclass(frozen=True)
class _Cases:
    """The two values of each case, and by how much it oversteps the claim: as seen, at least, at most."""

    left: NDArray[np.float64]
    right: NDArray[np.float64]
    excess: NDArray[np.float64]
    least: NDArray[np.float64]
    most: NDArray[np.float64]


def judge(claim: Claim, answers: Answers) -> Verdict:
    verdict = _judge(claim, answers)
    if not claim.unmatched:
        return verdict
    left_out = f"Left out, as their counterparts are skipped: {counted(claim.unmatched, 'point')}."
    return replace(verdict, summary=f"{verdict.summary} {left_out}")


def _judge(claim: Claim, answers: Answers) -> Verdict:
    cases = _compare(claim, answers)
    tie = TIE * np.maximum(1, np.maximum(abs(cases.left), abs(cases.right)))
    met, violated = cases.most <= tie, cases.least > tie
    total, failed, undecided = len(met), int(violated.sum()), ~(met | violated)
    every = claim.scope == Scope.EVERY
    if met.all() if every else met.any():
        summary = f"It holds in {_share(int(met.sum()), total)}. {_witness(claim, answers, cases, met, tie)}"
        return Verdict(claim.says, HOLDS, claim.expect, total, failed, "", summary)
    if violated.any() if every else violated.all():
        excess = np.where(violated, cases.excess, np.nan)
        shown = _tell(claim, answers, cases, int(np.nanargmax(excess) if every else np.nanargmin(excess)))
        lead = "" if total == 1 else "The worst: " if every else "The nearest miss: "
        unsure = f", with {undecided.sum():,} more too close to call" if undecided.any() else ""
        summary = f"It fails in {_share(failed, total)}{unsure}. {_led(lead, shown)}"
        return Verdict(claim.says, FAILS, claim.expect, total, failed, _led("", shown), summary)
    doubt = np.where(undecided, cases.excess, np.nan)
    case_in_doubt = int(np.nanargmax(doubt) if every else np.nanargmin(doubt))
    overstep = cases.most[undecided].max() if every else cases.most.min()
    summary = (
        f"It is too close to call in {_share(int(undecided.sum()), total)}. "
        f"{_led('For one: ' * (total > 1), _tell(claim, answers, cases, case_in_doubt))} "
        f"{_remedy(claim, answers, cases, case_in_doubt, overstep)}"
    )
    return Verdict(claim.says, UNRESOLVED, claim.expect, total, failed, "", summary)


def _compare(claim: Claim, answers: Answers) -> _Cases:
    points = np.unique(claim.left if claim.right is None else np.append(claim.left, claim.right))
    risk = RISK / (2 * len(points))
    numbers = np.zeros((len(answers.estimates), 3))
    for point in points:
        estimate = answers.estimates[point]
        metric = estimate.metric(claim.metric.name)
        numbers[point] = estimate.value(metric), *estimate.bounds(metric, risk)
    left = numbers[claim.left]
    right = np.full_like(left, claim.number) if claim.right is None else numbers[claim.right]
    gap, low, high = left[:, 0] - right[:, 0], left[:, 1] - right[:, 2], left[:, 2] - right[:, 1]
    if claim.right is not None:
        low[claim.left == claim.right] = high[claim.left == claim.right] = 0
    if claim.relation == "at_least":
        gap, low, high = -gap, -high, -low
    elif claim.relation == "about":
        gap, low, high = abs(gap), np.maximum(0, np.maximum(low, -high)), np.maximum(-low, high)
    return _Cases(left[:, 0], right[:, 0], gap - claim.within, low - claim.within, high - claim.within)


def _witness(
    claim: Claim, answers: Answers, cases: _Cases, met: NDArray[np.bool_], tie: NDArray[np.float64]
) -> str:
    """Of a claim that holds: the case that a reader would doubt most, or the one that proves it."""
    if len(met) > 1 and (abs(cases.left - cases.right) <= tie).all():
        return "Every one is a tie."
    every = claim.scope == Scope.EVERY
    telling = met & (claim.left != claim.right)
    excess = np.where(telling if telling.any() else met, cases.excess.round(10), np.nan)
    lead = "" if len(met) == 1 else "The closest: " if every else "The clearest: "
    return _led(
        lead, _tell(claim, answers, cases, int(np.nanargmax(excess) if every else np.nanargmin(excess)))
    )


def _share(count: int, total: int) -> str:
    if total == 1:
        return "its only case"
    return f"{count:,} of {counted(total, 'case')}"


def _led(lead: str, text: str) -> str:
    return lead + text if lead else text[0].upper() + text[1:]


def _tell(claim: Claim, answers: Answers, cases: _Cases, case: int) -> str:
    sweep, metric, point = answers.part.sweep, claim.metric, claim.left[case]
    first, second = cases.left[case], cases.right[case]
    tied = abs(first - second) <= TIE * max(1, abs(first))
    left, right = apart(first, first if tied else second, metric.percent)
    slack = f", give or take {number(claim.within, metric.percent)}" if claim.within else ""
    if claim.right is None:
        return f"the {metric.words} is {left}{at_point(sweep, point)}, against the claim's {right}{slack}."
    other = claim.right[case]
    differing = np.flatnonzero(sweep.points[point] != sweep.points[other]).tolist()
    shared = at_point(sweep, point, (axis for axis in range(len(sweep.axes)) if axis not in differing))
    if not differing:
        return f"the {metric.words} is {left}{shared}, compared with itself."
    mine, theirs = point_words(sweep, point, differing), point_words(sweep, other, differing)
    setting = f"{shared.strip()}, " if shared else ""
    return f"{setting}the {metric.words} is {left} with {mine}, against {right} with {theirs}{slack}."


def _remedy(claim: Claim, answers: Answers, cases: _Cases, case: int, overstep: float) -> str:
    """Bounds narrow with the square root of the trials."""
    points = [claim.left[case]] if claim.right is None else [claim.left[case], claim.right[case]]
    trials = max(answers.estimates[point].trials for point in points)
    width, margin = (cases.most[case] - cases.least[case]) / 2, abs(cases.excess[case])
    if not math.isfinite(overstep):
        return "More trials would settle it."
    slack = _rounded_up(claim.within + overstep)
    within = f"'within: {100 * slack:g}%'" if claim.metric.percent else f"'within: {slack:g}'"
    needed = 2 * trials * (width / margin) ** 2 if margin else math.inf
    if needed > limits.TRIALS:
        return f"It may be a tie, which more trials cannot settle; {within} would."
    return (
        f"More trials may settle it (about {_rounded_up(max(needed, 2 * trials)):,.0f}), and {within} would."
    )


def _rounded_up(value: float) -> float:
    unit = 10.0 ** (math.floor(math.log10(value)) - 1)
    return math.ceil(value / unit) * unit
