title: What does each step of bonus and again buy in a whole fight?
answer: >
  When both fighters play well and make normal attacks, a banned +5 beats a plain +4
  {good play.challenger.win where hero.weapon.bonus: 5, hero.weapon.again: 10} of the time, and a legal +4 with 8-again
  does so {good play.challenger.win where hero.weapon.bonus: 4, hero.weapon.again: 8}. A +4 with 9-again wins
  {good play.challenger.win where hero.weapon.bonus: 4, hero.weapon.again: 9}, and a plain +3
  {good play.challenger.win where hero.weapon.bonus: 3, hero.weapon.again: 10}. In a Duel between passive fighters, the
  +5 and the +4 with 8-again are about level, at {duel.against} and {duel.value}.
description: >
  Two fighters are alike in all but the weapon. The rival has a plain +4, the most that the cap allows
  without again.
ruleset: starwars
run: {precision: 0.7%}
parts:
  good play:
    title: When both sides play well
    fight:
      play: best
      sides:
        challenger:
          hero: {pool: 7, defense: 2, health: 7, armor: 1}
        defender:
          rival: {pool: 7, defense: 2, health: 7, armor: 1, weapon: {bonus: 4}}
    sweep:
      hero.weapon.bonus: 3..5
      hero.weapon.again: [10, 9, 8]
    plots:
      - {kind: lines, series: hero.weapon.again}
  passive:
    title: Between passive fighters, with normal attacks and in a Duel
    fight:
      sides:
        challenger:
          hero: {pool: 7, defense: 2, health: 7, block: 5, armor: 1}
        defender:
          rival: {pool: 7, defense: 2, health: 7, block: 5, armor: 1, weapon: {bonus: 4}}
    sweep:
      hero.weapon.bonus: 1..7
      hero.weapon.again: [10, 9, 8]
    vary:
      fought as:
        normal attacks: {duel: false}
        a Duel: {duel: true}
    claims:
      - name: normal
        says: With normal attacks, a legal +4 with 8-again wins no more often than a banned plain +5
        metric: challenger.win
        where: {fought as: normal attacks}
        of: {hero.weapon.bonus: 4, hero.weapon.again: 8}
        at_most: {hero.weapon.bonus: 5, hero.weapon.again: 10}
        expect: fails
      - name: duel
        says: In a Duel, the two win about as often
        metric: challenger.win
        where: {fought as: a Duel}
        of: {hero.weapon.bonus: 4, hero.weapon.again: 8}
        about: {hero.weapon.bonus: 5, hero.weapon.again: 10}
        within: 2.5%
    plots:
      - {kind: lines, series: hero.weapon.again}
    studies:
      - {kind: price, path: hero.weapon, of: {hero.weapon.bonus: 4, hero.weapon.again: [9, 8]}}
