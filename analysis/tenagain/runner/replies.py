"""One side's search for its best answer to a fixed opponent.

It climbs by changing plain options, one or two at a time. It then grows conditions, and climbs again.
"""

import random
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations, zip_longest
from typing import NamedTuple

from tenagain.engine.fight.menu import PLAIN, Habit, Mix, Profile
from tenagain.results.pairs import NoisyValue
from tenagain.runner.arena import FRESH, Arena, pure
from tenagain.runner.growing import Moments, simplified
from tenagain.runner.racing import reach

HEATS = ((256, 96), (1024, 24), (4096, 6), (16_384, 6))
"""Each heat plays so many trials, and lets at most so many candidates go on."""
ROUGH_HEATS, GLANCE, CONFIRMING = HEATS[:3], 2048, (8192, 32_768)
GROWING_HEATS = ((128, 192), (256, 96), (512, 48), (1024, 24), (2048, 12), (4096, 6))
"""New conditions are many, and most of them lose plainly. So they are halved at each heat."""
MOST_CANDIDATES, MOST_STEPS, PAIRED, MOST_LINES_EACH = 400, 12, 4, 4
PLAIN_TO_SEE, SURE, LIKELY = 3.5, 2.5, 1.5
"""These margins are in standard errors."""
WORTH_A_CHANGE, WORTH_A_LINE = 0.001, 0.004
"""A plain option must gain the first of these, and a condition the second."""


class Change(NamedTuple):
    slot: int
    habit: Habit


def changed(profile: Profile, *changes: Change) -> Profile:
    habits = [*profile]
    for slot, habit in changes:
        habits[slot] = habit
    return tuple(habits)


def _promise(gain: NoisyValue) -> float:
    """By its size alone, a small gain under a rare condition would lose its place to the lucky."""
    return gain.value / (gain.error + gain.one_trial)


