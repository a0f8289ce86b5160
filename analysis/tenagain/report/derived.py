"""The line of a stat card with the numbers that follow from the stats."""

from collections.abc import Sequence

import numpy as np

from tenagain.games.house.forms import RULES
from tenagain.report.sheets import StatBlock
from tenagain.scenario.derived import Bench, derived_numbers
from tenagain.scenario.key_paths import Path, fields_at, kind_at
from tenagain.scenario.model import Part
from tenagain.scenario.template import RULINGS

MOST_VERSIONS = 200
"""A sheet that the sweep gives more versions than this gets no such line."""


def with_derived(block: StatBlock, part: Part, path: Path, points: Sequence[int]) -> StatBlock:
    """A number that differs among the points gets a range. One that is written is on the card already."""
    template, sweep, kind = part.template, part.sweep, kind_at(part.template.experiment, path)
    axes = [n for n, axis in enumerate(sweep.axes) if any(_bears_on(one, path) for one in axis.paths)]
    versions = np.unique(sweep.points[[*points]][:, axes], axis=0, return_index=True)[1] if axes else [0]
    if not (kind.derived and points) or len(versions) > MOST_VERSIONS:
        return block
    each = []
    for version in versions:
        tree, rulings = template.applied(sweep.changes(points[version]))
        holder = fields_at(template.experiment, tree, template.place, path[:-1], template.catalog)
        bench = Bench(template.ruleset, template.catalog, rulings, tree.get(RULES))
        each.append(derived_numbers(bench, kind, holder.get(path[-1])))
    told = []
    for key in kind.derived if all(each) else ():
        if not all(one[key].is_overridden for one in each):
            least, *_, most = sorted([one[key].in_play for one in each] * 2)
            told.append(f"{template.ruleset.label(key)} {least}" + (f" to {most}" if most > least else ""))
    lines = [*block.lines[:1], ("Worked out", ", ".join(told)), *block.lines[1:]]
    return block._replace(lines=lines) if told else block


def _bears_on(swept: Path, sheet: Path) -> bool:
    is_along = swept[: len(sheet)] == sheet[: len(swept)] and swept[-1] != "count"
    return is_along or swept[0] in (RULES, RULINGS)
