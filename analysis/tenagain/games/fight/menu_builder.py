"""Drawing up the menu that good play chooses from, in one fight."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache
from itertools import permutations
from typing import Any, get_args

from tenagain.common.names import name_key, spelling
from tenagain.common.prose import spaced
from tenagain.engine.fight import loop
from tenagain.engine.fight.menu import Home, Menu, Option, Patch, SpeltOut, TacticSlot
from tenagain.engine.fight.targets import ANY_TARGET, Targeting
from tenagain.engine.house.records import NONE, Wish
from tenagain.engine.records import fields_of, pack, word_at
from tenagain.files.tree import from_python
from tenagain.games.fight.cues import CueLister
from tenagain.games.fight.options import About
from tenagain.games.fight.roster import RosterEntry
from tenagain.games.fight.tactics import Tactics
from tenagain.games.fight.tactics_builder import TacticsBuilder
from tenagain.games.formulas.translation import TRUTHS
from tenagain.games.house.names import Answer
from tenagain.games.house.script_forms import ACTIONS, CHOICES
from tenagain.games.house.sources import Declared
from tenagain.games.rulings import word_of

TIE_BREAK = 0.004
"""What the fall of a whole side adds to the score. It guides a search through fights that are always lost."""
MOST_NAMED, MOST_PAIRED = 8, 4
SEARCHED = "The tactics are the best that a search found, and no figure allows for that search's own error."
NO_STAND_OFF = (
    "Nobody may stand its ground here, as both sides could then wait for ever. "
    "To let one side wait, give the other the tactic 'advance: true'."
)
SEEN_IN_TURN = (
    "Stances and Willpower for defence are declared in file order, "
    "so under perfect play the second side knows what the first has declared."
)
_TRUTHS = TRUTHS | {"1": True, "0": False}


@cache
def _read(form: type[Tactics], key: str, value: Any) -> Tactics:
    return form.model_validate(from_python({key: value}))


class MenuBuilder:
    """The game's own tactics are listed at once. The rest waits until the house rules are written."""

    def __init__(self, tactics: TacticsBuilder) -> None:
        self.tactics, self.block, self.house = tactics, tactics.block, tactics.formulas.house
        self.sides = [*self.block.sides]
        self.choosing = tuple(number for number, side in enumerate(self.sides) if self.block.style_of(side))
        self.teams = [team for team in tactics.teams.values() if team[0].side in self.choosing]
        self.could_stand_off = len(self.choosing) == 2 and not any(
            "advance" in entry.sheet.tactics.model_fields_set
            or self.block.starts_in_reach(tactics.battle, fighters[0])
            for entry, fighters in self.teams
        )
        self._slots = [[*self._of_the_game(*team)] for team in self.teams]
        self.house.is_searched = True

    def menu(self) -> Menu:
        lone = {
            name: one["first"]
            for name, one in self.tactics.formulas.people.items()
            if one["stop"] == one["first"] + 1
        }
        roster, slots = self.block.roster(), list[TacticSlot]()
        lister = CueLister(self.house, type(roster[0].sheet.tactics).cues, roster, lone)
        for (entry, _), of_the_game in zip(self.teams, self._slots, strict=True):
            may_name_enemies = bool(entry.side) or len(self.tactics.day) == 1
            for slot, about in (*of_the_game, *self._of_the_designer(entry)):
                is_timed = sum(one.word is not None for one in slot.options) > 1
                cues = (
                    lister.cues(entry, self._target_words(entry, about), may_name_enemies) if is_timed else ()
                )
                slots.append(slot._replace(cues=cues))
        choices = {key for own in self.house.known.choices for key in own} if self.house.known else set()
        last_round = max(self.tactics.battle["rules"]["house"]["last_round"], self.block.max_rounds)
        return Menu(
            (self.sides[0], self.sides[1]), self.choosing, tuple(slots), tuple(self._score()),
            (Home(self._word_at("rules", "house"), last_round),),
            tuple(one for entry, _ in self.teams for one in _spelt_out(entry, choices)),
            self.block.is_perfect,
        )  # fmt: skip

    def warnings(self, menu: Menu) -> Iterator[str]:
        for side in (side for side in self.choosing if not any(slot.side == side for slot in menu.slots)):
            style = self.block.style_of(self.sides[side]).word
            why = "no tactic is left for it to choose"
            yield f"'play: {style}' changes nothing for {self.sides[side]}: {why}."

    def remarks(self, menu: Menu) -> Iterator[str]:
        if not menu.is_perfect:
            yield SEARCHED
        elif len({slot.side for slot in menu.slots if slot.tactic in ("stance", "willpower")}) == 2:
            yield SEEN_IN_TURN
        if self.could_stand_off:
            yield NO_STAND_OFF

    def _word_at(self, *path: str | int) -> int:
        return word_at(self.tactics.scene, *path)

    def _score(self) -> Iterator[tuple[int, float]]:
        yield from ((loop.WIN, 1.0), (loop.DRAW, 0.5))
        roster = self.block.roster()
        for entry in roster:
            heads = sum(one.sheet.count for one in roster if one.side == entry.side)
            yield entry.column, (TIE_BREAK if entry.side else -TIE_BREAK) / heads

    def _enemies(self, entry: RosterEntry) -> list[list[RosterEntry]]:
        """Returns those of each fight in which the combatant keeps its tactics."""
        fights = [self.block] if entry.side else self.tactics.day
        return [[one for one in block.roster() if one.side != entry.side] for block in fights]

    def _target_words(self, entry: RosterEntry, about: About | None) -> str:
        """Among enemies of several kinds, the first who stands would hang on the order of the file."""
        if about is not About.NOBODY:
            return about.value if about else ""
        if any(len(enemies) > 1 for enemies in self._enemies(entry)):
            return ""
        return (
            "the first enemy" if any(one.sheet.count > 1 for (one,) in self._enemies(entry)) else "the enemy"
        )

    def _of_the_game(self, entry: RosterEntry, fighters: list[Any]) -> Iterator[tuple[TacticSlot, About]]:
        own: Tactics = entry.sheet.tactics
        for key, listed in own.menu.items():
            if key in own.model_fields_set or (key == "advance" and self.could_stand_off):
                continue
            number = own.numbered.read(key)
            places = tuple(
                self._word_at("fighters", one["slot"]["index"], "tactics", number) for one in fighters
            )
            (plain, plain_advice), *others = {**listed.advice, **self._shorthands(entry, key)}.items()
            options = [Option(plain, plain_advice, (), int(getattr(own, key)))]
            for value, advice in others:
                if (word := self._word(entry, key, value)) is not None:
                    patch = tuple((place, word) for place in places)
                    options.append(Option(value, advice, patch, word if value in listed.advice else None))
            if options[1:]:
                left_open = tuple((place, ANY_TARGET) for place in places) if key == "target" else ()
                slot = TacticSlot(entry.side, entry.name, entry.at, key, tuple(options), places)
                yield slot._replace(left_open=left_open, is_always_told=listed.is_always_told), listed.about
        armed = [
            Option(
                name, f"fight with {title}", () if other is fighters[0] else self._difference(fighters, other)
            )
            for name, title, other in self.block.rearmed(entry, fighters[0], self.house)
        ]
        if armed[1:]:
            yield (
                TacticSlot(entry.side, entry.name, entry.at, "weapon", tuple(armed), is_always_told=True),
                About.NOBODY,
            )

    def _shorthands(self, entry: RosterEntry, key: str) -> Mapping[Any, str]:
        """Enemies of several kinds can be picked by name. `first` is no option, as it hangs on the file."""
        listed = entry.sheet.tactics.menu[key].shorthands
        kinds = [sorted(one.name for one in enemies) for enemies in self._enemies(entry)]
        if key != "target" or all(len(names) == 1 for names in kinds):
            return dict(listed)
        named = {
            ", ".join([*order, "weakest"]): _target_advice(order, Targeting.WEAKEST)
            for names in kinds
            for order in _orders_of(names)
        }
        return {**listed, **named}

    def _word(self, entry: RosterEntry, key: str, value: Any) -> int | None:
        """Returns what the tactic is set to, or None if the combatant has no use for the option."""
        form: Any = type(entry.sheet.tactics)
        read = _read(form, key, value)
        tried = self.tactics.trying(entry, key, getattr(read, key))
        lacks = (
            lacking
            for lacking, _ in self.block.impossible_tactics(tried, self.tactics.teams[entry.name][1][0])
        )
        if any(lacking not in entry.sheet.tactics.formulas for lacking in lacks):
            return None
        if not self.block.is_worth_trying(entry, tried.sheet.tactics, key):
            return None
        return self.tactics.by_name(read) if read.named else int(getattr(read, key))

    def _difference(self, fighters: list[Any], other: Any) -> Patch:
        """What makes each of these alike fighters into the `other`, but for its slot and its tactics."""
        kind = get_args(fields_of(self.tactics.scene)["fighters"][0])[0]
        kept = {key: fighters[0][key] for key in ("slot", "tactics")}
        before, after = (dict(pack(kind, one).T.tolist()) for one in (fighters[0], {**other, **kept}))
        standing = word_at(kind, "fresh", "standing"), word_at(kind, "fresh", "away")
        changed = [
            place
            for place in sorted({*before, *after})
            if before.get(place) != after.get(place) and place not in standing
        ]
        starts = (self._word_at("fighters", one["slot"]["index"]) for one in fighters)
        return tuple((start + place, after.get(place, 0)) for start in starts for place in changed)

    def _of_the_designer(self, entry: RosterEntry) -> Iterator[tuple[TacticSlot, About | None]]:
        """Yields a slot for each action and each choice of the combatant that the file leaves open."""
        if not (known := self.house.known):
            return
        rows = {number: row for number, row in enumerate(known.columns.fighters) if row.title == entry.name}
        number = self.tactics.teams[entry.name][1][0]["row"]
        actions = [one for row, one in known.actions if row is rows[number]]
        if known.rulebook.is_a_file and actions and rows[number].answer_to(actions[-1]) is None:
            actions.pop()  # to pass over the last is to wait, which a game must offer as an action
        tactics = entry.sheet.tactics
        taken = [*tactics.own, *type(tactics).model_fields]
        for one in {one.key: one for one in (*actions, *known.choices[number].values())}.values():
            if (column := known.wishes.get((one.section, one.key))) is None or spelling(
                one.name, taken
            ) in taken:
                continue
            places = tuple(self._word_at("rules", "house", "facts", column + row) for row in rows)
            options = tuple(_wishes(one, rows[number].answer_to(one), places))
            slot = TacticSlot(
                entry.side, entry.name, entry.at, one.name, options, places, is_the_designers=True
            )
            if one.section != ACTIONS:
                yield slot, About.NOBODY if one.key in known.choices_about_nobody else About.TARGET
                continue
            held = [
                n
                for n, (row, own) in enumerate(known.actions)
                if row.title == entry.name and own.key == one.key
            ]
            aimed = [n for n in held if self.tactics.battle["rules"]["house"]["actions"][n]["group"] != NONE]
            yield slot._replace(
                for_a_target=self._switched_on(aimed, "when", "reads_target"),
                left_open=(*((place, Wish.YES) for place in places), *self._switched_on(held, "is_optional")),
            ), About.TARGET if aimed else None  # fmt: skip

    def _switched_on(self, actions: list[int], *path: str) -> Patch:
        return tuple((self._word_at("rules", "house", "actions", number, *path), 1) for number in actions)


