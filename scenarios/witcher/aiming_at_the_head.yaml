title: When is the head worth −6?
answer: >
  For damage, a bare head is the best aim, or within a tenth of a point of it, at every skill tried; aim at a coif from an
  edge of eight, and never at a great helm. For a knockout the answer differs: a bare head is the best aim at every skill, and even under a great helm
  the head beats the torso at {helm.failed} of the {helm.cases} levels of skill. With an edge of six, a blow at a
  bare head fells the target {down where target.armor: bare head, attacker.attack: 16, aim: head} of the time, and
  an unaimed one {down where target.armor: bare head, attacker.attack: 16, aim: none}.
description: >
  A hit on the head triples what gets through armor, but the aim costs six points of the margin that
  criticals need. These are single blows of a witcher's sword at a target with SP 8 on the body. The target
  dodges at 10, so an attack base of 12 is an edge of two.
ruleset: witcher
attack:
  attacker: {weapon: 4d6+4}
  target: {dodge: 10, hp: 35, stun: 7}
  strike: single
sweep:
  attacker.attack: [8, 10, 12, 14, 16, 18, 20, 22]
  aim: [none, torso, head]
  target.armor:
    bare head: {head: 0, torso: 8, arms: 8, legs: 8}
    chain coif: {head: 12, torso: 8, arms: 8, legs: 8}
    great helm: {head: 20, torso: 8, arms: 8, legs: 8}
claims:
  - says: A bare head is worth it from an edge of two in skill
    metric: effective_damage
    where: {target.armor: bare head, attacker.attack: 12..22}
    of: {aim: head}
    at_least: {aim: [none, torso]}
  - says: Below that edge, no other aim beats a bare head by more than a tenth of a point
    metric: effective_damage
    where: {target.armor: bare head, attacker.attack: 8..10}
    of: {aim: head}
    at_least: {aim: [none, torso]}
    within: 0.1
  - says: Under a coif it takes an edge of eight
    metric: effective_damage
    where: {target.armor: chain coif, attacker.attack: 18..22}
    of: {aim: head}
    at_least: {aim: [none, torso]}
  - says: Under a great helm it never is
    metric: effective_damage
    where: {target.armor: great helm}
    of: {aim: head}
    at_most: {aim: torso}
  - name: helm
    says: By knockouts too, the head is never worth it under a great helm
    metric: down
    where: {target.armor: great helm}
    of: {aim: head}
    at_most: {aim: torso}
    expect: fails
  - says: By knockouts, a bare head is the best aim at every skill
    metric: down
    where: {target.armor: bare head}
    of: {aim: head}
    at_least: {aim: [none, torso]}
studies:
  - {kind: best_choice, title: Where to aim for damage, among: aim, metric: effective_damage}
  - {kind: best_choice, title: Where to aim for a knockout, among: aim, metric: down}
plots:
  - {kind: lines, metric: effective_damage, series: aim}
  - {kind: lines, metric: down, series: aim}
