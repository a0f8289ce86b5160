title: Can a Group beat a Unit?
answer: >
  Not usually, when both sides play well: against a Unit of 24 stormtroopers, a Group of eight with E-Webs wins
  {good play.rebels.win where squad.weapon: e_web, the Group are: rebels in light armor} of fights as rebels in light armor, and
  {good play.rebels.win where squad.weapon: e_web, the Group are: stormtroopers too} with the Unit's own sheet. Between
  passive fighters, who spend no Willpower, that sheet and full auto are enough, and win
  {passive.rebels.win where squad.tactics.fire: full_auto, the Group are: stormtroopers too}. With carbines, either Group wins only
  {passive.rebels.win where squad.weapon: blaster_carbine} of those fights.
description: >
  A Unit deals double damage to a Group and takes half from it. Full auto cancels the halving, and a burst
  adds a point after it.
ruleset: starwars
run: {precision: 0.5%}
parts:
  good play:
    title: When both sides play well
    fight:
      play: best
      sides: &sides
        rebels:
          squad: {from: rebel_soldier, firearms: 3, count: 8, group_size: 8}
        empire:
          platoon: {from: stormtrooper, count: 24, group_size: 30}
    sweep:
      squad.weapon: [blaster_carbine, blaster_cannon, automatic_blaster_rifle, e_web]
    vary: &sheets
      the Group are:
        rebels in light armor: {}
        stormtroopers too: {squad.from: stormtrooper, squad.firearms: 2}
    claims:
      - says: When both sides play well, no weapon gives the Group an even fight
        metric: rebels.win
        at_most: 50%
    plots:
      - {kind: bars, metric: rebels.win, x: squad.weapon}
  passive:
    title: Passive fighters
    fight:
      play: plain
      sides: *sides
    sweep:
      squad.weapon: [blaster_carbine, heavy_blaster_rifle, blaster_cannon, automatic_blaster_rifle, e_web]
      squad.tactics.fire: [single, burst, full_auto]
    vary: *sheets
    skip:
      - squad.weapon: [blaster_carbine, heavy_blaster_rifle, blaster_cannon]
        squad.tactics.fire: [burst, full_auto]
    claims:
      - says: No weapon and no kind of fire gives the rebels an even fight
        metric: rebels.win
        of: {the Group are: rebels in light armor}
        at_most: 50%
      - says: With the Unit's own sheet, full auto gives the Group an even fight
        metric: rebels.win
        of: {the Group are: stormtroopers too, squad.tactics.fire: full_auto}
        at_least: 50%
      - says: With single shots, no weapon gives the Group an even fight
        metric: rebels.win
        of: {squad.tactics.fire: single}
        at_most: 50%
      - says: Full auto does better than a burst
        metric: rebels.win
        of: {squad.tactics.fire: full_auto}
        at_least: {squad.tactics.fire: burst}
      - says: An automatic rifle on full auto does better than a blaster cannon
        metric: rebels.win
        of: {squad.weapon: automatic_blaster_rifle, squad.tactics.fire: full_auto}
        at_least: {squad.weapon: blaster_cannon, squad.tactics.fire: single}
    plots:
      - {kind: bars, metric: rebels.win, x: squad.weapon}
      - {kind: wins, where: {squad.weapon: e_web, the Group are: rebels in light armor}}
      - {kind: lengths, where: {squad.weapon: e_web, the Group are: rebels in light armor}}
