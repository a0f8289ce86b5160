title: Is pushing a roll a real choice in Last Ditch?
answer: >
  Hardly, at the game's own cost of 1 grit for each 1. Against a rival who pushes only a miss, a drifter who plays
  perfectly wins {good play.ours.win} of its duels, one who always pushes {always.value}, and one who pushes only a miss
  {always.against}. At a cost of 2, the fixed habit that wins most often is to push {best.best where rules.push_cost: 2},
  as always pushing then fells both drifters in {habits.draw where rules.push_cost: 2, the hero pushes: always} of duels.
description: >
  A pushed roll may gain hits, and may cost grit. That is a real choice only if it is sometimes right and sometimes
  wrong. Two equal drifters fight. The rival pushes only a miss, and not when nearly spent. The hero wins ties
  on initiative, so the same habit gives it a little over half.
ruleset: last_ditch
run: {precision: 0.3%}
parts:
  habits:
    title: Fixed habits, at each cost
    fight:
      play: plain
      sides:
        ours: {hero: drifter}
        theirs: {rival: drifter}
    sweep:
      rules.push_cost: 1..4
    vary:
      the hero pushes:
        never: {hero.tactics.push: false}
        only a miss: {}
        always: {hero.tactics.push: true}
    claims:
      - name: always
        says: At the game's own cost, always pushing is no better than pushing only a miss
        metric: ours.win
        of: {the hero pushes: always, rules.push_cost: 1}
        at_most: {the hero pushes: only a miss, rules.push_cost: 1}
        expect: fails
      - name: never
        says: At the game's own cost, never pushing is no better than pushing only a miss
        metric: ours.win
        of: {the hero pushes: never, rules.push_cost: 1}
        at_most: {the hero pushes: only a miss, rules.push_cost: 1}
    studies:
      - {kind: best_choice, name: best, title: The best habit at each cost, among: the hero pushes}
    plots:
      - {kind: lines, metric: ours.win}
  good play:
    title: When the hero plays perfectly
    fight:
      play: {ours: perfect}
      sides:
        ours: {hero: drifter}
        theirs: {rival: drifter}
