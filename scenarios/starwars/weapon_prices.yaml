title: What is each weapon worth in plain bonus dice?
answer: >
  The lightsaber is worth the most. For an attacker with a pool of 7, against a target with no armor and no Defense, it
  deals the damage of a plain +{worth.price where attacker.weapon: lightsaber, target.armor: 0}. The best vibro-weapon
  deals that of a plain +{worth.price where attacker.weapon: special_vibro_weapon, target.armor: 0}, and the blaster
  cannon that of a plain +{worth.price where attacker.weapon: blaster_cannon, target.armor: 0}.
description: >
  A weapon's again and its armor/2 make it better than its bonus alone says. This puts all of the hack's weapons on one scale.
ruleset: starwars
parts:
  normal:
    title: The price of every weapon in a normal attack
    description: >
      A price is the plain bonus that would give the same result. Guns fire single shots, and the
      grenade launcher is priced by the shot, without the round it takes to prime. The net launcher
      does no damage, so it has no price.
    attack:
      attacker: {pool: 7}
      target: {health: 7, defense: 0}
    sweep:
      attacker.weapon:
        - light_blaster_pistol
        - heavy_blaster_pistol
        - blaster_carbine
        - heavy_blaster_rifle
        - automatic_blaster_rifle
        - e_web
        - blaster_cannon
        - sonic_rifle
        - flamethrower
        - grenade_launcher
        - net_launcher
        - small_melee
        - large_melee
        - shock_weapon
        - energy_pike
        - vibro_weapon
        - special_vibro_weapon
        - lightsaber
      target.armor: [0, 3]
    claims:
      - says: Against a target without Defense, none of the hack's own weapons out-damages the lightsaber
        metric: damage
        at_most: {attacker.weapon: lightsaber}
      - says: The lightsaber also hits most often, armor/2 included
        metric: hit
        at_most: {attacker.weapon: lightsaber}
        expect: fails
    studies:
      - {kind: price, name: worth, metric: damage}

  duel:
    title: The price of every melee weapon in a Duel
    attack:
      mode: duel
      attacker: {pool: 7}
      target: {health: 7, defense: 0, block: 5}
    sweep:
      attacker.weapon:
        [small_melee, large_melee, shock_weapon, energy_pike, vibro_weapon, special_vibro_weapon, lightsaber]
    studies:
      - {kind: price, metric: damage}
