"""Judging a claim.

Each sampled case gets bounds so wide that all of them hold at once, but for a chance of RISK. A case is
met or violated only if it is so across its bounds. Those of a case that compares two points are paired.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from tenagain.common import limits
from tenagain.common.prose import counted, listing
from tenagain.results.estimate import TIE, Estimate
from tenagain.results.pairs import together
from tenagain.results.wording import apart, at_point, number, option_words, sentence_case
from tenagain.scenario.claims import Claim, Scope
from tenagain.scenario.sweep import Sweep
from tenagain.studies.claim_words import breach_words, limit_words, reach_words, share_words, tolerance_words

RISK = 0.001
HOLDS, FAILS, UNRESOLVED = "holds", "fails", "unresolved"
MAY_FLIP = "The claim may"
Estimates = Sequence[Estimate] | Mapping[int, Estimate]


@dataclass(frozen=True)
class Verdict:
    says: str
    verdict: str
    expect: str
    cases: int
    failed: int
    counterexample: str
    summary: str
    good_play: str = ""
    """How its closest case fares when both sides play their best, if that was tried."""
    flips: bool = False
    """Whether that turns the verdict."""
    needs_plain: tuple[str, ...] = ()
    """Each of these sides turns it by playing well alone."""
    is_unsettled: bool = False
    """Whether that check rests on a search that did not settle."""
    out_of_time: float = 0.0
    """Where the default round limit leaves it unresolved: the share of fights that met the limit."""
    finding: str = ""
    """Where it fails, this sentence says what is so instead."""

    @property
    def statement(self) -> str:
        """A claim that says "never", and fails, would be a double negative. So what was found leads."""
        if self.verdict == UNRESOLVED:
            lead = "It cannot be said" if self.out_of_time else "It is too close to call"
            return f"{lead} whether “{self.says}”."
        return self.finding or self.says.removesuffix(".") + "."

    @property
    def grounds(self) -> str:
        """These sentences follow the statement."""
        if not self.finding:
            return self.summary.removeprefix(f"It holds in {share_words(1, 1)}. ")
        rest = self.summary.partition(". ")[2] if self.cases > 1 else ""
        return f"The claim was “{self.says}”. {rest}".strip()

    @property
    def as_expected(self) -> bool:
        return self.verdict == self.expect

    @property
    def caveat(self) -> str:
        """What follows the verdict's word, where good play turns its case."""
        if not self.flips:
            return f", but hangs on plain play by {listing(self.needs_plain)}" if self.needs_plain else ""
        return f", but {'perhaps ' if self.good_play.startswith(MAY_FLIP) else ''}not under good play"

    @property
    def mark(self) -> str:
        return {HOLDS: "✓", FAILS: "✗", UNRESOLVED: "?"}[self.verdict]


@dataclass(frozen=True)
class _Cases:
    """The two values of each case, and by how much it oversteps the claim: as seen, at least, at most."""

    left: NDArray[np.float64]
    right: NDArray[np.float64]
    excess: NDArray[np.float64]
    least: NDArray[np.float64]
    most: NDArray[np.float64]
    trials: NDArray[np.int64]
    cut_short: NDArray[np.float64]
    """The share of unfinished trials, where they leave more doubt than the sampling does. Otherwise 0."""

    @property
    def tie(self) -> NDArray[np.float64]:
        tie: NDArray[np.float64] = TIE * np.maximum(1, np.maximum(abs(self.left), abs(self.right)))
        return tie

    @property
    def undecided(self) -> NDArray[np.bool_]:
        return (self.most > self.tie) & (self.least <= self.tie)


def judge(claim: Claim, sweep: Sweep, estimates: Estimates, risk: float = RISK) -> Verdict:
    verdict = _judge(claim, sweep, _compare(claim, estimates, risk))
    if not claim.unmatched:
        return verdict
    left_out = f"Left out, as their counterparts are skipped: {counted(claim.unmatched, 'point')}."
    return replace(verdict, summary=f"{verdict.summary} {left_out}")


def deciding_case(claim: Claim, estimates: Estimates) -> int:
    """The one that a claim which holds is least sure of, and that one which fails is furthest from."""
    telling = claim.left != claim.right
    return _weightiest(claim, _compare(claim, estimates).excess.round(10), telling | ~telling.any())


def _weightiest(claim: Claim, excess: NDArray[np.float64], among: NDArray[np.bool_]) -> int:
    """Returns the case that oversteps most, or least for a claim that needs only one."""
    return int(np.argmax(np.where(among, excess if claim.scope == Scope.EVERY else -excess, -np.inf)))


