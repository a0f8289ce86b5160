title: Which monsters can a lone witcher take?
answer: >
  When both sides play well, he has no good odds against anything large: with silver he beats a werewolf
  {the witcher.win where playing well: both, monster.from: werewolf} of the time, a golem
  {the witcher.win where playing well: both, monster.from: golem} and a griffin
  {the witcher.win where playing well: both, monster.from: griffin}. If he alone plays well, he beats a werewolf
  {the witcher.win where playing well: the witcher alone, monster.from: werewolf}, a golem
  {the witcher.win where playing well: the witcher alone, monster.from: golem}, a wyvern
  {the witcher.win where playing well: the witcher alone, monster.from: wyvern} and a griffin
  {the witcher.win where playing well: the witcher alone, monster.from: griffin} of the time. Between passive fighters
  he beats a nekker, a ghoul or a drowner at least {small.value} of the time, and in no case has he signs, potions or oils.
description: >
  A monster halves the damage of all but silver and fire, and silver adds its own dice against it. The witcher is
  the article's, with no signs, potions or oils. Each monster fights alone, with its first weapon.
ruleset: witcher
run: {trials: 20000}  # as for the Signs, so that the same fights get the same numbers
parts:
  good play:
    title: With silver, by who plays well
    fight:
      sides:
        the witcher:
          witcher: {from: witcher, weapon: witcher_silver_sword}
        lair:
          monster: werewolf
    sweep:
      monster.from: [werewolf, golem, wyvern, griffin]
    vary:
      playing well:
        both: {play: best}
        the witcher alone: {play: {the witcher: best}}
    claims:
      - says: When both play well, he beats one of these two times in three
        metric: the witcher.win
        of: {playing well: both}
        at_least: 66%
        in: some
        expect: fails
      - says: When both play well, a wyvern or a griffin usually beats him
        metric: the witcher.win
        of: {playing well: both, monster.from: [wyvern, griffin]}
        at_most: 50%
      - says: When he alone plays well, he usually beats a werewolf
        metric: the witcher.win
        of: {playing well: the witcher alone, monster.from: werewolf}
        at_least: 50%
    plots:
      - {kind: bars, metric: the witcher.win, x: monster.from}
  passive:
    title: Passive fighters, with either sword
    fight:
      sides:
        the witcher:
          witcher: witcher
        lair:
          monster: nekker
    sweep:
      monster.from: [nekker, ghoul, drowner, werewolf, golem, wyvern, griffin]
      witcher.weapon:
        steel: witcher_steel_sword
        silver: witcher_silver_sword
    claims:
      - name: small
        says: With either sword, he beats a nekker, a ghoul or a drowner nine times in ten
        metric: the witcher.win
        of: {monster.from: [nekker, ghoul, drowner]}
        at_least: 90%
      - says: With silver, he usually beats a werewolf
        metric: the witcher.win
        of: {monster.from: werewolf, witcher.weapon: silver}
        at_least: 50%
        expect: fails
      - says: Even with silver, a golem, a wyvern or a griffin usually beats him
        metric: the witcher.win
        of: {monster.from: [golem, wyvern, griffin]}
        at_most: 50%
      - says: Silver is never worse than steel
        metric: the witcher.win
        of: {witcher.weapon: silver}
        at_least: {witcher.weapon: steel}
    plots:
      - {kind: bars, metric: the witcher.win, x: monster.from}
