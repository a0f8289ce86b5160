"""Where a line through points meets a level."""

from collections.abc import Sequence

from tenagain.results.estimate import TIE


def crossings(xs: Sequence[float], ys: Sequence[float], level: float) -> list[float]:
    """Every x at which the straight lines between the points are at `level`."""
    gaps = [0.0 if abs(y - level) <= TIE * max(1, abs(level)) else y - level for y in ys]
    found = [float(x) for x, gap in zip(xs, gaps, strict=True) if gap == 0]
    for index in range(len(xs) - 1):
        before, after = gaps[index], gaps[index + 1]
        if before * after < 0:
            found.append(xs[index] + (xs[index + 1] - xs[index]) * before / (before - after))
    return sorted(found)
