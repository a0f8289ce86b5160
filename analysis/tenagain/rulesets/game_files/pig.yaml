game: Pig
about: >
  Roll a die as often as you dare, and add each roll to the pot. A 1 loses the pot and ends the turn.
  To hold is to bank the pot. The first to reach the finish wins.
source: Pig is a folk dice game, which John Scarne described in 1945.

numbers: {finish: 100}

sheet:
  in_play: 1     # a player who reaches the finish takes this from the other
  score: 0
  pot: 0
  threshold: 20  # a plain player banks a pot of this size
health: in_play

actions:
  hold:
    needs: me.pot > 0
    when: me.pot >= me.threshold
    do: |
      me.score += me.pot
      me.pot = 0
  push:
    target: enemy
    cost: 0
    do: |
      let face = d6
      if face = 1:
        me.pot = 0
        end turn
      me.pot += face
      if me.score + me.pot >= finish: target.in_play = 0

catalog:
  characters:
    player: {source: ours}
