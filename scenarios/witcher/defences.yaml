title: Dodge, block or parry? And is the extra action worth its stamina?
answer: >
  Dodge or block, and take the extra action. When both sides otherwise play well, a witcher whose dodge equals his
  swordsmanship beats three bandits {good play.ours.win where plan: dodges} of the time by dodging,
  {good play.ours.win where plan: blocks} by blocking and {good play.ours.win where plan: parries} by parrying. If he
  dodges and goes without the extra action, he wins {good play.ours.win where plan: dodges without the extra action}.
description: >
  A block uses the weapon's skill and wears the weapon. A parry does so at −3, and staggers the attacker. The
  extra action costs 3 STA and is at −3, and each defence after a round's first costs 1 STA too.
ruleset: witcher
run: {precision: 0.7%}
parts:
  good play:
    title: Against three bandits, when both sides otherwise play well
    fight:
      play: best
      sides:
        ours:
          hero: {from: witcher, attack: 15, dodge: 15, tactics: {defense: dodge, extra_action: true}}
        theirs:
          bandits: {from: bandit, count: 3}
    vary:
      plan:
        dodges: {}
        blocks: {hero.tactics.defense: block}
        parries: {hero.tactics.defense: parry}
        dodges without the extra action: {hero.tactics.extra_action: false}
    claims:
      - says: When both sides play well, parrying is worse than dodging or blocking
        metric: ours.win
        of: {plan: parries}
        at_most: {plan: [dodges, blocks]}
      - says: When both sides play well, the extra action is worth its stamina
        metric: ours.win
        of: {plan: dodges}
        at_least: {plan: dodges without the extra action}
  defence:
    title: Dodge, block or parry, between otherwise passive fighters
    description: The hero's dodge and swordsmanship are equal here, so only the defences themselves differ.
    fight:
      sides:
        ours:
          hero: {from: witcher, attack: 15, dodge: 15}
        theirs:
          bandits: bandit
    sweep:
      bandits.count: 1..4
      hero.tactics.defense: [dodge, block, parry]
    claims:
      - says: At equal skill, a parry's stagger does not make up for its −3
        metric: ours.win
        of: {hero.tactics.defense: parry}
        at_most: {hero.tactics.defense: dodge}
      - says: At equal skill, a block comes within five points of a dodge
        metric: ours.win
        of: {hero.tactics.defense: block}
        about: {hero.tactics.defense: dodge}
        within: 5%
    studies:
      - {kind: best_choice, title: The best defence, among: hero.tactics.defense}
    plots:
      - {kind: lines, metric: ours.win, series: hero.tactics.defense}
  extra action:
    title: The extra action, between otherwise passive fighters
    fight:
      sides:
        ours:
          hero: witcher
        theirs:
          bandits: bandit
    sweep:
      bandits.count: 2..6
    vary:
      extra action:
        never: {hero.tactics.extra_action: false}
        whenever possible: {hero.tactics.extra_action: true}
        keeping 15 STA: {hero.tactics.extra_action: true, hero.tactics.stamina_reserve: 15}
    claims:
      - says: The extra action is worth its stamina
        metric: ours.win
        of: {extra action: whenever possible}
        at_least: {extra action: never}
      - says: Keeping stamina in reserve gains nothing worth having
        metric: ours.win
        of: {extra action: keeping 15 STA}
        at_most: {extra action: whenever possible}
        within: 2%
