"""Checking the claims about a fight again, with both sides at their best."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tenagain.engine.setup import Setup
from tenagain.files.errors import NOWHERE, Place
from tenagain.results.answers import Answers
from tenagain.runner import Runner
from tenagain.scenario.claims import Claim, Scope
from tenagain.scenario.key_paths import Change, Path
from tenagain.scenario.model import Part
from tenagain.scenario.settings import Method
from tenagain.studies.verdicts import HOLDS, MAY_FLIP, UNRESOLVED, Verdict, closest_case, judge, told_case


def _sets_play(path: Path) -> bool:
    return path[0] == "play" or (path[0] == "fights" and path[2:3] == ("play",))


def with_play(part: Part, changes: Sequence[Change], play: object, place: Place = NOWHERE) -> list[Change]:
    """This `play` takes the place of any other, such as that of one fight in a day."""
    kept = [change for change in changes if not _sets_play(change.path)]
    fights = getattr(part.template.form(kept), "fights", {})
    own = [("fights", name, "play") for name, fight in fights.items() if "play" in fight.model_fields_set]
    return [*kept, *(Change(path, play, place) for path in (("play",), *own))]


def played(part: Part, point: int, play: object, *more: Change) -> Setup:
    """A point, with another `play`."""
    return part.template.setup(with_play(part, part.sweep.changes(point, *more), play))


def is_a_fight(part: Part) -> bool:
    return part.points[0].trial.fight is not None


def under_good_play(answers: Answers, verdicts: list[Verdict], runner: Runner) -> list[Verdict]:
    """Each claim's closest case alone is played, as a search takes long."""
    part, settings, checked = answers.part, answers.part.settings, [*verdicts]
    if not is_a_fight(part) or any(_sets_play(path) for axis in part.sweep.axes for path in axis.paths):
        return checked
    if settings.method == Method.EXACT:  # other tactics may make a fight too large for that
        settings = settings.model_copy(update={"method": Method.AUTO})
    claims = {n: claim for n, claim in enumerate(part.claims) if _is_open(claim, part)}
    cases = {n: closest_case(claim, answers.estimates) for n, claim in claims.items()}
    setups = {
        (n, point): _at_its_best(part, case, point) for n, case in cases.items() for point in case.points
    }
    distinct = {setup.identity: setup for setup in setups.values()}
    found = dict(zip(distinct, runner.estimate([*distinct.values()], settings), strict=True))
    for n, case in cases.items():
        estimates = {point: found[setups[n, point].identity] for point in case.points}
        now = judge(case, part.sweep, estimates).verdict
        words, flips = _words(part.claims[n], verdicts[n].verdict, now)
        checked[n] = replace(
            verdicts[n], good_play=f"{words}: {told_case(case, part.sweep, estimates)}", flips=flips
        )
    return checked


def unchecked_warnings(option: str, verdicts: Sequence[Verdict]) -> Iterator[str]:
    if not any(verdict.good_play for verdict in verdicts):
        yield (
            f"{option} changes nothing here: it checks claims about a fight or a day, unless 'play' is "
            "swept or is already 'best'."
        )


def _is_open(claim: Claim, part: Part) -> bool:
    """Not where both sides already play their best, in every fight."""
    setups = (part.points[point] for point in claim.points)
    if not all(setup.menu and len(setup.menu.choosing) == 2 for setup in setups):
        return True
    return part.points[claim.points[0]].menu != played(part, claim.points[0], "best").menu


def _at_its_best(part: Part, case: Claim, point: int) -> Setup:
    return played(part, point, "best", *_compared_tactics(part, case, point)).slim()


def _compared_tactics(part: Part, case: Claim, point: int) -> Iterator[Change]:
    """Where the other point of a comparison spells a tactic out, this one keeps the plain choice.

    Or else "flanking beats not flanking" would be checked with both of them flanking.
    """
    for other in {*case.points} - {point}:
        ours, theirs = (played(part, one, "best").menu for one in (point, other))
        assert ours and theirs
        spelt_out = {(slot.at, key) for slot in theirs.slots for key, _ in slot.fixed}
        for slot in ours.slots:
            if (slot.at, slot.tactic) in spelt_out:
                yield Change((*slot.at, "tactics", slot.tactic), slot.options[0].settings[0][1], NOWHERE)


def _words(claim: Claim, before: str, now: str) -> tuple[str, bool]:
    """One case can refute a claim about every case, but it cannot prove one."""
    is_witness = (before == HOLDS) != (claim.scope == Scope.EVERY)
    case = "its only case" if len(claim.left) == 1 else "its closest case"
    if is_witness and len(claim.left) > 1:
        case = "the case that decides it"
    if now == UNRESOLVED:
        return f"Under good play, {case} is too close to call", False
    if now == before:
        return f"Under good play, {case} still {now}", False
    if before == UNRESOLVED:
        return f"Under good play, {case} {now}", False
    if is_witness and len(claim.left) > 1:
        return f"{MAY_FLIP}, as {case} then {now}", True
    return f"The verdict flips under good play, as {case} then {now}", True
