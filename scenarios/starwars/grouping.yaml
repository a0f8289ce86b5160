title: Does grouping the enemy favour the heroes?
answer: >
  Yes. When both sides play well, three gunfighters beat four troopers {good play.heroes.win where fought as: individuals}
  of the time if those fight as individuals, and {good play.heroes.win where fought as: one Group} if they are one Group.
  Between passive fighters, grouping never cost the heroes more than a point of win chance, in any case tried where they
  had something to lose.
description: >
  The article tells game masters to run enemies as Groups, because that favours the heroes. A Group has
  one member's Health, halves the damage that it takes, and deals double to two targets. So it is worth
  a fixed number of people, whatever its head count.
ruleset: starwars
run: {precision: 0.7%}
parts:
  good play:
    title: Four troopers, when both sides play well
    fight:
      play: best
      sides:
        heroes:
          smuggler: smuggler
          hunter: bounty_hunter
          ally: rebel_soldier
        empire:
          troopers: {from: stormtrooper, count: 4}
    vary:
      fought as:
        individuals: {troopers.group_size: 1}
        one Group: {troopers.group_size: 8}
    claims:
      - says: When both sides play well, grouping four troopers favours the heroes
        metric: heroes.win
        of: {fought as: one Group}
        at_least: {fought as: individuals}
  passive:
    title: Between passive fighters
    fight:
      play: plain
      sides:
        heroes:
          smuggler: smuggler
          hunter: bounty_hunter
          ally: rebel_soldier
        empire:
          troopers: stormtrooper
    sweep:
      troopers.count: 3..16
    vary:
      fought as:
        individuals: {troopers.group_size: 1}
        Groups of up to 4: {troopers.group_size: 4}
        Groups of up to 8: {troopers.group_size: 8}
      party:
        gunfighters: {}
        with a Jedi: {ally.from: jedi_knight}
        with rifles and heavy armor:
          smuggler.armor and ally.armor: battle
          smuggler.weapon and ally.weapon: heavy_blaster_rifle
    claims:
      - says: Against four to eight troopers, three gunfighters usually win if those are one Group
        metric: heroes.win
        of: {troopers.count: 4..8, party: gunfighters, fought as: Groups of up to 8}
        at_least: 50%
      - says: They usually lose if the same troopers are individuals
        metric: heroes.win
        of: {troopers.count: 4..8, party: gunfighters, fought as: individuals}
        at_most: 50%
      # Past these numbers the heroes win less than 1% against individuals, and so have nothing to lose.
      - says: Against four troopers, grouping never costs gunfighters more than a point of win chance
        metric: heroes.win
        where: {party: gunfighters, troopers.count: 4}
        of: {fought as: [Groups of up to 4, Groups of up to 8]}
        at_least: {fought as: individuals}
        within: 1%
      - says: Against four to eight, grouping never costs a party with a Jedi more than a point of win chance
        metric: heroes.win
        where: {party: with a Jedi, troopers.count: 4..8}
        of: {fought as: [Groups of up to 4, Groups of up to 8]}
        at_least: {fought as: individuals}
        within: 1%
      - says: Against four to six, grouping never costs a party with rifles more than a point of win chance
        metric: heroes.win
        where: {party: with rifles and heavy armor, troopers.count: 4..6}
        of: {fought as: [Groups of up to 4, Groups of up to 8]}
        at_least: {fought as: individuals}
        within: 1%
      - says: Nor does it with only three troopers
        metric: heroes.win
        where: {troopers.count: 3}
        of: {fought as: Groups of up to 8}
        at_least: {fought as: individuals}
        within: 1%
      - says: With three troopers, grouping also spares the heroes wounds
        metric: heroes.damage_taken
        where: {troopers.count: 3}
        of: {fought as: Groups of up to 8}
        at_most: {fought as: individuals}
    plots:
      - {kind: lines, metric: heroes.win, series: fought as}
      - {kind: lines, metric: heroes.damage_taken, series: fought as}
