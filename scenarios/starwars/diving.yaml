title: Is diving from a grenade worth the action?
answer: >
  Yes, out of the near zone. When both sides play well and the troopers throw heavy grenades from 12 m, three rebels beat
  two troopers {good play.rebels.win where soldiers.tactics.dive: always} of the time if they always dive,
  {good play.rebels.win where soldiers.tactics.dive: when_near} if they dive only out of the near zone, and
  {good play.rebels.win where soldiers.tactics.dive: never} if they never do. Between otherwise passive fighters,
  diving out of the far zone pays too, against all but a thermal detonator.
description: >
  Diving moves a target one zone out of a blast, and costs its action. Each trooper here throws one
  grenade before he shoots. Each side stands 5 m apart. The troopers throw from just outside their own blast:
  from 12 m, or from 55 m with a thermal detonator, which is long range for a throw.
ruleset: starwars
run: {precision: 0.5%}
parts:
  good play:
    title: Against heavy grenades, when both sides play well
    fight:
      play: best
      distance: 12
      spacing: 5
      sides:
        rebels:
          soldiers: {from: rebel_soldier, firearms: 4, count: 3}
        empire:
          troopers: {from: stormtrooper, count: 2, grenades: {heavy_grenade: 1}}
    sweep:
      soldiers.tactics.dive: [always, when_near, never]
    claims:
      - says: When both sides play well, diving out of the near zone is worth the action
        metric: rebels.win
        of: {soldiers.tactics.dive: when_near}
        at_least: {soldiers.tactics.dive: never}
  passive:
    title: Against each grenade, between otherwise passive fighters
    fight:
      distance: 12
      spacing: 5
      sides:
        rebels:
          soldiers: {from: rebel_soldier, firearms: 4, count: 3}
        empire:
          troopers: {from: stormtrooper, count: 2}
    vary:
      grenade:
        standard: {troopers.grenades: {standard_grenade: 1}}
        heavy: {troopers.grenades: {heavy_grenade: 1}}
        stun: {troopers.grenades: {stun_grenade: 1}}
        thermal detonator: {troopers.grenades: {thermal_detonator: 1}, distance: 55}
    sweep:
      soldiers.tactics.dive: [always, when_near, never]
    claims:
      - says: Diving out of the near zone is worth the action
        metric: rebels.win
        of: {soldiers.tactics.dive: when_near}
        at_least: {soldiers.tactics.dive: never}
      - says: Diving out of the far zone is worth it too
        metric: rebels.win
        where: {grenade: [standard, heavy, stun]}
        of: {soldiers.tactics.dive: always}
        at_least: {soldiers.tactics.dive: when_near}
    studies:
      - {kind: best_choice, title: When to dive, among: soldiers.tactics.dive}
    plots:
      - {kind: bars, metric: rebels.win, x: grenade}
      - {kind: bars, metric: soldiers.down, x: grenade}