class Reply:
    def __init__(
        self, arena: Arena, side: int, against: Mix, forbidden: Collection[tuple[int, int]] = ()
    ) -> None:
        """`forbidden` has slots, each with an option that it may not take."""
        self.arena, self.side, self.against, self.slots = arena, side, against, arena.menu.slots
        numbers = [number for number, slot in enumerate(self.slots) if slot.side == side]
        self.options = {
            number: [n for n in range(len(self.slots[number].options)) if (number, n) not in forbidden]
            for number in sorted(numbers, key=lambda number: self.slots[number].combatant)  # not file order
        }

    def gains(
        self, profile: Profile, rivals: Sequence[Profile], trials: int, first: int = 0
    ) -> list[NoisyValue]:
        ours = [*map(pure, (profile, *rivals))]
        present, *scores = self.arena.scores(self.side, ours, [self.against] * len(ours), trials, first)
        return [score - present for score in scores]

    def _race(
        self, profile: Profile, rivals: Iterable[Profile], heats: Sequence[tuple[int, int]], margin: float
    ) -> dict[Profile, NoisyValue]:
        """Returns those that may gain the margin, the best first. Variants of one change get few places."""
        running, found = [one for one in dict.fromkeys(rivals) if one != profile], {}
        for trials, places in heats:
            found = dict(zip(running, self.gains(profile, running, trials) if running else (), strict=True))
            hopeful = [one for one in running if not found[one].is_nil and reach(found[one], LIKELY) > margin]
            kinds, running = Counter[object](), []
            for one in sorted(hopeful, key=lambda one: -_promise(found[one])):
                kinds[kind := tuple(frozenset(habit.options) for habit in one)] += 1
                if kinds[kind] <= max(2, places // 4) and len(running) < places:
                    running.append(one)
            if (
                trials > 256
                and running
                and reach(found[running[0]], -2 * SURE) > margin
                and len(running) <= 6
            ):
                break
        return {one: found[one] for one in sorted(running, key=lambda one: -found[one].value)}

    def surely_gains(self, profile: Profile, rival: Profile, margin: float) -> bool:
        """This is judged on trials that did not help to pick the rival."""
        if reach(self.gains(profile, [rival], GLANCE, FRESH)[0], -PLAIN_TO_SEE) > margin:
            return True
        for trials in CONFIRMING:
            (gain,) = self.gains(profile, [rival], trials, FRESH)
            if reach(gain, -SURE) > 0 and gain.value > margin:
                return True
            if gain.is_nil or reach(gain, 1) < margin:
                break
        return False

    def _plain_changes(self, profile: Profile) -> Iterator[Change]:
        for slot, options in self.options.items():
            for option in options:
                yield Change(slot, Habit(option))
                if (lines := profile[slot].lines) and self.slots[slot].options[option].word is not None:
                    yield Change(slot, Habit(option, lines).tidied())

    def unused(self, profile: Profile) -> set[int]:
        """Returns the slots in which no option changes any of the first trials."""
        changes = [*self._plain_changes(profile)]
        gains = self.gains(profile, [changed(profile, one) for one in changes], HEATS[0][0])
        return {*self.options} - {
            one.slot for one, gain in zip(changes, gains, strict=True) if not gain.is_nil
        }

    def _better(self, profile: Profile, heats: Sequence[tuple[int, int]]) -> Profile | None:
        singles = {
            changed(profile, one): one
            for one in self._plain_changes(profile)
            if profile[one.slot] != one.habit
        }
        found = self._race(profile, singles, heats, WORTH_A_CHANGE)
        if useful := [singles[one] for one, gain in found.items() if reach(gain, -LIKELY) > 0]:
            rivals = [changed(profile, *useful[:count][::-1]) for count in range(1, len(useful) + 1)]
        else:
            first_look = zip(singles.values(), self.gains(profile, [*singles], heats[0][0]), strict=True)
            live = sorted(
                (pair for pair in first_look if not pair[1].is_nil), key=lambda pair: -pair[1].value
            )
            couples = combinations((one for one, _ in live[:PAIRED]), 2)
            rivals = [changed(profile, *two) for two in couples if two[0].slot != two[1].slot]
        for rival, gain in self._race(profile, rivals, heats, WORTH_A_CHANGE).items():
            return rival if useful or reach(gain, -SURE) > 0 else None
        return None

    def climbed(self, profile: Profile, heats: Sequence[tuple[int, int]] = HEATS) -> Profile:
        """Returns the profile with the best plain options that small changes lead to."""
        seen = {profile}
        while len(seen) <= MOST_STEPS and (better := self._better(profile, heats)) and better not in seen:
            seen.add(profile := better)
        return profile

    def from_afar(self, profile: Profile, starts: int) -> Profile:
        """A climb can end on a low hill, so quick ones from random starts may take its place."""
        chance, peaks = random.Random(self.side), []
        for _ in range(starts):
            start = [Change(slot, Habit(chance.choice(options))) for slot, options in self.options.items()]
            peaks.append(self.climbed(changed(profile, *start), HEATS[:2]))
        for peak in self._race(profile, peaks, HEATS, WORTH_A_LINE):
            if self.surely_gains(profile, peak, WORTH_A_LINE):
                return self.climbed(peak)
        return profile

    def _moments(self, profile: Profile, slots: Iterable[int]) -> dict[int, tuple[Habit, Moments]]:
        """A shorthand takes no line, so such a slot grows from its plain option."""
        habits = {
            slot: PLAIN if self.slots[slot].options[profile[slot].option].word is None else profile[slot]
            for slot in slots
            if self.slots[slot].cues
        }
        profiles = {slot: changed(profile, Change(slot, habit)) for slot, habit in habits.items()}
        surveys = self.arena.surveys(self.side, profiles, self.against)
        return {slot: (habit, Moments(self.slots[slot], surveys[slot])) for slot, habit in habits.items()}

    def _timed(self, slot: int) -> list[int]:
        return [n for n in self.options[slot] if self.slots[slot].options[n].word is not None]

    def _candidates(self, profile: Profile, step: int) -> list[Change]:
        """Each option gets its turn. If there are too many, each step takes others."""
        unused, lines = self.unused(profile), Counter[str]()
        for slot in self.options:
            lines[self.slots[slot].combatant] += len(profile[slot].lines)
        in_use = [line.condition for slot in self.options for line in profile[slot].lines]
        small, growths, chance = [*self._plain_changes(profile)], [], random.Random(step)
        for slot, (habit, moments) in self._moments(
            profile, (n for n in self.options if n not in unused)
        ).items():
            small += (Change(slot, one) for one in moments.shifted(habit))
            for option in self._timed(slot) if lines[self.slots[slot].combatant] < MOST_LINES_EACH else ():
                growths.append([Change(slot, one) for one in moments.grown(habit, option, in_use, chance)])
        most = int(MOST_CANDIDATES * max(1, self.arena.effort))
        return small + [one for row in zip_longest(*growths) for one in row if one][:most]

    def grown(self, profile: Profile, steps: int) -> Profile:
        for step in range(steps):
            candidates = {changed(profile, one): one for one in self._candidates(profile, step)}
            touched = set[int]()
            for change in map(
                candidates.__getitem__, self._race(profile, candidates, GROWING_HEATS, WORTH_A_LINE)
            ):
                is_longer = len(change.habit.lines) > len(profile[change.slot].lines)
                rival, margin = changed(profile, change), WORTH_A_LINE if is_longer else WORTH_A_LINE / 2
                if change.slot not in touched and self.surely_gains(profile, rival, margin):
                    profile = rival
                    touched.add(change.slot)
            if not touched:
                break
            profile = self.climbed(profile, ROUGH_HEATS)
        return profile

    def sidestepped(self, profile: Profile) -> Profile:
        """A condition may pay only beside a plain option that by itself neither gains nor loses."""
        others = (changed(profile, one) for one in self._plain_changes(profile))
        for aside in [*self._race(profile, others, ROUGH_HEATS, -WORTH_A_LINE)][:1]:
            if (found := self.grown(aside, 1)) != aside and self.surely_gains(profile, found, WORTH_A_LINE):
                return found
        return profile

    def pruned(self, profile: Profile) -> Profile:
        """Returns the profile without lines that are no longer used, or options that change no trial."""
        for slot in self.options:
            while simpler := next((one for one in self._simpler(profile, slot)), None):
                profile = simpler
        return profile

    def _simpler(self, profile: Profile, slot: int) -> Iterator[Profile]:
        for habit in simplified(profile[slot]):
            if not self.surely_gains(
                simpler := changed(profile, Change(slot, habit)), profile, WORTH_A_LINE / 2
            ):
                yield simpler
        plain = changed(profile, Change(slot, PLAIN))
        if plain != profile and self.gains(profile, [plain], HEATS[2][0])[0].is_nil:
            yield plain

    def right_moment(self, profile: Profile, slot: int, option: int) -> Habit | None:
        """Returns a habit in which the option surely gains under some condition, if there is one."""
        if option not in self._timed(slot):
            return None
        for habit, moments in self._moments(profile, [slot]).values():
            rivals = [
                changed(profile, Change(slot, one))
                for one in moments.grown(habit, option, (), random.Random(0))
            ]
            for rival in [*self._race(profile, rivals, ROUGH_HEATS, WORTH_A_CHANGE)][:2]:
                if self.surely_gains(profile, rival, WORTH_A_CHANGE):
                    return rival[slot]
        return None