def closest_case(claim: Claim, estimates: Estimates) -> Claim:
    """The claim, with its deciding case alone."""
    case = slice(first := deciding_case(claim, estimates), first + 1)
    right = None if claim.right is None else claim.right[case]
    return replace(claim, left=claim.left[case], right=right, unmatched=0)


def worst_excess(claim: Claim, estimates: Estimates, least: float = 0) -> float:
    """By how much it is missed, as a share of the larger of 1 and the values compared."""
    cases, case = _compare(claim, estimates), deciding_case(claim, estimates)
    return float(max(least, cases.excess[case]) * TIE / cases.tie[case])


def deciding_values(claim: Claim, estimates: Estimates) -> tuple[float, float]:
    cases, case = _compare(claim, estimates), deciding_case(claim, estimates)
    return float(cases.left[case]), float(cases.right[case])


def failing_points(claim: Claim, estimates: Estimates) -> list[int]:
    """Returns those of the points in question whose cases are surely violated."""
    cases = _compare(claim, estimates)
    return [int(point) for point in claim.left[cases.least > cases.tie]]


def told_case(claim: Claim, sweep: Sweep, estimates: Estimates, with_tolerance: bool = True) -> str:
    """The claim must have one case."""
    cases = _compare(claim, estimates)
    return _tell(claim if with_tolerance else replace(claim, within=0.0), sweep, cases, 0)


def points_in_doubt(claim: Claim, estimates: Estimates, risk: float) -> list[int]:
    """Returns the points of the cases that are neither met nor violated."""
    undecided = _compare(claim, estimates, risk).undecided
    return [int(p) for side in (claim.left, claim.right) if side is not None for p in side[undecided]]


def _judge(claim: Claim, sweep: Sweep, cases: _Cases) -> Verdict:
    met, violated = cases.most <= cases.tie, cases.least > cases.tie
    total, failed, undecided = len(met), int(violated.sum()), cases.undecided
    every, reach = claim.scope == Scope.EVERY, reach_words(claim, sweep, met)
    if met.all() if every else met.any():
        summary = (
            f"It holds in {share_words(int(met.sum()), total)}. {reach}{_witness(claim, sweep, cases, met)}"
        )
        return Verdict(claim.says, HOLDS, claim.expect, total, failed, "", summary)
    if violated.any() if every else violated.all():
        shown = _tell(claim, sweep, cases, _weightiest(claim, cases.excess, violated))
        lead = "" if total == 1 else "The worst: " if every else "The nearest miss: "
        unsure = f", with {undecided.sum():,} more too close to call" if undecided.any() else ""
        summary = f"It fails in {share_words(failed, total)}{unsure}. {reach}{_led(lead, shown)}"
        finding = _led("", shown) if total == 1 else f"{breach_words(claim, sweep, violated)}{unsure}."
        return Verdict(
            claim.says, FAILS, claim.expect, total, failed, _led("", shown), summary, finding=finding
        )
    if (cut_short := np.where(undecided, cases.cut_short, 0)).any():
        case = int(cut_short.argmax())
        summary = (
            f"The round limit leaves it open in {share_words(int((cut_short > 0).sum()), total)}. "
            f"{_led('For one: ' if total > 1 else '', _tell(claim, sweep, cases, case))} "
            f"But {out_of_time_words(cut_short[case])}"
        )
        verdict = Verdict(claim.says, UNRESOLVED, claim.expect, total, failed, "", summary)
        return replace(verdict, out_of_time=float(cut_short[case]))
    case_in_doubt = _weightiest(claim, cases.excess, undecided)
    overstep = cases.most[undecided].max() if every else cases.most.min()
    summary = (
        f"It is too close to call in {share_words(int(undecided.sum()), total)}. {reach}"
        f"{_led('For one: ' if total > 1 else '', _tell(claim, sweep, cases, case_in_doubt))} "
        f"{_remedy(claim, cases, case_in_doubt, overstep)}"
    )
    return Verdict(claim.says, UNRESOLVED, claim.expect, total, failed, "", summary)


