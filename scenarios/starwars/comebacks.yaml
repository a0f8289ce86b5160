title: What do wound penalties do to comebacks?
answer: >
  Little, in a duel of passive equals, who spend no Willpower and make normal attacks. A fighter who falls below a one-in-four chance
  still wins {feel.value where figure: comeback, wound penalties: none, attacks: normal} of the time without wound penalties,
  {feel.value where figure: comeback, wound penalties: the book's, attacks: normal} with the book's, and
  {feel.value where figure: comeback, wound penalties: doubled, attacks: normal} if they are doubled. All-out attacks change
  the duel more: by the book, the order of turns then decides
  {feel.value where figure: first, wound penalties: the book's, attacks: all-out} of all duels, against
  {feel.value where figure: first, wound penalties: the book's, attacks: normal} with normal attacks.
description: >
  A fighter loses one, two and then three dice in the last three boxes of Health, so whoever is behind also hits less.
  Two equal swordsmen fight with those penalties, without them, and with twice as much. Each has a pool of 6 and
  Health 9. A comeback is a win by a fighter whose chance was below one in four at the end of some round.
  Their only choice is whether to attack all-out. That hardly changes who wins, so both ways are shown.
ruleset: starwars
run: {method: exact}
fight:
  sides:
    ours:
      hero: &swordsman {pool: 6, defense: 2, health: 9, weapon: {bonus: 1}, tactics: {willpower: never}}
    theirs:
      rival: *swordsman
vary:
  wound penalties:
    none: {rules.wound_penalty: 0}
    the book's: {}
    doubled: {rules.wound_penalty: 2 * value}
  attacks:
    normal: {hero.tactics.stance: normal, rival.tactics.stance: normal}
    all-out: {hero.tactics.stance: all_out, rival.tactics.stance: all_out}
claims:
  - says: Doubled wound penalties make the duel no shorter
    metric: rounds
    of: {wound penalties: doubled}
    at_least: {wound penalties: none}
studies:
  - {kind: feel, name: feel, title: How the duel feels}
