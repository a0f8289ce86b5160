title: How many bandits can the article's witcher take on?
answer: >
  When both sides play well, he can take on {even.after where ground: in the open} in the open, or
  {even.after where ground: his back to a wall} with his back to a wall. Against three he wins
  {the witcher.win where ground: in the open, bandits.count: 3} in the open,
  {the witcher.win where ground: his back to a wall, bandits.count: 3} at the wall, and
  {the witcher.win where ground: they charge from 10 m, bandits.count: 3} if they do not start within reach,
  but must charge him from 10 m. Tactics decide a great deal: against four in the open, he wins {play.neither} if all are passive, {play.first} if he
  alone plays well, {play.second} if only they do, and {play.both} if all do.
description: >
  Each further bandit lowers the witcher's defences by one, costs him stamina to defend against, and brings
  two more blows a round. The book lets minor characters make only single blows; the article does not.
ruleset: witcher
run: {precision: 0.7%}
parts:
  good play:
    title: When both sides play well
    fight:
      play: best
      sides:
        the witcher:
          witcher: witcher
        gang:
          bandits: bandit
    sweep:
      bandits.count: 2..4
    vary:
      ground:
        in the open: {}
        they charge from 10 m:
          {distance: 10, bandits.tactics.advance: true, bandits.tactics.actively_dodge: never}
        his back to a wall: {witcher.back: wall}
    claims:
      - says: In the open, he usually beats three
        metric: the witcher.win
        of: {bandits.count: 3, ground: in the open}
        at_least: 50%
        expect: fails
      - says: He usually beats two
        metric: the witcher.win
        of: {bandits.count: 2}
        at_least: 50%
      - says: With his back to a wall, he usually beats three
        metric: the witcher.win
        of: {bandits.count: 3, ground: his back to a wall}
        at_least: 50%
    studies:
      - {kind: solve, name: even, title: How many make the fight even, for: bandits.count, target: 50%}
      - kind: tactics
        name: play
        title: Who gains from playing well against four
        where: {bandits.count: 4, ground: in the open}
  passive:
    title: Passive fighters
    fight:
      play: plain
      sides:
        the witcher:
          witcher: witcher
        gang:
          bandits: bandit
    sweep:
      bandits.count: 1..6
    vary:
      bandits make:
        fast strikes: {}
        fast strikes from behind: {bandits.tactics.flank: true}
        single blows: {rulings.npc_strikes: false}
    claims:
      - says: He usually beats three
        metric: the witcher.win
        of: {bandits make: fast strikes, bandits.count: 1..3}
        at_least: 50%
      - says: Four or more usually beat him
        metric: the witcher.win
        of: {bandits make: fast strikes, bandits.count: 4..6}
        at_most: 50%
      - says: Held to single blows, four usually lose
        metric: the witcher.win
        of: {bandits make: single blows, bandits.count: 4}
        at_least: 50%
    studies:
      - {kind: solve, title: How many make the fight even, for: bandits.count, target: 50%}
      - kind: weights
        title: What the witcher should train, against three
        of: witcher
        stats: [ref, body, will, skills.swordsmanship, skills.dodge, weapon.bonus, armor.torso, armor.head]
        where: {bandits.count: 3, bandits make: fast strikes}
    plots:
      - {kind: lines, metric: the witcher.win}
      - {kind: lines, metric: witcher.dying}
