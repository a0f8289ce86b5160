title: Does the extra action stay worth its stamina over three fights?
answer: >
  Yes. When both sides otherwise play well, the witcher gets through three fights with two bandits each
  {good play.party.win where extra action: whenever possible} of the time if he takes it whenever he can, and
  {good play.party.win where extra action: never} if he never does. Between otherwise passive fighters, keeping stamina
  in reserve gains him nothing worth having.
description: >
  The extra action costs 3 STA, and each defence after a round's first costs STA too, so what is spent in one fight is
  missed in the next. The witcher meets bandits three times, and nothing comes back in between.
ruleset: witcher
run: {precision: 0.7%}
parts:
  good play:
    title: When both sides otherwise play well
    day:
      play: best
      party: {witcher: witcher}
      fights:
        road: {enemies: {scouts: &two {from: bandit, count: 2}}}
        ford: {enemies: {sentries: *two}}
        camp: {enemies: {ringleaders: *two}}
    vary:
      extra action:
        never: {witcher.tactics.extra_action: false}
        whenever possible: {witcher.tactics.extra_action: true}
    claims:
      - says: When both sides play well, the extra action is worth its stamina over three fights
        metric: party.win
        of: {extra action: whenever possible}
        at_least: {extra action: never}
  passive:
    title: Between otherwise passive fighters
    day:
      party: {witcher: witcher}
      fights:
        road: {enemies: {scouts: bandit}}
        ford: {enemies: {sentries: bandit}}
        camp: {enemies: {ringleaders: bandit}}
    sweep:
      scouts.count and sentries.count and ringleaders.count: [1, 2, 3]
    vary:
      extra action:
        never: {witcher.tactics.extra_action: false}
        whenever possible: {witcher.tactics.extra_action: true}
        keeping 15 STA: {witcher.tactics.extra_action: true, witcher.tactics.stamina_reserve: 15}
    claims:
      - name: worth
        says: Over three fights, the extra action is still worth its stamina
        metric: party.win
        of: {extra action: whenever possible}
        at_least: {extra action: never}
      - says: Keeping stamina in reserve gains nothing worth having
        metric: party.win
        of: {extra action: keeping 15 STA}
        at_most: {extra action: whenever possible}
        within: 2%
    plots:
      - {kind: bars, metric: party.win, series: extra action}
      - {kind: drain, where: {scouts.count: 2, extra action: [never, whenever possible]}}
