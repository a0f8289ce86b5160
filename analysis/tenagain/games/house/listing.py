"""A game's house rules as rows, for every place that lists them."""

from typing import NamedTuple

from tenagain.games.house.declarations import BookNumber, BookStep, Rulebook, Section, words_of


class RuleRow(NamedTuple):
    rule: str
    kind: str
    whose: str
    book: str
    about: str
    knows: str
    source: str


def rules_of(rulebook: Rulebook) -> list[RuleRow]:
    rows = []
    for name, rule in rulebook.rules.items():
        if isinstance(rule, BookStep):
            knows = ", ".join([*rule.knows, *(["reroll"] if rule.rerolls else [])])
            rows.append(RuleRow(name, "step", rule.owner.word, "", rule.about, knows, ""))
        elif isinstance(rule, BookNumber):
            rows.append(
                RuleRow(name, "number", rule.owner.word, words_of(rule.book), rule.about, "", rule.source)
            )
        elif isinstance(rule, Section):
            rows.append(RuleRow(name, "scripts", rule.owner.word, "", rule.about, "", ""))
        else:
            kind = "part" if rulebook.is_a_file else "table"
            rows.append(RuleRow(name, kind, rule.owner.word, "", rule.about, "", rule.source))
    return rows
