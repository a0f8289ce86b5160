title: What is the strongest Jedi for twelve points?
answer: >
  Against three stormtroopers with blasters, when both sides play well, the best build found has {best.build}. It wins
  {best.value} of the time, where a Jedi who spreads the same points evenly wins {even.value}. But a specialist in Dexterity,
  Wits and Weaponry beats two sonic rifles only {sonic rifles.the Jedi.win where build: specialist} of the time, and the even
  spread {sonic rifles.the Jedi.win where build: even spread}.
description: >
  Each dot above the first costs a point, in six attributes and in Weaponry. The Jedi has a lightsaber, and meets
  stormtroopers who start within reach. Both sides play well.
ruleset: starwars
run: {precision: 0.7%}
parts:
  blasters:
    title: Against three blasters
    fight:
      play: best
      max_rounds: 200
      sides:
        the Jedi:
          hero: &even
            {strength: 3, dexterity: 3, stamina: 3, wits: 3, composure: 2, resolve: 2, weaponry: 3, force_user: true,
             weapon: lightsaber}
        empire:
          troopers: {from: stormtrooper, count: 3}
    claims:
      - name: even
        says: A Jedi who spreads the points evenly usually wins
        metric: the Jedi.win
        at_least: 50%
        expect: fails
    studies:
      - kind: best_build
        name: best
        title: The best builds for twelve points
        of: hero
        budget: 12
        stats: {strength: 1..5, dexterity: 1..5, stamina: 1..5, wits: 1..5, composure: 1..5, resolve: 1..5, weaponry: 1..5}
  sonic rifles:
    title: Against two sonic rifles, which no lightsaber deflects
    fight:
      play: best
      max_rounds: 200
      sides:
        the Jedi:
          hero: *even
        empire:
          troopers: {from: stormtrooper, count: 2, weapon: sonic_rifle}
    vary:
      build:
        even spread: {}
        specialist:
          {hero.strength: 1, hero.dexterity: 5, hero.stamina: 1, hero.wits: 5, hero.composure: 1, hero.resolve: 1,
           hero.weaponry: 5}
    claims:
      - says: Against sonic rifles, the specialist does worse than the even spread
        metric: the Jedi.win
        of: {build: specialist}
        at_most: {build: even spread}
