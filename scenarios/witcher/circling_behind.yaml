title: How much does circling behind decide?
answer: >
  A great deal. When equal bandits otherwise play well, one who alone circles behind wins
  {good play.ours.win where heroes.count: 1, rules: the article's} of fights, and a pair
  {good play.ours.win where heroes.count: 2, rules: the article's}. Under the article's house rule that is
  {good play.ours.win where heroes.count: 1, rules: the house rule} one against one, but still
  {good play.ours.win where heroes.count: 2, rules: the house rule} two against two.
description: >
  A move can take a fighter behind the target, for +3 to the attack and, in the article's example, −3 to the
  defence. The article mentions a house rule: one against one, the target turns to face. These are equal fighters.
ruleset: witcher
run: {precision: 0.5%}
parts:
  good play:
    title: When only one side circles, and both otherwise play well
    fight:
      play: best
      sides:
        ours:
          heroes: {from: bandit, tactics: {flank: true}}
        theirs:
          rivals: {from: bandit, tactics: {flank: false}}
    sweep:
      heroes.count and rivals.count: [1, 2]
    vary:
      rules:
        the article's: {}
        the house rule: {rulings.turn_to_face: true}
    claims:
      - says: When both otherwise play well, whoever alone circles behind wins at least two fights in three
        metric: ours.win
        of: {rules: the article's}
        at_least: 66%
  passive:
    title: Between otherwise passive fighters
    fight:
      sides:
        ours:
          heroes: bandit
        theirs:
          rivals: bandit
    sweep:
      heroes.count and rivals.count: [1, 2]
    vary:
      who circles:
        nobody: {heroes.tactics.flank and rivals.tactics.flank: false}
        ours: {heroes.tactics.flank: true, rivals.tactics.flank: false}
        both: {heroes.tactics.flank and rivals.tactics.flank: true}
      rules:
        the article's: {}
        the book's, with no defence penalty: {rulings.rear_defense_penalty: false}
        the house rule: {rulings.turn_to_face: true}
    claims:
      - says: Whoever alone circles behind wins at least three fights in four
        metric: ours.win
        of: {who circles: ours, rules: the article's}
        at_least: 75%
      - says: The house rule makes one against one even again
        metric: ours.win
        of: {who circles: ours, rules: the house rule, heroes.count: 1}
        about: 50%
        within: 2%
      - says: It does as much for two against two
        metric: ours.win
        of: {who circles: ours, rules: the house rule, heroes.count: 2}
        about: 50%
        within: 2%
        expect: fails
      - says: When both circle, fights are shorter
        metric: rounds
        where: {rules: the article's}
        of: {who circles: both}
        at_most: {who circles: nobody}
    plots:
      - {kind: bars, metric: ours.win, x: who circles, series: rules}
      - {kind: bars, metric: rounds, x: who circles, series: rules}
