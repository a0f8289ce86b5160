"""The best tactics that a search finds, for one side or for both.

Where both choose, best replies are added to a small matrix game until neither side finds one that gains.
They first answer with plain options alone, which is cheap, and then grow conditions too.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tenagain.engine.fight.menu import SETTLED, Mix, Play, Profile
from tenagain.runner.arena import FRESH, Arena, pure
from tenagain.runner.replies import ROUGH_HEATS, Reply

EARLY_ROUNDS, USUAL_ROUNDS, MOST_ROUNDS, FAR_FROM_SETTLED = 2, 4, 6, 0.03
"""Each side answers once a round. Past the usual rounds, they go on only while a reply gains this much."""
STEPS_ALONE, STEPS_A_REPLY, RANDOM_STARTS = 6, 2, 2
MATRIX_TRIALS, SMALLEST_SHARE = 16_384, 0.03
WORTH_A_REPLY = 0.008
"""A reply that gains less is not added to the matrix."""


def likely_trials(arena: Arena) -> float:
    """Searches of the shipped fights played about this many trials."""
    options = sum(len(slot.options) - 1 for slot in arena.menu.slots)
    return 60_000 * arena.effort * options


def find_good_play(arena: Arena) -> Play:
    menu, mixes, gain = arena.menu, (arena.menu.plain, arena.menu.plain), 0.0
    if len(sides := {slot.side for slot in menu.slots}) < 2:
        side = max(sides, default=0)
        reply = Reply(arena, side, menu.plain)
        profile = reply.climbed(menu.plain[0][0], ROUGH_HEATS)
        found = pure(reply.pruned(best_reply(reply, profile, STEPS_ALONE)))
        mixes = (menu.plain, found) if side else (found, menu.plain)
    else:
        mixes, gain = _answering(arena, mixes, lambda reply, start, _: reply.climbed(start, ROUGH_HEATS))
        mixes, gain = _answering(arena, mixes, _grown_reply)
    unused = (Reply(arena, side, mixes[1 - side]).unused(mixes[side][0][0]) for side in menu.choosing)
    return Play(
        menu,
        mixes,
        gain,
        arena.player.reads,
        frozenset[int]().union(*unused),
        tuple(map(tuple, arena.replies)),
    )


def best_reply(reply: Reply, start: Profile, steps: int) -> Profile:
    return reply.sidestepped(reply.grown(reply.from_afar(reply.climbed(start), RANDOM_STARTS), steps))


def _grown_reply(reply: Reply, start: Profile, is_the_first: bool) -> Profile:
    profile = reply.climbed(start, ROUGH_HEATS)
    profile = reply.grown(reply.from_afar(profile, 1) if is_the_first else profile, STEPS_A_REPLY)
    return reply.sidestepped(profile) if profile == start else profile


def _answering(
    arena: Arena, mixes: tuple[Mix, Mix], search: Callable[[Reply, Profile, bool], Profile]
) -> tuple[tuple[Mix, Mix], float]:
    """Also returns the most that either side's last reply gained, or any late one.

    Where replies still gain much after a few rounds, plans beat each other in a circle.
    The last may then have missed a way on, so it proves little.
    """
    pools = [[profile for profile, _ in mix] for mix in mixes]
    gains, answered, late = [0.0, 0.0], dict[int, Mix](), 0.0
    for turn, side in enumerate((0, 1) * MOST_ROUNDS):
        if turn >= 2 * USUAL_ROUNDS and max(gains) < FAR_FROM_SETTLED:
            break
        if answered.get(side) == (theirs := mixes[1 - side]) and gains[side] <= WORTH_A_REPLY:
            continue
        reply = Reply(arena, side, theirs)
        profile = search(reply, mixes[side][0][0], side not in answered)
        new, old = arena.scores(side, [pure(profile), mixes[side]], [theirs] * 2, MATRIX_TRIALS, FRESH)
        answered[side], gains[side] = theirs, max(0.0, (new - old).value)
        if turn >= 2 * EARLY_ROUNDS and gains[side] > FAR_FROM_SETTLED:
            late = gains[side]
        enough = 0 if mixes[side] == arena.menu.plain else WORTH_A_REPLY
        if gains[side] > enough and (profile := reply.pruned(profile)) not in pools[side]:
            pools[side].append(profile)
            arena.replies[side].append(profile)
            mixes = _equilibrium(arena, pools, MATRIX_TRIALS)
    return mixes, max(gains) if max(gains) > SETTLED else max(late, *gains)


def _equilibrium(arena: Arena, pools: list[list[Profile]], trials: int) -> tuple[Mix, Mix]:
    ours, theirs = zip(*((pure(one), pure(other)) for one in pools[0] for other in pools[1]), strict=True)
    payoffs = np.array([score.value for score in arena.scores(0, ours, theirs, trials, FRESH)]).reshape(
        len(pools[0]), -1
    )
    return tuple(_mix(pools[0], _safest(payoffs))), tuple(_mix(pools[1], _safest(-payoffs.T)))


def _safest(payoffs: NDArray[np.float64]) -> NDArray[np.float64]:
    """The shares of the rows that are best against the worst column."""
    rows, columns = payoffs.shape
    worst = payoffs.min(axis=1)
    if worst.max() >= payoffs.max(axis=0).min():
        return np.eye(rows)[worst.argmax()]  # type: ignore[no-any-return]
    from scipy.optimize import linprog

    scaled = (payoffs - payoffs.min()) / np.ptp(payoffs) + 1
    found: Any = linprog(np.ones(rows), A_ub=-scaled.T, b_ub=-np.ones(columns)).x
    return found / found.sum()  # type: ignore[no-any-return]


def _mix(profiles: list[Profile], shares: NDArray[np.float64]) -> Iterator[tuple[Profile, float]]:
    """Yields the shares in whole percent, the largest first."""
    kept = np.where(shares >= SMALLEST_SHARE, shares, 0)
    percents = np.round(100 * kept / kept.sum())
    percents[percents.argmax()] += 100 - percents.sum()
    for place in np.argsort(-percents, kind="stable"):
        if percents[place]:
            yield profiles[place], float(percents[place]) / 100
