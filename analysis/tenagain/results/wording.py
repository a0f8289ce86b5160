"""Numbers and sweep points, as people read them."""

import math
from collections.abc import Iterable, Sequence

from tenagain.common.prose import listing, possessive, spaced, unkeyed
from tenagain.common.values import as_typed
from tenagain.scenario.axes import Axis
from tenagain.scenario.sweep import Sweep


def number(value: float, percent: bool, extra_digits: int = 0) -> str:
    """The text never rounds something possible to 0, or something uncertain to 100%."""
    if not math.isfinite(value):
        return "n/a"
    value = round(value, 14)  # a sum of chances can miss 1 by its last bit
    shown, unit, digits = (100 * value, "%", 1) if percent else (value, "", 2)
    gap = min(abs(shown), abs(100 - shown)) if percent else abs(shown)
    if 0 < gap < 10**-digits:
        if gap < 1e-4 and not extra_digits:
            return ">99.9999%" if shown > 50 else f"<0.0001{unit}" if shown > 0 else f">-0.0001{unit}"
        digits = -math.floor(math.log10(gap))
    return f"{shown * (1 + 1e-11):z.{digits + extra_digits}f}{unit}"  # halves round up, as taught at school


def aloud(value: float, percent: bool) -> str:
    """A chance is rounded to whole percent, unless that would make it look sure."""
    if percent and (0.01 <= value <= 0.99 or value in (0, 1)):
        return f"{100 * value * (1 + 1e-11):.0f}%"
    return number(value, percent)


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
    if axis.label:
        return axis.label.words
    owner, _, rest = axis.name.partition(".")
    is_a_path = rest and _is_only_charted(axis)
    return spaced(f"{possessive(owner)} {rest.replace('.', ' ')}" if is_a_path else axis.name)


def _is_only_charted(axis: Axis) -> bool:
    return not any(step.changes for step in axis.steps)


def the_axis(axis: Axis) -> str:
    """Names the axis as the subject or the object of a sentence."""
    return axis.label.with_article if axis.label else f"“{spaced(axis.name)}”"


def label_words(axis: Axis, step: int) -> str:
    """A catalog name or a choice loses its underscores. The user's own labels stay as they are."""
    label, changes = axis.steps[step].label, axis.steps[step].changes
    if not changes and _is_only_charted(axis):
        return unkeyed(as_typed(label))
    is_a_value = (
        not axis.varied and isinstance(label, str) and changes[0].value == label and label.isidentifier()
    )
    return spaced(as_typed(label)) if is_a_value else as_typed(label)


def step_words(axis: Axis, step: int) -> str:
    label = axis.steps[step].label
    if value := axis.value_under(step):
        return f"{value} (labelled “{label}”)"
    return f"“{label_words(axis, step)}”" if isinstance(label, str) else as_typed(label)


def case_words(sweep: Sweep, point: int, axes: Iterable[int] | None = None) -> str:
    """Returns words for a heading, such as "target's armor: 3; fought as: a Duel"."""
    told = []
    for position in range(len(sweep.axes)) if axes is None else axes:
        axis, step = sweep.axes[position], sweep.points[point, position]
        value = step_words(axis, step) if axis.value_under(step) else label_words(axis, step)
        told.append(f"{axis_words(axis)}: {value}")
    return "; ".join(told)


def setting_words(axis: Axis, step: int) -> str:
    label, value = axis.steps[step].label, step_words(axis, step)
    if axis.label and (people := axis.label.counts) and type(label) is int:
        if not people.endswith("s"):
            return f"{label} × {people}"
        return f"one {axis.label.one or f'of the {people}'}" if label == 1 else f"{label} {people}"
    if isinstance(label, bool):
        return f"{the_axis(axis)} {'on' if label else 'off'}"
    is_a_name = value.startswith("“")
    return f"{value} as {the_axis(axis)}" if is_a_name else f"{the_axis(axis)} at {value}"


def at_point(sweep: Sweep, point: int, axes: Iterable[int] | None = None) -> str:
    """Returns words such as " with 5 troopers and the distance at 20". Empty if no axes are asked for."""
    positions = [*(range(len(sweep.axes)) if axes is None else axes)]
    settings = [
        setting_words(sweep.axes[n], sweep.points[point, n]) for n in positions if not sweep.axes[n].varied
    ]
    case = case_words(sweep, point, (n for n in positions if sweep.axes[n].varied))
    return (f" with {listing(settings)}" if settings else "") + (f" in the case “{case}”" if case else "")


def option_words(sweep: Sweep, point: int, axes: Sequence[int]) -> str:
    """A label names an option by itself. Numbers need their axes."""
    steps = [(sweep.axes[n], sweep.points[point, n]) for n in axes]
    words = [
        step_words(axis, step)
        if axis.varied or (len(steps) == 1 and step_words(axis, step).startswith("“"))
        else setting_words(axis, step)
        for axis, step in steps
    ]
    return listing(words) if words else ""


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
