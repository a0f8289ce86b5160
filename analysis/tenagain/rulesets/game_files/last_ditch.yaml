game: Last Ditch
about: >
  Roll a pool of six-sided dice. Each 5 or 6 is a hit, and the hits past the target's guard cost it grit.
  Once you have seen the roll, you may push it: roll the misses again, and lose a point of grit for each new 1.
source: Last Ditch is our own game, written for tenagain.

numbers:
  hit_from: 5
  push_cost: 1       # the grit that each 1 on a pushed die costs

sheet:
  grit: 6
  dice: 4
  guard: 0
  wits: 2
  rolled: 0          # the hits of the roll in hand, so that the choice to push can read them
  weapon: {bonus: 0, edge: 0}    # more dice, and more grit lost to a blow that lands
health: grit
initiative: d6 + me.wits

choices:
  push: me.rolled <= target.guard and me.grit > 2    # a plain fighter pushes a miss, unless nearly spent

actions:
  strike:
    target: enemy
    do: |
      let size = me.dice + me.weapon.bonus
      let first = (size)d6
      me.rolled = count(first >= hit_from)
      if me.rolled < size and choose(push):
        let again = (size - me.rolled)d6
        me.rolled += count(again >= hit_from)
        me.grit -= push_cost * count(again = 1)
      if me.rolled > target.guard:
        target.grit -= me.rolled - target.guard + me.weapon.edge
      me.rolled = 0

rest: |
  if not me.down: me.grit = min(me.full.grit, me.grit + 2)

catalog:
  weapons:
    knife: {bonus: 1, cost: 5, source: ours}
    axe: {edge: 1, cost: 10, source: ours}
    sabre: {bonus: 2, cost: 20, source: ours}
  characters:
    drifter: {weapon: knife, source: ours}
    veteran: {grit: 8, dice: 5, guard: 1, wits: 3, weapon: sabre, source: ours}
    raider: {grit: 4, dice: 3, wits: 1, weapon: axe, tactics: {push: true}, source: ours}
    brute: {grit: 12, dice: 5, wits: 0, weapon: axe, source: ours}
