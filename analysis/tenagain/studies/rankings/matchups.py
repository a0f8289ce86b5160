"""The `matchups` study: every catalog entry against every other."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any

import pandas as pd

from tenagain.common.errors import InputError
from tenagain.common.names import name_key, unknown
from tenagain.common.prose import counted, listing, side_words, spaced
from tenagain.engine.setup import Setup
from tenagain.files.entry import is_entry
from tenagain.files.forms import keys_of
from tenagain.files.tree import Map
from tenagain.files.values import Amount, Number, Text
from tenagain.games.fight.block import Style
from tenagain.plots.chart import choose_chart, cross_tables
from tenagain.results.answers import SweepResults
from tenagain.results.estimate import Estimate
from tenagain.results.tactics import tactics_table
from tenagain.results.text_tables import MOST_ROWS, frame_table
from tenagain.results.wording import number, sentence_case, some_of
from tenagain.runner import Runner
from tenagain.scenario.key_paths import Change, Path, kind_at
from tenagain.studies.findings import grid_of, labelled, left_uncounted
from tenagain.studies.rankings.audit import Audit
from tenagain.studies.rankings.ranking import Ranking
from tenagain.studies.study import MOST_TOLD, Asked, Goal, MetricPlan, MetricStudy, Plan, StudyResult
from tenagain.studies.under_good_play import is_a_fight, with_play
from tenagain.studies.variants import play_each, refuse_too_many, variant

Pairing = tuple[str, str]
COLUMNS = ["rank", "entry", "metric", "score", "low", "high", "audit"]


@dataclass(frozen=True)
class Corner:
    """A place in the experiment that each entry takes in turn."""

    name: str
    path: Path
    section: str
    entries: list[str]
    kept: Map
    """Fields that no entry has, such as a combatant's count."""
    replaced: list[str]

    def change(self, entry: str) -> Change:
        fields = self.kept.overlaid()
        fields.put("from", entry, self.kept.place)
        return Change(self.path, fields, self.kept.place)

    def holds(self, path: Path) -> bool:
        return path[: len(self.path)] == self.path


def _read_corner(asked: Asked, changes: list[Change], key: str, name: str, section: str) -> Corner:
    """With a `section`, it goes on to the field of that kind, such as a character's weapon."""
    template = asked.part.template
    path, kind = template.resolve(name, asked.place(key))
    if not is_entry(kind):
        raise asked.refusal(f"'{name}' does not take a catalog entry.", key)
    if section and name_key(section) != kind.section:
        inside = {
            one.section: step for step, one in reversed(keys_of(kind).items()) if hasattr(one, "section")
        }
        if name_key(section) not in inside:
            raise asked.refusal(unknown(f"section for {name}:", section, [kind.section, *inside]), "section")
        step = inside[name_key(section)]
        name, path = f"{name}.{step}", (*path, step)
        kind = kind_at(template.experiment, path)
    fields, of_an_entry = template.fields_at(path, changes), keys_of(template.catalog.forms[kind.section])
    written: Any = template.applied(changes)[0]
    for step in path:
        written = written.spelt_as((step,)).get(step) if isinstance(written, Map) else None
    written = written.spelt_as(of_an_entry) if isinstance(written, Map) else ()
    replaced = [key for key in written if key in of_an_entry]
    entries = template.catalog.names(kind.section)
    return Corner(name, path, kind.section, entries, fields.without(*of_an_entry), replaced)


