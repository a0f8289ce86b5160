"""Numbers and sweep points, as people read them."""

import math
from collections.abc import Iterable, Sequence

from tenagain.files.tree import as_typed
from tenagain.prose import listing
from tenagain.scenario.axes import Axis
from tenagain.scenario.sweep import Sweep


def number(value: float, percent: bool, extra_digits: int = 0) -> str:
    """Never rounds something possible to 0, or something uncertain to 100%."""
    if not math.isfinite(value):
        return "n/a"
    value = round(value, 14)  # a sum of chances can miss 1 by its last bit
    shown, unit, digits = (100 * value, "%", 1) if percent else (value, "", 2)
    gap = min(abs(shown), abs(100 - shown)) if percent else abs(shown)
    if 0 < gap < 10**-digits:
        if gap < 1e-4 and not extra_digits:
            return ">99.9999%" if shown > 50 else f"<0.0001{unit}" if shown > 0 else f">-0.0001{unit}"
        digits = -math.floor(math.log10(gap))
    return f"{shown * (1 + 1e-11):.{digits + extra_digits}f}{unit}"  # halves round up, as taught at school


def apart(first: float, second: float, percent: bool) -> tuple[str, str]:
    """Two values, with as many digits as it takes to tell them apart."""
    for extra in range(8):
        shown = number(first, percent, extra), number(second, percent, extra)
        if shown[0] != shown[1]:
            return shown
    return number(first, percent), number(second, percent)


def with_margin(value: float, low: float, high: float, percent: bool) -> str:
    """The margin is the wider side of the interval."""
    margin = max(high - value, value - low)
    return number(value, percent) + (f" ± {number(margin, percent)}" if margin > 0 else "")


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def axis_words(axis: Axis) -> str:
    return path_words(axis.name)


def path_words(path: str) -> str:
    return path.removeprefix("rulings.").removeprefix("rules.").replace(".", " ").replace("_", " ")


def step_words(axis: Axis, step: int) -> str:
    label = axis.steps[step].label
    if value := axis.value_under(step):
        return f"{value} (labelled “{label}”)"
    return f"“{label}”" if isinstance(label, str) else as_typed(label)


def point_words(sweep: Sweep, point: int, axes: Iterable[int] | None = None) -> str:
    """Such as `attacker pool 7 and attacker weapon "legal +4"`. Empty if no axes are asked for."""
    words = []
    for position in range(len(sweep.axes)) if axes is None else axes:
        axis = sweep.axes[position]
        words.append(f"{axis_words(axis)} {step_words(axis, sweep.points[point, position])}")
    return listing(words) if words else ""


def at_point(sweep: Sweep, point: int, axes: Iterable[int] | None = None) -> str:
    words = point_words(sweep, point, axes)
    return f" at {words}" if words else ""


def option_words(sweep: Sweep, point: int, axes: Sequence[int]) -> str:
    """A label names an option by itself. Numbers need their axes."""
    if len(axes) == 1 and isinstance(label := sweep.label(point, axes[0]), str):
        return f"“{label}”"
    return point_words(sweep, point, axes)


def shift(summary: Sequence[float], percent: bool) -> str:
    """A signed difference with its margin. One between chances is in points, not percent."""
    value, low, high = summary
    text = ("+" if value > 0 else "") + with_margin(value, low, high, percent)
    return text.replace("%", "") + " points" if percent else text


def some_of(words: Sequence[str], most: int, last: str = "and") -> str:
    more = [f"{len(words) - most:,} more"] if len(words) > most + 1 else [*words[most:]]
    return listing([*words[:most], *more], last)


def sentence_at(sweep: Sweep, point: int, story: str) -> str:
    setting = at_point(sweep, point).strip()
    return sentence_case(f"{setting}, {story}." if setting else f"{story}.")