def _wish_advice(section: str, name: str, test: str = "") -> dict[bool | None, str]:
    """None stands for going by the `test` that is written."""
    name = f"“{spaced(name)}”"
    if section == ACTIONS:
        take = f"take the action {name}"
        return {True: f"{take} if you can", False: f"do not {take}", None: f"{take} only if “{test}”"}
    return {
        True: f"say yes to {name}",
        False: f"say no to {name}",
        None: f"say yes to {name} only if “{test}”",
    }


def _wishes(one: Declared, answer: Answer | None, places: tuple[int, ...]) -> Iterator[Option]:
    text = answer.formula.text if answer else "true"
    advice = _wish_advice(one.section, one.name, text)
    if (plain := _TRUTHS.get(text.lower())) is None:
        yield Option(text, advice[None], (), Wish.AS_WRITTEN)
    for value, wish in sorted(((False, Wish.NO), (True, Wish.YES)), key=lambda pair: pair[0] is not plain):
        yield Option(
            value, advice[value], () if value is plain else tuple((place, wish) for place in places), wish
        )


def _orders_of(names: list[str]) -> Iterator[tuple[str, ...]]:
    """Yields each name alone, and each pair of a few, but no name that would read as something else."""
    ways = [way.word for way in Targeting]
    usable = [name for name in names if "," not in name and spelling(name, ways) not in ways]
    yield from zip(usable[:MOST_NAMED] if len(names) > 1 else ())
    yield from permutations(usable if 2 < len(names) <= MOST_PAIRED else (), 2)


