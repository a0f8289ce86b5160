title: Which melee weapon wins, and does a home-made one fit in?
answer: >
  The home-made beskar spear, a +4 with 8-again, keeps to the cap. Yet when both fighters play well, it beats the best
  vibro-weapon {good play.ours.win where hero.weapon.again: 8} of the time, or
  {good play.ours.win where hero.weapon.again: 9} with 9-again. Between equal, passive fighters, the {all.entry} ranks
  first of all melee weapons, and wins {all.score} of its fights.
description: >
  Two equal fighters meet with every pair of melee weapons. Two of the weapons are made up for this
  question. Both keep to the +4 cap, but one takes 8-again as well.
ruleset: starwars
run: {precision: 0.5%}
catalog:
  weapons:
    electro_whip: {bonus: 2, again: 9}
    beskar_spear: {bonus: 4, again: 8}
parts:
  good play:
    title: The spear, when both fighters play well
    fight:
      play: best
      sides:
        ours:
          hero: {pool: 7, defense: 2, health: 7, armor: 1, weapon: beskar_spear}
        theirs:
          rival: {pool: 7, defense: 2, health: 7, armor: 1, weapon: special_vibro_weapon}
    sweep:
      hero.weapon.again: [8, 9]
  passive:
    title: Every weapon, between passive fighters
    fight:
      sides:
        ours:
          hero: {pool: 7, defense: 2, health: 7, armor: 1, weapon: beskar_spear}
        theirs:
          rival: {pool: 7, defense: 2, health: 7, armor: 1, weapon: special_vibro_weapon}
    claims:
      - name: spear
        says: The beskar spear usually beats the best vibro-weapon
        metric: ours.win
        at_least: 50%
    studies:
      - kind: matchups
        name: all
        title: Every weapon against every other
        section: weapons
        entries: [small_melee, large_melee, shock_weapon, energy_pike, vibro_weapon, special_vibro_weapon, lightsaber,
                  electro_whip, beskar_spear]
        far: 1.25
      - kind: compare
        name: nine
        metric: ours.win
        title: If the spear had 9-again
        after: {set: {hero.weapon.again: 9}}
