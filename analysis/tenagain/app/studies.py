"""Asking for a study with a few choices. Each function returns the study as a scenario writes it."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from tenagain.app.claiming import cases, selection_in
from tenagain.app.document import Document
from tenagain.app.varying import as_written, levers
from tenagain.app.wizards.prompts import Asking, Prompt
from tenagain.common.errors import InputError
from tenagain.common.prose import spaced
from tenagain.files.scalars import plain_scalar
from tenagain.results.wording import axis_words
from tenagain.scenario.model import Part

Keys = dict[str, Any]


def _metric(ask: Asking, part: Part) -> Keys:
    metrics = {name: metric.words for name, metric in part.points.metrics.items()}
    return {"metric": ask("metric", "Judged by the", part.points.lead, metrics)}


def _axis(ask: Asking, label: str, part: Part, of_numbers: bool = False) -> str:
    axes = {axis.name: axis_words(axis) for axis in part.sweep.axes if axis.numbers or not of_numbers}
    if not axes:
        raise InputError(f"first vary {'a number' if of_numbers else 'something'}.")
    return str(ask("axis", label, [*axes][-1 if of_numbers else 0], axes))


def _pair(ask: Asking, part: Part, apart_from: str = "") -> Keys:
    every = {key: words for key, words in cases(part).items() if apart_from not in json.loads(key)}
    if not every:
        raise InputError(f"first vary something{' else too' if apart_from else ''}.")
    of = ask("of", "This", "", every)
    others = {
        key: words for key, words in every.items() if key != of and [*json.loads(key)] == [*json.loads(of)]
    }
    if not others:
        raise InputError("this needs two cases to compare.")
    return {"of": selection_in(of), "against": selection_in(ask("against", "Against", "", others))}


def _levers(ask: Asking, part: Part, label: str, owner: str = "") -> Keys:
    """An `owner` only buys more of its own stats."""
    every = {
        one.name.removeprefix(owner): one
        for one in levers(ask.document)
        if one.name.startswith(owner)
        and not (owner and one.name.endswith(".count"))
        and not any(one.name.startswith(axis.name) for axis in part.sweep.axes)
    }
    if not every:
        raise InputError("there is no number left to change.")
    picked = ask("levers", label, [*every][:2], {name: one.title for name, one in every.items()}, most=4)
    return {name: as_written(every[name].upwards if owner else every[name].values) for name in picked}


def _character(ask: Asking, part: Part) -> str:
    stats = part.template.form(part.sweep.changes(0)).weighed()
    owners = [name.split(".")[0] for name in stats if "." in name and not name.startswith("rules.")]
    if not owners:
        raise InputError("this needs a character.")
    return str(ask("whose", "Whose", "", {name: spaced(name) for name in owners}))


def _break_even(ask: Asking, part: Part) -> Keys:
    along = _axis(ask, "Along the", part, of_numbers=True)
    return {"along": along, **_pair(ask, part, along), **_metric(ask, part)}


def _solve(ask: Asking, part: Part) -> Keys:
    every = {one.name: one for one in levers(ask.document)}
    if not every:
        raise InputError("there is no number to change.")
    name = ask("for", "Find the", "", {name: one.title for name, one in every.items()})
    metric = _metric(ask, part)
    usual = "50%" if part.points.metrics[metric["metric"]].percent else "3"
    return {
        "for": name,
        **metric,
        "target": plain_scalar(ask("target", "At which that is", usual, is_kept=False)),
    }


def _best_build(ask: Asking, part: Part) -> Keys:
    owner = _character(ask, part)
    stats = _levers(ask, part, "Stats to buy", f"{owner}.")
    return {"of": owner, "stats": stats, "budget": ask("budget", "Steps to spend", 4, bounds=range(1, 101))}


def _price(ask: Asking, part: Part) -> Keys:
    return {"path": f"{_character(ask, part)}.weapon"} if part.points[0].fighters else {}


def _with_claims(ask: Asking, part: Part) -> Keys:
    if not part.claims:
        raise InputError("first state a claim.")
    return {"levers": _levers(ask, part, "What may change")}


class StudyForm(NamedTuple):
    question: str
    keys: Callable[[Asking, Part], Keys] = lambda ask, part: {}


STUDY_FORMS = {
    "weights": StudyForm("Which stats matter most?", _metric),
    "solve": StudyForm("Which value reaches a goal?", _solve),
    "best_choice": StudyForm(
        "Which choice is best, and when?",
        lambda ask, part: {"among": _axis(ask, "Among the", part), **_metric(ask, part)},
    ),
    "difference": StudyForm(
        "How far apart are two choices?", lambda ask, part: _pair(ask, part) | _metric(ask, part)
    ),
    "break_even": StudyForm("Where does one choice overtake another?", _break_even),
    "fix": StudyForm("What is the smallest change that makes my claims hold?", _with_claims),
    "find": StudyForm("Which combinations fit my claims?", _with_claims),
    "feel": StudyForm("Who does what, and when is the fight decided?"),
    "tactics": StudyForm("What does good play change, and which options are worth taking?"),
    "best_build": StudyForm("What is the strongest build?", _best_build),
    "matchups": StudyForm("How does every character do against every other?"),
    "price": StudyForm("What plain bonus is the weapon worth?", _price),
    "rulings": StudyForm("Does another reading of the rules change the answer?"),
}


class Draft(NamedTuple):
    prompts: list[Prompt]
    study: Keys
    refusal: str = ""


def draft_of(document: Document, part: Part, kind: str, chosen: Keys) -> Draft:
    ask = Asking(document, chosen)
    try:
        return Draft(ask.prompts, {"kind": kind, **STUDY_FORMS[kind].keys(ask, part)})
    except InputError as error:
        return Draft(ask.prompts, {}, error.cause)
