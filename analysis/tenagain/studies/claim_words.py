"""Words for where a claim is met, and where it is not."""

import numpy as np
from numpy.typing import NDArray

from tenagain.common.prose import counted, listing
from tenagain.results.wording import at_point, option_words, sentence_case, some_of
from tenagain.scenario.claims import Claim
from tenagain.scenario.sweep import Sweep


def breach_words(claim: Claim, sweep: Sweep, violated: NDArray[np.bool_]) -> str:
    """Returns words such as "The mean damage is higher with “axe” than with “club” in 3 of 8 cases"."""
    way, word = {"at_most": ("higher", "than"), "at_least": ("lower", "than")}.get(
        claim.relation, ("away", "from")
    )
    how = f"more than {tolerance_words(claim)} {way}" if claim.within else way.replace("away", "different")
    steps = sweep.points[claim.left]
    if claim.right is None:
        differing, against = [], f"{word} {limit_words(claim)}"
    else:
        differing = np.flatnonzero((steps != sweep.points[claim.right]).any(axis=0)).tolist()
        mine, theirs = (_options_at(sweep, side[violated], differing) for side in (claim.left, claim.right))
        against = f"with {mine} {'than' if word == 'than' else 'from what it is'} with {theirs}"
    fixed = [
        n
        for n, axis in enumerate(sweep.axes)
        if n not in differing and axis.steps[1:] and not np.ptp(steps[:, n])
    ]
    start = f"{where.strip()}, the" if (where := at_point(sweep, claim.left[0], fixed)) else "the"
    share = share_words(int(violated.sum()), len(violated))
    return sentence_case(f"{start} {claim.metric.words} is {how} {against} in {share}")


def _options_at(sweep: Sweep, points: NDArray[np.int64], axes: list[int]) -> str:
    firsts = np.unique(sweep.points[points][:, axes], axis=0, return_index=True)[1]
    return some_of([option_words(sweep, point, axes) for point in points[firsts].tolist()], 3, "or")


def tolerance_words(claim: Claim) -> str:
    gap = f"{100 * claim.within:g} points" if claim.metric.percent else f"{claim.within:g}"
    return "1 point" if gap == "1 points" else gap


def limit_words(claim: Claim) -> str:
    return f"{100 * claim.number:g}%" if claim.metric.percent else f"{claim.number:g}"


def reach_words(claim: Claim, sweep: Sweep, met: NDArray[np.bool_]) -> str:
    """Where the cases run over a count, and only some are met, this sentence says for which counts."""
    steps = sweep.points[claim.left]
    spanned = [
        n
        for n, axis in enumerate(sweep.axes)
        if axis.numbers and axis.label and axis.label.counts and np.ptp(steps[:, n])
    ]
    if len(spanned) != 1 or met.all():
        return ""
    axis = sweep.axes[spanned[0]]
    assert axis.label and axis.numbers
    of_each = np.array(axis.numbers)[steps[:, spanned[0]]].astype(int)
    counts = np.unique(of_each).tolist()
    holding = [count for count in counts if met[of_each == count].all()]
    if not holding:
        return ""
    where = listing(map(str, holding), "or")
    if len(holding) > 1 and holding == [*range(holding[0], holding[-1] + 1)]:
        where = f"up to {holding[-1]}" if holding[0] == counts[0] <= 1 else f"{holding[0]} to {holding[-1]}"
    people = axis.label.counts
    where = (
        f"{where} {people}" if people.endswith("s") and holding != [1] else f"a count of {where} for {people}"
    )
    return f"It {'always ' if len(counts) < len(met) else ''}holds with {where}. "


def share_words(count: int, total: int) -> str:
    if total == 1:
        return "its only case"
    return f"{count:,} of {counted(total, 'case')}"
