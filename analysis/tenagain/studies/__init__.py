"""Conclusions drawn from results, for any ruleset."""

from tenagain.files.forms import read_kind
from tenagain.scenario.model import Part
from tenagain.studies.price import PriceStudy
from tenagain.studies.study import Plan, Study

STUDIES: dict[str, type[Study]] = {"price": PriceStudy}


def plan_studies(part: Part) -> list[Plan | None]:
    return [
        read_kind(STUDIES, "study", written, place, ("studies", index)).plan(written, part)
        for index, (written, place) in enumerate(part.studies)
    ]