class MatchupsStudy(MetricStudy):
    facts = ("entry", "score")

    section: Text = ""
    of: Text = ""
    against: Text = ""
    entries: Any = None
    goal: Goal | None = None
    far: Number = Amount(1.5)
    play: Style = Style.PLAIN

    def plan(self, asked: Asked) -> Plan:
        part, points = asked.part, asked.points()
        if len(points) > 1:
            cause = f"matchups need one sweep point, and {len(points):,} are selected. Pick one with 'where'."
            raise asked.refusal(cause, "where")
        if self.far.value <= 1:
            raise asked.refusal(
                "'far' is how many times a typical peer's score is too much: more than 1.", "far"
            )
        metric, changes = asked.metric(points), part.sweep.changes(points[0])
        ours, theirs = self._corners(asked, changes)
        changes = [one for one in changes if not (ours.holds(one.path) or theirs.holds(one.path))]
        if "play" in asked.written:
            if not is_a_fight(part):
                raise asked.refusal(f"'play' needs a fight or a day, not '{part.template.kind}'.", "play")
            changes = with_play(part, changes, self.play.word, asked.place("play"))
        refuse_too_many(asked, len(ours.entries) * len(theirs.entries))
        pairings = {
            (one, other): sorted([*changes, ours.change(one), theirs.change(other)], key=attrgetter("order"))
            for one in ours.entries
            for other in theirs.entries
        }
        cells = {pair: variant(part, made, metric.name) for pair, made in pairings.items()}
        played = {pair: cell for pair, cell in cells.items() if isinstance(cell, Setup)}
        rows = [one for one in ours.entries if any((one, other) in played for other in theirs.entries)]
        field = [other for other in theirs.entries if all((one, other) in played for one in rows)]
        refusals = {pair: cell for pair, cell in cells.items() if isinstance(cell, str)}
        if len(rows) < 2 or not field:
            why = f" For one, {_first_refusal(refusals)}" if refusals else ""
            raise asked.refusal(f"matchups need at least two entries that can meet the same opponent.{why}")
        notes = [*_notes(ours, theirs, played[rows[0], field[0]], refusals, rows)]
        notes += left_uncounted("scores", ((a, played[a, b]) for a in rows for b in field), ours.path)
        own_names = part.template.catalog.own_names(ours.section)
        own = {one: [pairings[one, other] for other in field] for one in rows if one in own_names}
        title = self.title or f"Matchups of {ours.section} by {metric.words}"
        goal = asked.goal(self.goal, metric, [ours.path])
        return _Plan(title, metric, [], ours, theirs, played, field, own, goal, self.far.value, notes)

    def _corners(self, asked: Asked, changes: list[Change]) -> tuple[Corner, Corner]:
        template = asked.part.template
        rivals = template.form(changes).rivals()
        if not (self.of and self.against) and len(rivals) != 2:
            raise asked.refusal(
                "this study needs 'of' and 'against': two paths that each take a catalog entry, such as "
                "two combatants or their weapons."
            )
        names = self.of or rivals[0], self.against or rivals[1]
        ours, theirs = (
            _read_corner(asked, changes, key, name, self.section)
            for key, name in zip(("of", "against"), names, strict=True)
        )
        if theirs.holds(ours.path) or ours.holds(theirs.path):
            raise asked.refusal("'of' and 'against' must be two separate places.", "against")
        if self.entries is None:
            return ours, theirs
        known, chosen = {name_key(name): name for name in ours.entries}, dict[str, None]()
        for written, place in asked.names("entries"):
            name = template.catalog.proper_name(ours.section, written)
            if name_key(name) not in known:
                raise InputError(unknown("entry", name, ours.entries), place)
            chosen[known[name_key(name)]] = None
        same = ours.section == theirs.section
        return replace(ours, entries=[*chosen]), replace(theirs, entries=[*chosen]) if same else theirs


def _first_refusal(refusals: dict[Pairing, str]) -> str:
    (one, other), cause = next(iter(refusals.items()))
    return f"{one} against {other}: {cause}."


def _notes(
    ours: Corner, theirs: Corner, first: Setup, refusals: dict[Pairing, str], ranked: list[str]
) -> Iterator[str]:
    for corner in (ours, theirs):
        if corner.replaced:
            yield f"Each entry replaces the whole of {corner.name}, with its {listing(corner.replaced)}."
    if menu := first.menu:
        who = "both sides play" if menu.choosing[1:] else f"{side_words(menu.sides[menu.choosing[0]])} plays"
        yield f"In each pairing, {who} the best tactics that a search finds."
    if refusals:
        pairings = counted(len(refusals), "pairing")
        yield f"The rules do not allow {pairings}, such as {_first_refusal(refusals)}"
    if unranked := [one for one in ours.entries if one not in ranked]:
        yield f"Not ranked: {some_of(unranked, 4)}."


