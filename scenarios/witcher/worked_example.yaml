title: Who wins the article's ambush?
answer: >
  When both sides play well, the witcher wins {play.both} of the time, so two bandits are a real danger. If all are
  passive but for his circling behind, he wins {play.neither}.
description: >
  Two bandits lie in wait for a witcher. The article plays the first round, and leaves open how it ends.
  The command "tenagain trace" on this file replays that round with the article's own rolls. The figures here
  are for the whole fight. The claims have everyone on plain tactics, and the witcher circling behind.
ruleset: witcher
run: {precision: 0.5%}
fight:
  play: plain
  ambush: bandits
  sides:
    hunter:
      witcher: {from: witcher, tactics: {flank: true}}
    bandits:
      bandit: {from: bandit, count: 2}
claims:
  - {says: The witcher wins at least four times in five, metric: hunter.win, at_least: 80%}
  - {says: Two bandits are no real danger to him, metric: hunter.win, at_least: 95%, expect: fails}
studies:
  - {kind: tactics, name: play, title: Who gains from playing well}
replay:
  turns:
    - who: witcher
      blows:
        - {target: bandit 1, aim: head}
        - {target: bandit 2, aim: head, weapon: punch}
    - who: bandit 2
      blows:
        - {feint: true}
        - {defense: parry}
  dice:
    - 4      # stealth 12
    - 6      # stealth 14
    - 5      # awareness 17, so the ambush fails
    - 6      # initiative 16
    - 4      # ours: the article gives the bandits one initiative, and this one needs his own
    - 5      # initiative 11
    - 9      # the sword, at the head, from behind: 23
    - 5      # the dodge: 12
    - 3      # the lesser critical: lost teeth
    - 18     # 4d6, and 22 with the +4
    - 2      # ours: the death save at once
    - 4      # the fist: 10
    - 8      # the dodge: 18
    - 10+7   # the feint: 20
    - 7      # awareness: 19
    - 6      # the bandit's sword: 21
    - 6      # the parry: 20
    - 2      # the torso
    - 11     # 2d6, and 13 with the +2
    - 1      # ours: the fallen bandit's death save on his turn
