title: What does it take to stop a walker?
answer: >
  When both sides play well, one soldier with a blaster cannon is enough: he wins
  {cannon.rebels.win where play: both play well, distance: 20} of the time from 20 m, and
  {cannon.rebels.win where play: both play well, distance: 60} from 60 m. Between passive fighters he wins
  {cannon.rebels.win where play: passive, distance: 20} and {cannon.rebels.win where play: passive, distance: 60}.
  With carbines from 20 m, it takes {even.before where armed with: carbines, spacing: 5} passive soldiers who keep 5 m apart to
  win more often than not, or {even.before where armed with: carbines, spacing: 2} who stand 2 m apart, and the walker's sheet is our own.
description: >
  A walker's plating removes successes instead of dice, except against a heavy weapon. It fires a blast
  every second round. The walker's sheet is our own, built from the article's options for vehicles.
  It cannot dive. The soldiers stand in a line: 2 m apart, one shell reaches up to five of them, and
  5 m apart only one.
ruleset: starwars
run: {precision: 0.7%}
parts:
  cannon:
    title: One blaster cannon, by distance and by style of play
    fight:
      sides:
        rebels:
          soldier: {from: rebel_soldier, weapon: blaster_cannon}
        empire:
          walker: walker
    sweep:
      distance: [20, 60]
      play: {both play well: best, passive: plain}
    claims:
      - says: When both sides play well, a single blaster cannon usually stops it
        metric: rebels.win
        of: {play: both play well}
        at_least: 50%
    plots:
      - {kind: bars, metric: rebels.win}
  passive:
    title: Passive fighters, from 20 m
    fight:
      distance: 20
      sides:
        rebels:
          soldiers: rebel_soldier
        empire:
          walker: walker
    sweep:
      soldiers.count: 1..8
      spacing: [2, 5]
    vary:
      armed with:
        carbines: {}
        heavy rifles: {soldiers.weapon: heavy_blaster_rifle}
        carbines and a heavy grenade each: {soldiers.grenades: {heavy_grenade: 1}}
        blaster cannons: {soldiers.weapon: blaster_cannon}
    claims:
      - says: Five soldiers with carbines usually lose
        metric: rebels.win
        of: {armed with: carbines, soldiers.count: 1..5}
        at_most: 50%
        expect: fails
      - says: A single blaster cannon usually stops it
        metric: rebels.win
        of: {armed with: blaster cannons}
        at_least: 50%
      - says: Five soldiers with a heavy grenade each usually stop it
        metric: rebels.win
        of: {armed with: carbines and a heavy grenade each, soldiers.count: 5..8}
        at_least: 50%
      - says: Carbines alone usually lose, however many there are
        metric: rebels.win
        of: {armed with: carbines}
        at_most: 50%
        expect: fails
    studies:
      - {kind: solve, name: even, title: How many make the fight even, for: soldiers.count, target: 50%}
    plots:
      - {kind: lines, metric: rebels.win}
      - {kind: lines, metric: soldiers.down}
