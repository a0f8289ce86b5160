"""The kinds of study, and reading one."""

from typing import Any

from tenagain.common.errors import InputError, Place, Steps
from tenagain.files.forms import read_kind
from tenagain.scenario.model import Part
from tenagain.studies.crossings.break_even import BreakEvenStudy
from tenagain.studies.crossings.price import PriceStudy
from tenagain.studies.crossings.solve import SolveStudy
from tenagain.studies.differences.compare import CompareStudy
from tenagain.studies.differences.difference import DifferenceStudy
from tenagain.studies.differences.rulings import RulingsStudy
from tenagain.studies.differences.weights import WeightsStudy
from tenagain.studies.feel import FeelStudy
from tenagain.studies.rankings.best_choice import BestChoiceStudy
from tenagain.studies.rankings.matchups import MatchupsStudy
from tenagain.studies.searches.best_build import BestBuildStudy
from tenagain.studies.searches.find import FindStudy
from tenagain.studies.searches.fix import FixStudy
from tenagain.studies.searches.tactics import TacticsStudy
from tenagain.studies.study import Asked, PinnedAway, Plan, Study

STUDIES: dict[str, type[Study]] = {
    "price": PriceStudy, "rulings": RulingsStudy, "difference": DifferenceStudy, "break_even": BreakEvenStudy,
    "best_choice": BestChoiceStudy, "solve": SolveStudy, "weights": WeightsStudy, "matchups": MatchupsStudy,
    "compare": CompareStudy, "tactics": TacticsStudy, "best_build": BestBuildStudy, "fix": FixStudy,
    "find": FindStudy, "feel": FeelStudy,
}  # fmt: skip


def plan_study(written: Any, place: Place, part: Part, at: Steps = ()) -> tuple[str, Plan] | None:
    """Returns the study's kind and its plan. None means that pinning has left it no points."""
    kind, study, written = read_kind(STUDIES, "study", written, place, at)
    for axis in part.sweep.axes:
        if axis.name in study.columns:
            raise InputError(f"rename the axis '{axis.name}': a {kind} study has such a column.", axis.place)
    try:
        return kind, study.plan(Asked(written, part))
    except PinnedAway:
        return None
    except InputError as error:
        raise InputError(error.cause, error.place, error.at or at) from None