def _compare(claim: Claim, estimates: Estimates, risk: float = RISK) -> _Cases:
    name, risk = claim.metric.name, risk / (2 * len(claim.left))
    values, counts = np.zeros(claim.points[-1] + 1), np.zeros(claim.points[-1] + 1, np.int64)
    for point in claim.points:
        one = estimates[point]
        values[point], counts[point] = one.value(one.metric(name)), one.trials
    left, trials = values[claim.left], counts[claim.left]
    right = np.full_like(left, claim.number) if claim.right is None else values[claim.right]
    low, high = left - right, left - right
    if claim.right is None:
        for case, point in enumerate(claim.left.tolist()):
            low[case], high[case] = estimates[point].bounds(estimates[point].metric(name), risk)
        low, high = low - right, high - right
    else:
        trials = np.maximum(trials, counts[claim.right])
        for case in np.flatnonzero((trials > 0) & (claim.left != claim.right)).tolist():
            mine, theirs = together([estimates[claim.left[case]], estimates[claim.right[case]]], name)
            left[case], right[case] = mine.value, theirs.value
            _, low[case], high[case] = (mine - theirs).summary(risk)
    rise, fall, unfinished = _leeway(claim, estimates)
    cut_short = np.where(rise + fall > (high - low) / 2, unfinished, 0)
    gap, low, high = left - right, low - fall, high + rise
    if claim.relation == "at_least":
        gap, low, high = -gap, -high, -low
    elif claim.relation == "about":
        gap, low, high = abs(gap), np.maximum(0, np.maximum(low, -high)), np.maximum(-low, high)
    return _Cases(left, right, gap - claim.within, low - claim.within, high - claim.within, trials, cut_short)


def _leeway(claim: Claim, estimates: Estimates) -> NDArray[np.float64]:
    """Returns how far unfinished trials could raise and lower each case's gap, and their share."""
    moves, shares = np.zeros((2, claim.points[-1] + 1))
    for point, one in ((point, estimates[point]) for point in claim.points if estimates[point].unfinished):
        moves[point], shares[point] = one.leeway(one.metric(claim.metric.name)), one.unfinished
    if claim.right is None:
        both, share = np.array([moves[claim.left]]), shares[claim.left]
    else:
        both = np.array([moves[claim.left], -moves[claim.right]]) * (claim.left != claim.right)
        share = np.maximum(shares[claim.left], shares[claim.right])
    return np.array([both.clip(min=0).sum(axis=0), -both.clip(max=0).sum(axis=0), share])


def out_of_time_words(share: float) -> str:
    return (
        f"{number(share, percent=True)} of the fights were still going at the default round limit. Raise "
        "'max_rounds' to let them finish, or write 'max_rounds: 100' to count them as draws."
    )


def _witness(claim: Claim, sweep: Sweep, cases: _Cases, met: NDArray[np.bool_]) -> str:
    """For a claim that holds, tells the case that a reader would doubt most, or the one that proves it."""
    if len(met) > 1 and (abs(cases.left - cases.right) <= cases.tie).all():
        if claim.right is None:
            return (
                f"In each, the {claim.metric.words} is exactly {number(claim.number, claim.metric.percent)}."
            )
        return "Every one is a tie."
    telling = met & (claim.left != claim.right)
    case = _weightiest(claim, cases.excess.round(10), telling if telling.any() else met)
    lead = "" if len(met) == 1 else "The closest: " if claim.scope == Scope.EVERY else "The clearest: "
    return _led(lead, _tell(claim, sweep, cases, case))


def _led(lead: str, text: str) -> str:
    return lead + text if lead else sentence_case(text)


def _tell(claim: Claim, sweep: Sweep, cases: _Cases, case: int) -> str:
    metric, point = claim.metric, claim.left[case]
    first, second = cases.left[case], cases.right[case]
    tied = abs(first - second) <= TIE * max(1, abs(first))
    left, right = apart(first, first if tied else second, metric.percent)
    slack = f" The claim tolerates a gap of {tolerance_words(claim)}." if claim.within else ""
    if claim.right is None:
        setting = f"{where.strip()}, " if (where := at_point(sweep, point)) else ""
        asked = f"{claim.relation.replace('_', ' ')} {limit_words(claim)}"
        return f"{setting}the {metric.words} is {left}, where the claim says {asked}.{slack}"
    other = claim.right[case]
    differing = np.flatnonzero(sweep.points[point] != sweep.points[other]).tolist()
    shared = at_point(sweep, point, (axis for axis in range(len(sweep.axes)) if axis not in differing))
    if not differing:
        return f"the {metric.words} is {left}{shared}, compared with itself."
    mine, theirs = option_words(sweep, point, differing), option_words(sweep, other, differing)
    setting = f"{shared.strip()}, " if shared else ""
    return f"{setting}the {metric.words} is {left} with {mine}, against {right} with {theirs}.{slack}"


def _remedy(claim: Claim, cases: _Cases, case: int, overstep: float) -> str:
    """Bounds narrow with the square root of the trials."""
    trials = int(cases.trials[case])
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
