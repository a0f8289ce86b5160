title: How many goblins can four heroes of level 3 beat?
answer: >
  When both sides play well, they beat ten goblins {good play.party.win where goblins.count: 10} of the time, and
  twelve {play.both}. In plain play, where everyone picks targets at random, they usually beat
  {even.after where cleric: heals}, or {even.after where cleric: never heals} without the cleric's healing. In plain play
  they get through two fights of ten goblins
  {two fights.party.win where goblins in each fight: 10, between them: a short rest} of the time with a short rest, and
  {two fights.party.win where goblins in each fight: 10, between them: no rest} without one.
description: >
  A fighter, a cleric, a rogue and a wizard meet goblins in the open. Everyone is in reach of everyone, so the
  goblins never hide or shoot. A side wins when all of the other side are down.
ruleset: fifth_edition
run: {trials: 50000}
parts:
  good play:
    title: One fight, when both sides play well
    fight:
      play: best
      sides:
        party: &party {fighter: fighter, cleric: cleric, rogue: rogue, wizard: wizard}
        foes: {goblins: goblin}
    sweep:
      goblins.count: [10, 12]
  one fight:
    title: One fight, with and without the cleric's healing
    fight:
      sides:
        party: *party
        foes: {goblins: goblin}
    sweep:
      goblins.count: 6..18
    vary:
      cleric:
        heals: {}
        never heals: {cleric.slots: 0}
    claims:
      - name: six
        says: The party beats six goblins nine times in ten
        metric: party.win
        of: {cleric: heals, goblins.count: 6}
        at_least: 90%
      - says: Healing never lowers the party's chance by more than a tenth of a point
        within: 0.1%
        metric: party.win
        of: {cleric: heals}
        at_least: {cleric: never heals}
    studies:
      - {kind: solve, name: even, title: How many goblins make the fight even, for: goblins.count, target: 50%}
      - {kind: difference, name: healer, title: What the healing is worth, of: {cleric: heals}, against: {cleric: never heals}}
      - {kind: tactics, name: play, title: Who gains from playing well, where: {goblins.count: 12, cleric: heals}}
    plots:
      - {kind: lines, metric: party.win}
  two fights:
    title: Two fights in a row, with and without a short rest
    day:
      party: *party
      fights:
        road: {enemies: {scouts: goblin}}
        cave: {enemies: {guards: goblin}}
    vary:
      goblins in each fight:
        6: {scouts.count: 6, guards.count: 6}
        7: {scouts.count: 7, guards.count: 7}
        8: {scouts.count: 8, guards.count: 8}
        9: {scouts.count: 9, guards.count: 9}
        10: {scouts.count: 10, guards.count: 10}
        11: {scouts.count: 11, guards.count: 11}
        12: {scouts.count: 12, guards.count: 12}
      between them:
        a short rest: {}
        no rest: {cave.rest: false}
    claims:
      - says: A short rest never lowers the party's chance by more than a tenth of a point
        within: 0.1%
        metric: party.win
        of: {between them: a short rest}
        at_least: {between them: no rest}
    studies:
      - {kind: difference, name: rest, title: What the rest is worth, of: {between them: a short rest}, against: {between them: no rest}}
    plots:
      - {kind: lines, metric: party.win}
