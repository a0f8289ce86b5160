game: My game

sheet:                       # what every character has, with its default
  hp: 10
  armor: 12
  attack: 3
  speed: 0
  damage: 1d6                # a formula, which is rolled anew each time that it is read

health: hp                   # a fighter is down when this is 0 or less
initiative: d20 + me.speed   # the highest goes first

actions:                     # a fighter takes the first one that it can
  strike:
    target: enemy
    do: |
      if d20 + me.attack >= target.armor:
        target.hp -= me.damage

catalog:
  characters:
    hero: {hp: 14, armor: 15, attack: 5, damage: 1d8 + 2}
    goblin: {hp: 6, speed: 2}
