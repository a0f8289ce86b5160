game: A d20 party
sheet: {hp: 7, armor: 15, attack: 4, speed: 2, damage: 1d6, bonus: 2, heals: 0, blasts: 0, save: 1}
health: hp
initiative: d20 + me.speed
conditions:
  dazed: {skips_turn: true}
actions:
  heal:
    target: ally
    needs: me.heals > 0
    when: target.hp * 2 <= target.full.hp
    do: |
      me.heals -= 1
      target.hp = min(target.full.hp, target.hp + d8 + 3)
  blast:
    needs: me.blasts > 0 and enemies >= 3
    do: |
      me.blasts -= 1
      let harm = 2d6
      for foe in enemies limit 3:
        if d20 + foe.save >= 13: foe.hp -= harm / 2
        else: foe.hp -= harm
  strike:
    target: enemy
    do: |
      let roll = d20
      if roll = 20:
        target.hp -= me.damage + me.damage + me.bonus
        target.dazed = 1
      else if roll > 1 and roll + me.attack >= target.armor:
        target.hp -= me.damage + me.bonus
catalog:
  characters:
    knight: {hp: 12, armor: 18, attack: 5, damage: 1d8, bonus: 3}
    cleric: {from: knight, hp: 10, armor: 16, heals: 2}
    rogue: {from: knight, hp: 9, armor: 14}
    wizard: {from: knight, hp: 8, armor: 12, blasts: 1}
    goblin: {}
