"""`check`: the claims of many files, and what a file of house rules does to them."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from tenagain.api.answering import Depth, answer, unused_rule_warning
from tenagain.api.checking import prepare
from tenagain.cli.printing import answer_with_progress, prepare_with_progress, say_verdict, showing_progress
from tenagain.cli.terminal import BAD_INPUT, UNEXPECTED_VERDICT, as_refusal, complain, say, warn
from tenagain.common.names import name_key
from tenagain.common.prose import counted
from tenagain.engine.house.summary import RuleInForce
from tenagain.games.game_files.reading import is_game
from tenagain.results.tactics import plain_play_words
from tenagain.runner import Runner
from tenagain.runner.jobs import BackendError
from tenagain.runner.progress import Agenda
from tenagain.scenario.discovery import find_scenarios, shipped_folder
from tenagain.scenario.game_checks import check_game
from tenagain.scenario.loading import read_source
from tenagain.scenario.model import Options
from tenagain.scenario.overlays import OtherGame
from tenagain.studies.under_good_play import unchecked_warnings
from tenagain.studies.verdicts import Verdict


@dataclass
class _Count:
    verdicts: list[Verdict] = field(default_factory=list)
    changed: int = 0
    failures: int = 0
    games: int = 0
    other_games: list[OtherGame] = field(default_factory=list)
    unused: dict[RuleInForce, str] = field(default_factory=dict)
    active: set[tuple[str, str]] = field(default_factory=set)


def check_all(paths: list[Path], options: Options, runner: Runner, good_play: bool | None = None) -> int:
    count, files = _Count(), [file for file, _ in find_scenarios(paths or [shipped_folder()])]
    for number, file in enumerate(files, 1):
        try:
            _check(file, options, runner, count, len(files) - number, good_play)
        except BackendError:
            raise
        except OtherGame as refusal:
            count.other_games.append(refusal)
        except Exception as fault:
            complain(as_refusal(fault, file))
            count.failures += 1
    if len(count.other_games) == len(files):
        raise count.other_games[0]
    warn(unused_rule_warning(rule, how) for rule, how in count.unused.items() if rule.key not in count.active)
    if good_play:
        warn(unchecked_warnings("--good-play", count.verdicts))
    if count.games < len(files):
        say(f"\n{_summary(count, options)}")
    if count.failures:
        return BAD_INPUT
    return 0 if all(one.as_expected and not one.flips for one in count.verdicts) else UNEXPECTED_VERDICT


def _summary(count: _Count, options: Options) -> str:
    total, surprises = len(count.verdicts), sum(not verdict.as_expected for verdict in count.verdicts)
    told = [f"{counted(total, 'claim')}: {total - surprises} as expected, {surprises} not."]
    if options.rules:
        changes = (
            counted(count.changed, "verdict changes", "verdicts change")
            if count.changed
            else "no verdict changes"
        )
        told.append(f"Under {options.rules.file.path.name}, {changes}.")
    if any(verdict.good_play for verdict in count.verdicts):
        flips = sum(verdict.flips for verdict in count.verdicts)
        turned = f"the closest case of {counted(flips, 'claim')}" if flips else "no claim's closest case"
        told.append(f"Good play turns {turned}.")
        if alone := sum(bool(verdict.needs_plain) for verdict in count.verdicts):
            told[-1] = f"Good play by both sides turns {turned}, and by one side alone that of {alone:,}."
    if count.other_games:
        told.append(f"Left out: {counted(len(count.other_games), 'scenario')} of another game.")
    if count.failures:
        told.append(f"{counted(count.failures, 'file')} could not be checked.")
    return " ".join(told)


def _check(
    file: Path, options: Options, runner: Runner, count: _Count, later_files: int, good_play: bool | None
) -> None:
    if is_game((source := read_source(file)).tree):
        told, warnings = check_game(file)
        warn(warnings, str(file))
        say(f"== {file} ==\n{told}")
        count.games += 1
        return
    scenario = prepare_with_progress(source, options)
    if not any(part.claims for part in scenario.question.parts):
        warn([] if options.rules else ["It has no claims to check."], str(file))
        return
    names = [*map(name_key, options.rules.file.rules)] if options.rules else []
    rules = (rule for part in scenario.question.parts for rule in part.points.house_rules)
    watched = {rule.key for rule in rules if not rule.holder and name_key(rule.section or rule.name) in names}
    answered = answer_with_progress(scenario, runner, Depth.NO_STUDIES, later_files, watched, good_play)
    count.verdicts += answered.verdicts
    count.unused |= {rule: how for rule, how in answered.unused_rules.items() if rule.key in watched}
    count.active |= watched - {rule.key for rule in answered.unused_rules}
    say(f"== {file} ==")
    for one in answered.parts:
        if one.verdicts and (words := plain_play_words(one.answers.part)):
            say(f"Part '{one.answers.part.name}': {words}" if answered.question.has_parts else words)
    if not options.rules:
        for verdict in answered.verdicts:
            say_verdict(verdict)
        return
    with showing_progress(
        f"{scenario.question.title}, without the rules", Agenda(), runner.clock
    ) as runner.progress:
        before = answer(
            prepare(source, replace(options, rules=None)), runner, Depth.NO_STUDIES, False
        ).verdicts
    for old, new in zip(before, answered.verdicts, strict=True):
        if old.verdict != new.verdict:
            say(f"{new.verdict} (was: {old.verdict}): {new.says}\n  {new.summary}")
            count.changed += 1
        else:
            say(f"{new.verdict}, as before: {new.says}")
        if new.good_play:
            say(f"  {new.good_play}")