@dataclass(frozen=True)
class _Plan(MetricPlan):
    ours: Corner
    theirs: Corner
    played: dict[Pairing, Setup]
    field: list[str]
    """Every ranked entry can meet these opponents."""
    own: dict[str, list[list[Change]]]
    """Each of the user's entries has its pairings against the field."""
    goal: Goal
    far: float
    notes: list[str]

    def run(self, answers: SweepResults, runner: Runner) -> StudyResult:
        cells = play_each(self.played, answers.part.settings, runner)
        ranked = dict.fromkeys(one for one, _ in cells)
        results = {one: [cells[one, other] for other in self.field] for one in ranked}
        ranking = Ranking(results, self.metric, self.goal)
        audit = Audit(ranking, [*self.own], self.far)
        audit.hold_to_the_cap(answers.part, self.ours.path, self.own, runner)
        return self._result(cells, ranking, audit)

    def _facts(self, table: pd.DataFrame) -> dict[str, str]:
        """An `answer` takes its placeholders from the entry that ranks first."""
        first = table.iloc[0]
        scores = {key: number(first[key], self.metric.percent) for key in ("score", "low", "high")}
        return {key: str(first[key]) for key in COLUMNS} | scores

    def _result(self, cells: dict[Pairing, Estimate], ranking: Ranking, audit: Audit) -> StudyResult:
        name, order, audits = self.metric.name, ranking.order, audit.verdicts
        rows = [(ranking.ranks[one], one, name, *ranking.summary(one), audits.get(one, "")) for one in order]
        table = pd.DataFrame(rows, columns=COLUMNS)
        headings = {"score": "average {metric}", "audit": "against its peers"}
        shown = frame_table("Ranking", table, {name: self.metric}, ("score",), 3, headings)
        header = [self.ours.name, self.theirs.name]
        tactics = tactics_table("The tactics found", header, cells.items(), MOST_ROWS)

        met = dict.fromkeys(other for _, other in cells)
        opponents = [*(one for one in order if one in met), *(one for one in met if one not in order)]
        entries = labelled(self.ours.name, order)
        estimates = [cells.get((one, other)) for one in order for other in opponents]
        grid = grid_of(labelled(self.theirs.name, opponents, entries), estimates, self.metric)
        heatmap, matrix = choose_chart(grid, "heatmap", 1, 0), grid.numbers[:, 0].reshape(len(order), -1)

        words = f"{self.metric.words}, averaged over {counted(len(self.field), 'opponent')}"
        scores = ranking.grid(entries, order, words, grid.sampled)
        return StudyResult(
            self.title,
            " ".join([_sentence(ranking, words), *audit.sentences(), *self.notes]),
            table,
            charts=[heatmap, choose_chart(scores, "bars", 0, title=sentence_case(words))],
            shown=[shown, *cross_tables(heatmap), *([tactics] if tactics.rows else [])],
            matrix=pd.DataFrame(matrix, pd.Index(order, name="entry"), opponents),
            facts=self._facts(table),
        )


def _sentence(ranking: Ranking, words: str) -> str:
    first, last = [f"“{spaced(name)}”" for name in ranking.firsts], ranking.order[-1]
    top = ranking.score_words(ranking.order[0])
    story = f"{first[0]} ranks first, with {top}"
    if len(first) > 1:
        story = f"{some_of(first, MOST_TOLD)} share first place, near {top}"
    if len(first) < len(ranking.order):
        story += f", and “{spaced(last)}” last, with {ranking.score_words(last)}"
    return f"By {ranking.goal.word} {words}, {story}."