def _target_advice(names: tuple[str, ...], then: Targeting) -> str:
    rest = "anyone" if then == Targeting.RANDOM else f"the {then.word} enemy"
    return f"attack {spaced(names[0])} first, " + ", ".join(
        f"then {one}" for one in (*map(spaced, names[1:]), rest)
    )


def _spelt_out(entry: RosterEntry, choices: Collection[str]) -> Iterator[SpeltOut]:
    own: Tactics = entry.sheet.tactics
    for key in (key for key in type(own).model_fields if key in own.model_fields_set):
        value = own.formulas[key].text if key in own.formulas else getattr(own, key)
        text = (
            ", ".join(value)
            if isinstance(value, tuple)
            else value
            if isinstance(value, str)
            else word_of(value)
        )
        listed = {**own.menu[key].advice, **own.menu[key].shorthands} if key in own.menu else {}
        advice = next((words for one, words in listed.items() if str(one).lower() == text), None)
        if listed and str(next(iter(listed))).lower() == text and not own.menu[key].is_always_told:
            advice = ""
        if key == "target" and own.named:
            text, advice = ", ".join([*own.named, text]), _target_advice(own.named, own.target)
        yield SpeltOut(entry.at, key, text, advice)
    for key, (test, _) in own.own.items():
        truth, section = _TRUTHS.get(test.text.lower()), CHOICES if name_key(key) in choices else ACTIONS
        yield SpeltOut(entry.at, key, test.text, _wish_advice(section, key, test.text)[truth])
