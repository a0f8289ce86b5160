title: How many shooters overwhelm a Jedi?
answer: >
  When both sides play well, it takes {even.before where Willpower: the troopers spend theirs} stormtroopers who each spend
  their four Willpower, or {even.before where Willpower: only the knight has any} who have none. With Willpower, three
  beat the knight {empire.win where Willpower: the troopers spend theirs, troopers.count: 3} of the time, and four
  {empire.win where Willpower: the troopers spend theirs, troopers.count: 4}. Between passive fighters it takes
  {passive.before where Jedi: knight}, and in each case all start within reach of the lightsaber.
description: >
  A Jedi's Defense wears down with each shot, and the deflection budget is rolled only once a round. The
  shooters are stormtroopers, who start within reach of the lightsaber.
ruleset: starwars
run: {precision: 0.7%}
parts:
  good play:
    title: When both sides play well
    fight:
      play: best
      sides:
        the Jedi:
          hero: jedi_knight
        empire:
          troopers: stormtrooper
    sweep:
      troopers.count: 3..7
    vary:
      Willpower:
        the troopers spend theirs: {}
        only the knight has any: {troopers.willpower: 0}
    claims:
      - says: A Jedi knight usually beats four troopers
        metric: the Jedi.win
        of: {troopers.count: 4, Willpower: the troopers spend theirs}
        at_least: 50%
        expect: fails
      - says: A Jedi knight usually beats three troopers
        metric: the Jedi.win
        of: {troopers.count: 3}
        at_least: 50%
      - says: A Jedi knight usually beats five troopers who have no Willpower
        metric: the Jedi.win
        of: {troopers.count: 5, Willpower: only the knight has any}
        at_least: 50%
    studies:
      - {kind: solve, name: even, title: How many make the fight even, for: troopers.count, target: 50%}
      - kind: tactics
        title: Who gains from playing well against four
        where: {troopers.count: 4, Willpower: the troopers spend theirs}
  singly:
    title: Passive fighters, one by one
    fight:
      play: plain
      sides:
        the Jedi:
          hero: jedi_knight
        empire:
          troopers: stormtrooper
    sweep:
      troopers.count: 1..10
    vary: &jedi
      Jedi:
        padawan: {hero.from: padawan}
        knight: {}
        knight who redirects: {hero.tactics.redirect: true}
    claims:
      - says: A Jedi knight usually beats four troopers
        metric: the Jedi.win
        of: {Jedi: knight, troopers.count: 1..4}
        at_least: 50%
      - says: Six troopers usually overwhelm a knight
        metric: the Jedi.win
        of: {Jedi: knight, troopers.count: 6..10}
        at_most: 50%
      - says: Redirecting shots is never worse than saving the budget
        metric: the Jedi.win
        of: {Jedi: knight who redirects}
        at_least: {Jedi: knight}
        within: 2%
        expect: fails
    studies:
      - {kind: solve, name: passive, title: How many make the fight even, for: troopers.count, target: 50%}
  groups:
    title: Passive fighters, in Groups of up to eight
    fight:
      play: plain
      sides:
        the Jedi:
          hero: jedi_knight
        empire:
          troopers: {from: stormtrooper, group_size: 8}
    sweep:
      troopers.count: [8, 16, 24, 32, 40]
    vary: *jedi
    claims:
      - says: A Jedi knight usually beats sixteen troopers in Groups
        metric: the Jedi.win
        of: {Jedi: knight, troopers.count: [8, 16]}
        at_least: 50%
      - says: Thirty-two troopers in Groups usually overwhelm a knight
        metric: the Jedi.win
        of: {Jedi: knight, troopers.count: [32, 40]}
        at_most: 50%
