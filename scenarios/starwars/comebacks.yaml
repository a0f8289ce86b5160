title: What do wound penalties do to comebacks?
answer: >
  Little, in a duel of equals who play well and have no Willpower. A fighter who falls below a one-in-four chance still wins
  {feel.value where figure: comeback, wound penalties: none} of the time without wound penalties,
  {feel.value where figure: comeback, wound penalties: the book's} with the book's, and
  {feel.value where figure: comeback, wound penalties: doubled} if they are doubled. Doubling them does more to the first
  blow: the order of turns then decides {feel.value where figure: first, wound penalties: doubled} of all duels, against
  {feel.value where figure: first, wound penalties: the book's} by the book.
description: >
  A fighter loses one, two and then three dice in the last three boxes of Health, so whoever is behind also hits less.
  Two equal swordsmen fight with those penalties, without them, and with twice as much. Each has a pool of 6 and
  Health 9. A comeback is a win by a fighter whose chance was below one in four at the end of some round.
ruleset: starwars
run: {method: exact}
fight:
  play: best
  sides:
    ours:
      hero: &swordsman {pool: 6, defense: 2, health: 9, weapon: {bonus: 1}, willpower: 0}
    theirs:
      rival: *swordsman
vary:
  wound penalties:
    none: {rules.wound_penalty: 0}
    the book's: {}
    doubled: {rules.wound_penalty: 2 * value}
claims:
  - says: Doubled wound penalties make the duel no shorter
    metric: rounds
    of: {wound penalties: doubled}
    at_least: {wound penalties: none}
    expect: fails
studies:
  - {kind: feel, name: feel, title: How the duel feels}
