title: Is the "+4 cap" on weapons sound?
featured: true
answer: >
  No. Here is a cap that holds: “A weapon other than the lightsaber has a bonus of at most +4, or
  +{nine.weapons.a weapon with 9-again.bonus} with 9-again, or +{eight.weapons.a weapon with 8-again.bonus} with 8-again;
  armor/2 is only for guns without 8-again, of at most +{halving.weapons.a gun with halving.bonus}, or
  +{both.weapons.a gun with both.bonus} with 9-again.” In single attacks with pools of 2 to 12, no such weapon beats a banned +5
  by more than a tenth of a box of damage or one point of knockout chance, while today's legal +4 with 8-again out-damages it in
  {harder.failed} of {harder.cases} cases. The new cap outlaws the hack's own {own.failing}.
description: >
  The hack allows no weapon but the lightsaber a bonus above +4, and gives strong weapons 9-again or
  8-again instead. That is sound only if a legal weapon cannot outdo a banned one.
ruleset: starwars

parts:
  normal:
    title: Normal attacks
    description: >
      The weapon's again applies to the whole pool, so it is worth more the better the attacker is.
      It only adds to a roll that has already succeeded, so it never helps to get past armor or Defense.
    attack:
      target: {health: 7}
    sweep:
      attacker.weapon: &weapons
        plain +4: {bonus: 4}
        +4 with 9-again: {bonus: 4, again: 9}
        +3 with 8-again: {bonus: 3, again: 8}
        +4 with 8-again: {bonus: 4, again: 8}
        banned +5: {bonus: 5}
        lightsaber: lightsaber
      attacker.pool: 2..12
      target.armor: 0..3
      target.defense: [0, 2]
    claims:
      - name: harder
        says: A legal +4 with 8-again never out-damages a banned plain +5
        metric: damage
        of: {attacker.weapon: +4 with 8-again}
        at_most: {attacker.weapon: banned +5}
        expect: fails
      - says: A legal +4 with 8-again never knocks out in one blow more often than a banned plain +5
        metric: down
        of: {attacker.weapon: +4 with 8-again}
        at_most: {attacker.weapon: banned +5}
        expect: fails
      - says: The cap protects armor and Defense, as no again lets a legal weapon hit more often than a plain +4
        metric: hit
        of: {attacker.weapon: &legal [+4 with 9-again, +3 with 8-again, +4 with 8-again]}
        at_most: {attacker.weapon: plain +4}
    plots:
      - kind: lines
        metric: damage
        title: A legal +4 with 8-again out-damages the banned +5
        where: {attacker.weapon: [plain +4, +4 with 8-again, banned +5], target.armor: 0, target.defense: 0}
      - {kind: lines, metric: down, where: {target.armor: [0, 3], target.defense: 0}}
    studies:
      - kind: price
        title: What again is worth, across pools
        of: {attacker.weapon: *legal, target.armor: 0, target.defense: 0}
      - kind: break_even
        title: From which pool a +3 with 8-again overtakes the banned +5
        along: attacker.pool
        of: {attacker.weapon: +3 with 8-again}
        against: {attacker.weapon: banned +5}
        where: {target.defense: 0}

  fix:
    title: The highest bonus for each quality
    description: >
      Each weapon starts at the cap. Its bonus is lowered until it no longer beats a banned +5 by a margin that a
      player could notice. We take that to be a tenth of a box of damage, or one point of knockout chance. The weapon must pass for
      every attacker and target here, in normal attacks and in Duels. In a Duel even a +0 with armor/2 fails, so
      armor/2 is left to guns, which fight no Duels. Again keeps gaining with the pool, so the limits are shown to
      hold only for these pools, and for single shots.
    catalog:
      weapons:
        a weapon with 9-again: {bonus: 4, again: 9}
        a weapon with 8-again: {bonus: 4, again: 8}
        a gun with halving: {bonus: 4, halves_armor: true}
        a gun with both: {bonus: 4, again: 9, halves_armor: true}
    attack:
      target: {health: 7, block: 5}
    sweep:
      attacker.weapon:
        9-again: a weapon with 9-again
        8-again: a weapon with 8-again
        armor/2: a gun with halving
        9-again and armor/2: a gun with both
        +0 with 8-again and armor/2: {bonus: 0, again: 8, halves_armor: true}
        +0 with armor/2: {bonus: 0, halves_armor: true}
        banned +5: {bonus: 5}
      attacker.pool: 2..12
      target.armor: 0..3
      target.defense: [0, 2]
      mode: [normal, duel]
    skip:
      - {attacker.weapon: [armor/2, 9-again and armor/2, +0 with 8-again and armor/2], mode: duel}
      - {attacker.weapon: +0 with armor/2, mode: normal}
    claims:
      - name: nine damage
        says: A +4 with 9-again never out-damages a banned +5 by more than 0.1
        metric: damage
        of: {attacker.weapon: 9-again}
        at_most: {attacker.weapon: banned +5}
        within: 0.1
        expect: fails
      - name: nine knockouts
        says: A +4 with 9-again never beats the knockout chance of a banned +5 by more than a point
        metric: down
        of: {attacker.weapon: 9-again}
        at_most: {attacker.weapon: banned +5}
        within: 1%
        expect: fails
      - name: eight damage
        says: A +4 with 8-again never out-damages a banned +5 by more than 0.1
        metric: damage
        of: {attacker.weapon: 8-again}
        at_most: {attacker.weapon: banned +5}
        within: 0.1
        expect: fails
      - name: eight knockouts
        says: A +4 with 8-again never beats the knockout chance of a banned +5 by more than a point
        metric: down
        of: {attacker.weapon: 8-again}
        at_most: {attacker.weapon: banned +5}
        within: 1%
        expect: fails
      - name: halving damage
        says: A +4 with armor/2 never out-damages a banned +5 by more than 0.1
        metric: damage
        of: {attacker.weapon: armor/2}
        at_most: {attacker.weapon: banned +5}
        within: 0.1
        expect: fails
      - name: halving knockouts
        says: A +4 with armor/2 never beats the knockout chance of a banned +5 by more than a point
        metric: down
        of: {attacker.weapon: armor/2}
        at_most: {attacker.weapon: banned +5}
        within: 1%
        expect: fails
      - name: both damage
        says: A +4 with 9-again and armor/2 never out-damages a banned +5 by more than 0.1
        metric: damage
        of: {attacker.weapon: 9-again and armor/2}
        at_most: {attacker.weapon: banned +5}
        within: 0.1
        expect: fails
      - name: both knockouts
        says: A +4 with 9-again and armor/2 never beats the knockout chance of a banned +5 by more than a point
        metric: down
        of: {attacker.weapon: 9-again and armor/2}
        at_most: {attacker.weapon: banned +5}
        within: 1%
        expect: fails
      - says: A +0 with 8-again and armor/2 never beats the knockout chance of a banned +5 by more than a point
        metric: down
        of: {attacker.weapon: +0 with 8-again and armor/2}
        at_most: {attacker.weapon: banned +5}
        within: 1%
        expect: fails
      - says: In a Duel, a +0 with armor/2 never out-damages a banned +5 by more than 0.1
        metric: damage
        of: {attacker.weapon: +0 with armor/2}
        at_most: {attacker.weapon: banned +5}
        within: 0.1
        expect: fails
    studies:
      - kind: fix
        name: nine
        title: The highest bonus with 9-again
        claims: [nine damage, nine knockouts]
        levers: {weapons.a weapon with 9-again.bonus: 0..4}
      - kind: fix
        name: eight
        title: The highest bonus with 8-again
        claims: [eight damage, eight knockouts]
        levers: {weapons.a weapon with 8-again.bonus: 0..4}
      - kind: fix
        name: halving
        title: The highest bonus with armor/2
        claims: [halving damage, halving knockouts]
        levers: {weapons.a gun with halving.bonus: 0..4}
      - kind: fix
        name: both
        title: The highest bonus with 9-again and armor/2
        claims: [both damage, both knockouts]
        levers: {weapons.a gun with both.bonus: 0..4}
    plots:
      - {kind: lines, metric: down, where: {target.armor: 3, target.defense: 0}}

  outlawed:
    title: The hack's own weapons that this would outlaw
    description: >
      These are the hack's weapons that have an again or armor/2, but for the lightsaber, which is an exception already,
      and the turbolaser, whose dice are ours. The target has no Defense, so that guns and blades meet the same test. Guns fire single shots.
    attack:
      target: {health: 7, defense: 0}
    sweep:
      attacker.weapon:
        heavy blaster rifle: heavy_blaster_rifle
        automatic blaster rifle: automatic_blaster_rifle
        E-Web: e_web
        blaster cannon: blaster_cannon
        vibro-weapon: vibro_weapon
        special vibro-weapon: special_vibro_weapon
        banned +5: {bonus: 5}
      attacker.pool: 2..12
      target.armor: 0..3
    claims:
      - name: own
        says: None of the hack's own weapons beats the knockout chance of a banned +5 by more than a point
        metric: down
        at_most: {attacker.weapon: banned +5}
        within: 1%
        expect: fails
    plots:
      - {kind: bars, metric: down, where: {attacker.pool: 12, target.armor: 0}}

  duel:
    title: Duels
    description: >
      In a Duel the weapon's dice are rolled apart, and only once the block is beaten. Its again then
      applies to those few dice alone.
    attack:
      mode: duel
      target: {health: 7, block: 5}
    sweep:
      attacker.weapon: *weapons
      attacker.pool: 2..12
      target.armor: [0, 3]
      target.defense: [0, 2]
    claims:
      - says: In a Duel, a legal +4 with 8-again never out-damages a banned plain +5
        metric: damage
        of: {attacker.weapon: +4 with 8-again}
        at_most: {attacker.weapon: banned +5}
        expect: fails
      - says: In a Duel, a legal +4 with 8-again never knocks out more often than a banned plain +5
        metric: down
        of: {attacker.weapon: +4 with 8-again}
        at_most: {attacker.weapon: banned +5}
        expect: fails
      - says: In a Duel, no weapon hits more often than a plain +4
        metric: hit
        at_most: {attacker.weapon: plain +4}
    plots:
      - {kind: lines, metric: damage, where: {target.armor: 0}}
    studies:
      - kind: price
        title: What again is worth in a Duel
        of: {attacker.weapon: *legal, attacker.pool: 7, target.armor: 0, target.defense: 0}
