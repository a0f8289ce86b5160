"""Finding a rule or a stat by the words that a player would type."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import TypeVar

Item = TypeVar("Item")

_ALIKE = [
    group.split()
    for group in (
        "armor armour soak dr sp", "defense defence dodge ac", "health hp boxes wounds", "critical crit",
        "again explode exploding explodes", "fumble botch", "tn difficulty target", "sta stamina",
        "initiative order first", "damage dmg hurt", "grenade blast bomb explosive", "count many number",
        "reroll luck", "riposte counter counterattack", "strong heavy power", "head headshot", "heal cure",
    )
]  # fmt: skip
_SKIPPED = ("a", "an", "the", "of", "on", "to", "for", "is", "in", "and", "s")


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"[^\W_]+", text.lower()) if word not in _SKIPPED]


def _fit(typed: str, words: list[str]) -> float:
    stem = re.sub("(?<=...)(s|ing)$", "", typed)
    if any(word.startswith(stem) for word in words):
        return 1.0 + (typed in words) / 10
    others = {word for group in _ALIKE if {typed, stem} & {*group} for word in group}
    return 0.8 if others & {*words} else 0.6 * bool(get_close_matches(typed, words, 1, 0.8))


def best_matches(typed: str, items: Iterable[Item], texts: Callable[[Item], tuple[str, str]]) -> list[Item]:
    """`texts` gives an item's title and what is said about it. Those that fit most words come first."""

    def score(item: Item) -> tuple[int, float]:
        title, about = map(_words, texts(item))
        fits = [max(2 * _fit(word, title), _fit(word, about)) for word in _words(typed)]
        return sum(map(bool, fits)), sum(fits)

    scored = sorted(((score(item), item) for item in items), key=lambda pair: pair[0], reverse=True)
    return [item for (count, _), item in scored if count and count == scored[0][0][0]]
