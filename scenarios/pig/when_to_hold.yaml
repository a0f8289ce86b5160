title: Is holding at 20 the best fixed rule in Pig?
answer: >
  No. Against a rival who holds at 20, the best fixed pot is {best.best}, as four such turns make 100. It wins
  {twenty.against} of games, where holding at 20 wins {twenty.value}, and perfect play {good play.first.win}, all for the
  player who goes first.
description: >
  A roll adds to the pot on average as long as the pot is below 20, so "hold at 20" is the usual advice.
  Here one player holds at each size of pot in turn, against a rival who holds at 20. The player goes first.
ruleset: pig
run: {precision: 0.1%}
parts:
  fixed:
    title: Holding at a fixed pot
    fight:
      play: plain
      sides:
        first: {player: player}
        second: {rival: player}
    sweep:
      player.threshold: 12..34
    claims:
      - name: twenty
        says: No other fixed pot beats holding at 20
        metric: first.win
        of: {player.threshold: 20}
        at_least: {player.threshold: [12..19, 21..34]}
        expect: fails
      - name: fair
        says: Between equal players, going first is worth at most two points
        metric: first.win
        of: {player.threshold: 20}
        at_most: 52%
        expect: fails
    studies:
      - {kind: best_choice, name: best, title: The best pot to hold at, among: player.threshold}
    plots:
      - {kind: lines, metric: first.win}
  good play:
    title: When the first player plays perfectly
    fight:
      play: {first: perfect}
      sides:
        first: {player: player}
        second: {rival: player}
