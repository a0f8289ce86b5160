"""Checking the claims about a fight again: with both sides at their best, and with each alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tenagain.common.errors import NOWHERE, Place
from tenagain.common.prose import side_words
from tenagain.engine.fight.loop import WIN
from tenagain.engine.fight.menu import Play
from tenagain.engine.setup import Setup
from tenagain.files.tree import from_python
from tenagain.results.answers import SweepResults
from tenagain.results.tactics import unsettled_words
from tenagain.results.wording import with_margin
from tenagain.runner import Runner
from tenagain.scenario.claims import Claim, Scope
from tenagain.scenario.key_paths import Change, Path
from tenagain.scenario.model import Part
from tenagain.scenario.settings import Method, RunSettings
from tenagain.studies.variants import play_each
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


def leaves_play_out(part: Part) -> bool:
    """Whether it has a fight of which its author has not said how it is played."""
    form = part.template.form(part.sweep.changes(0))
    fights = getattr(form, "fights", {"": form}).values()
    return is_a_fight(part) and any(
        "play" not in form.model_fields_set | one.model_fields_set for one in fights
    )


def _any_method(settings: RunSettings) -> RunSettings:
    """Other tactics may make a fight too large for the exact method that the scenario asks for."""
    method = Method.AUTO if settings.method == Method.EXACT else settings.method
    return settings.model_copy(update={"method": method})


def both_ways(answers: SweepResults, runner: Runner) -> str:
    """The first side's win chance in a single fight, with plain play and with good play."""
    (plain,), name = answers.estimates, answers.part.points.lead
    (best,) = runner.estimate([played(answers.part, 0, "best")], _any_method(answers.part.settings))
    before, after = (with_margin(*one.summary(one.metric(name)), percent=True) for one in (plain, best))
    return (
        f"The {plain.metric(name).words} is {before} with plain play, and {after} when both sides play well."
    )


def under_good_play(answers: SweepResults, verdicts: list[Verdict], runner: Runner) -> list[Verdict]:
    """Each claim's closest case alone is played, as a search takes long."""
    part, checked = answers.part, [*verdicts]
    if not is_a_fight(part) or any(_sets_play(path) for axis in part.sweep.axes for path in axis.paths):
        return checked
    claims = {n: claim for n, claim in enumerate(part.claims) if _is_open(claim, part)}
    cases = {n: closest_case(claim, answers.estimates) for n, claim in claims.items()}
    ways = {n: _ways_to_play(part, case, verdicts[n].verdict) for n, case in cases.items()}
    setups = {
        (n, who, point): played(part, point, play, *_compared_tactics(part, case, point)).slim()
        for n, case in cases.items()
        for who, play in ways[n].items()
        for point in case.points
    }
    found = play_each({one.identity: one for one in setups.values()}, _any_method(part.settings), runner)
    for n, case in cases.items():
        told, turning, plays = [], [], list[Play | None]()
        for who in ways[n]:
            estimates = {point: found[setups[n, who, point].identity] for point in case.points}
            words, flips = _words(
                part.claims[n], verdicts[n].verdict, judge(case, part.sweep, estimates), who
            )
            told += [f"{words}: {told_case(case, part.sweep, estimates, False)}"] if flips or not who else []
            turning += [who] if flips else []
            plays += [] if who else [one.play for one in estimates.values()]
        alone = tuple(filter(None, turning))
        told += ["Good play by one side alone does not turn it."] if len(ways[n]) > 1 and not turning else []
        told += [doubt] if (doubt := unsettled_words(plays)) else []
        checked[n] = replace(
            verdicts[n], good_play=" ".join(told), flips="" in turning, needs_plain=alone,
            is_unsettled=bool(doubt),
        )  # fmt: skip
    return checked


def _ways_to_play(part: Part, case: Claim, verdict: str) -> dict[str, object]:
    """Returns each `play` to try, under the words for the side that alone plays well, if one does."""
    menu, own = played(part, case.points[0], "best").menu, part.points[case.points[0]].menu
    assert menu
    if len({slot.side for slot in menu.slots}) < 2:
        return {"": "best"}
    sides = (
        side
        for number, side in enumerate(menu.sides)
        if not (own and own.choosing == (number,)) and (own or not _can_only_confirm(case, verdict, number))
    )
    return {"": "best", **{side_words(side): from_python({side: "best"}) for side in sides}}


def _can_only_confirm(case: Claim, verdict: str, side: int) -> bool:
    """A side that alone plays well never wins less, so it cannot turn a claim that it wins enough."""
    if case.right is not None or case.relation == "about" or case.metric.column not in (WIN, WIN + 1):
        return False
    needs_more = (case.relation == "at_least") == (verdict == HOLDS)
    return verdict != UNRESOLVED and needs_more and case.metric.column == WIN + side


def unchecked_warnings(option: str, verdicts: Sequence[Verdict]) -> Iterator[str]:
    if not any(verdict.good_play for verdict in verdicts):
        yield (
            f"{option} changes nothing here: it checks claims about a fight or a day, unless 'play' is "
            "swept or is already 'best', or no tactic is left to choose."
        )


def _is_open(claim: Claim, part: Part) -> bool:
    """A claim is not open where both sides already play their best, or where there is nothing to choose."""
    setups = (part.points[point] for point in claim.points)
    if not all(setup.menu and len(setup.menu.choosing) == 2 for setup in setups):
        menus = (played(part, point, "best").menu for point in claim.points)
        return any(menu and menu.slots for menu in menus)
    menu = part.points[claim.points[0]].menu
    return not (menu and menu.is_perfect) and menu != played(part, claim.points[0], "best").menu


def _compared_tactics(part: Part, case: Claim, point: int) -> Iterator[Change]:
    """Where the other point of a comparison spells a tactic out, this one keeps the plain choice.

    Or else "flanking beats not flanking" would be checked with both of them flanking.
    """
    for other in {*case.points} - {point}:
        ours, theirs = (played(part, one, "best").menu for one in (point, other))
        assert ours and theirs
        spelt_out = {(one.at, one.tactic) for one in theirs.spelt_out}
        for slot in ours.slots:
            if (slot.at, slot.tactic) in spelt_out:
                yield Change((*slot.at, "tactics", slot.tactic), slot.options[0].value, NOWHERE)


def _words(claim: Claim, before: str, replayed: Verdict, alone: str) -> tuple[str, bool]:
    """One case can refute a claim about every case, but it cannot prove one."""
    now, has_others = replayed.verdict, len(claim.left) > 1
    is_witness = has_others and (before == HOLDS) != (claim.scope == Scope.EVERY)
    play = f"with good play by {f'{alone} alone' if alone else 'both sides'}"
    case = f", in the {'deciding' if is_witness else 'closest'} case" if has_others else ""
    if replayed.out_of_time:
        return f"Too many fights run out of time to judge the claim {play}{case}", False
    if now == UNRESOLVED:
        return f"The claim is too close to call {play}{case}", False
    if before in (now, UNRESOLVED):
        return f"The claim {'still ' * (now == before)}{now} {play}{case}", False
    if is_witness:
        return f"{MAY_FLIP} {'become' if now == HOLDS else 'stop being'} true {play}", True
    return f"The claim {'becomes' if now == HOLDS else 'is no longer'} true {play}", True
