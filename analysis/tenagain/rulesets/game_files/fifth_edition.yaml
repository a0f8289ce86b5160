# Left out: the map (everyone is in reach), reactions, cover, hiding, surprise, concentration, most spells and
# class features, spells cast with higher slots, and attacks on the fallen. The manual lists the rest.
game: Fifth-edition basics
about: >
  An attack hits if a d20 plus a bonus reaches the target's armor class, and its damage comes off hit points.
  A short rest between two fights gives some of those back. Everyone is in reach, as there is no map.
source: >
  This work includes material taken from the System Reference Document 5.1 ("SRD 5.1") by Wizards of the Coast LLC
  and available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under the
  Creative Commons Attribution 4.0 International License available at
  https://creativecommons.org/licenses/by/4.0/legalcode. Its rules are shortened here, and the heroes are ours.

numbers:
  area: 2                      # the foes that burning hands catches

sheet:
  hp: 10
  ac: 10
  dex: 0                       # the modifier, for initiative
  str_save: 0
  dex_save: me.dex
  con_save: 0
  attacks: 1
  to_hit: 0
  critical_from: 20
  weapon: {dice: 1d4, bonus: 0, type: bludgeoning, ranged: false, inflicts: none, dc: 10}
  resists: []
  vulnerable: []
  immune: []
  pack_tactics: false
  undead_fortitude: false
  sneak_dice: 0
  second_winds: 0
  action_surges: 0
  slots: 0
  spells: []
  spell_dc: 13
  healing: 0                   # what a second wind or a healing word gives back
  hit_dice: 0
  hit_die: 0                   # what one of them gives back
  death_saves: false
  saves_made: 0
  saves_failed: 0
  dead: false
health: hp
initiative: d20 + me.dex
actions_per_turn: me.attacks

conditions:
  prone:
    ends: never
    rules:
      triggers:
        turn_start: "if not me.paralyzed: me.prone = 0"
  poisoned: {ends: never}
  paralyzed:                   # its number is the DC of the save that ends it
    skips_turn: true
    ends: never
    rules:
      triggers:
        turn_end: "if d20 + me.con_save >= me.paralyzed: me.paralyzed = 0"
  bonus_spent: {ends: start}
  sneak_spent: {ends: start}

actions:
  healing_word:                # a bonus action, for an ally who is dying
    target: fallen
    cost: 0
    needs: healing_word in me.spells and me.slots > 0 and not me.bonus_spent and not target.dead
    do: |
      me.slots -= 1
      me.bonus_spent = 1
      target.regain(me.healing)
  second_wind:
    cost: 0
    needs: me.second_winds > 0 and not me.bonus_spent
    when: me.hp <= me.full.hp / 2
    do: |
      me.second_winds -= 1
      me.bonus_spent = 1
      regain(me.healing)
  action_surge:
    target: enemy
    cost: 0
    needs: me.action_surges > 0
    do: |
      me.action_surges -= 1
      repeat me.attacks:
        if not target.down: swing(target)
  burning_hands:
    needs: burning_hands in me.spells and me.slots > 0 and not me.bonus_spent
    when: enemies >= 2
    do: |
      me.slots -= 1
      let flames = 3d6
      for foe in enemies limit area:
        let saves = not foe.paralyzed and d20 + foe.dex_save >= me.spell_dc
        foe.suffer(if saves then flames / 2 else flames, fire, false)
      end turn
  attack:
    target: enemy
    do: swing(target)

moves:
  swing(foe): |
    let close = not me.weapon.ranged
    let helped = foe.paralyzed or (foe.prone and close) or (me.pack_tactics and allies > 1)
    let hindered = me.poisoned or (foe.prone and not close)
    let roll = if helped = hindered then d20 else if helped then 2d20kh1 else 2d20kl1
    if roll = 1 or (roll < me.critical_from and roll + me.to_hit < foe.ac): return
    let critical = roll >= me.critical_from or (foe.paralyzed and close)
    let damage = me.weapon.bonus
    repeat 1 + critical: damage += me.weapon.dice
    if me.sneak_dice and not me.sneak_spent and (helped > hindered or (allies > 1 and helped = hindered)):
      me.sneak_spent = 1
      damage += (me.sneak_dice * (1 + critical))d6
    foe.suffer(max(0, damage), me.weapon.type, critical)
    if me.weapon.inflicts != none: foe.resist(me.weapon.inflicts, me.weapon.dc)
  suffer(damage, type, critical): |
    if type in me.immune: return
    if type in me.resists: damage = damage / 2
    if type in me.vulnerable: damage = damage * 2
    if damage < me.hp: me.hp -= damage
    else if me.undead_fortitude and not critical and type != radiant and d20 + me.con_save >= 5 + damage: me.hp = 1
    else:
      me.dead = not me.death_saves or damage - me.hp >= me.full.hp
      me.hp = 0
      me.prone = me.death_saves
  resist(condition, dc): |
    if me.down or condition in me.immune: return
    if condition = prone:
      if me.paralyzed or d20 + me.str_save < dc: me.prone = 1
    else if d20 + me.con_save < dc:
      if condition = poisoned: me.poisoned = 1
      if condition = paralyzed: me.paralyzed = dc
  regain(points): |
    me.hp = min(me.full.hp, me.hp + points)
    me.saves_made = 0
    me.saves_failed = 0

triggers:
  down_turn: |                 # a death save. Three that are made leave the hero stable
    if me.dead or me.saves_made = 3: return
    let roll = d20
    if roll = 20: regain(1)
    else if roll >= 10: me.saves_made += 1
    else: me.saves_failed += if roll = 1 then 2 else 1
    me.dead = me.saves_failed >= 3

rest: |                        # a short rest. A hero spends hit dice while below three quarters
  if me.dead: return
  me.second_winds = me.full.second_winds
  me.action_surges = me.full.action_surges
  repeat me.hit_dice:
    if me.hp >= me.full.hp * 3 / 4: stop
    me.hit_dice -= 1
    regain(me.hit_die)

catalog:
  characters:
    # Four heroes of level 3
    fighter: {hp: 28, ac: 18, dex: 1, str_save: 5, con_save: 4, to_hit: 5, critical_from: 19, second_winds: 1,
      action_surges: 1, healing: 1d10 + 3, hit_dice: 3, hit_die: 1d10 + 2, death_saves: true,
      weapon: {dice: 1d8, bonus: 5, type: slashing}, source: ours}
    cleric: {hp: 24, ac: 18, str_save: 2, con_save: 2, to_hit: 4, slots: 6, spells: [healing_word], healing: 1d4 + 6,
      hit_dice: 3, hit_die: 1d8 + 2, death_saves: true, weapon: {dice: 1d6, bonus: 2}, source: ours}
    rogue: {hp: 21, ac: 15, dex: 3, dex_save: 5, con_save: 1, to_hit: 5, sneak_dice: 2, hit_dice: 3,
      hit_die: 1d8 + 1, death_saves: true, weapon: {dice: 1d8, bonus: 3, type: piercing}, source: ours}
    wizard: {hp: 17, ac: 12, dex: 2, str_save: -1, con_save: 1, to_hit: 5, slots: 6, spells: [burning_hands],
      hit_dice: 3, hit_die: 1d6 + 1, death_saves: true, weapon: {dice: 1d10, type: fire, ranged: true}, source: ours}
    # Monsters, each with its main attack
    kobold: {hp: 5, ac: 12, dex: 2, str_save: -2, con_save: -1, to_hit: 4, pack_tactics: true,
      weapon: {dice: 1d4, bonus: 2, type: piercing}, source: SRD 5.1}
    goblin: {hp: 7, ac: 15, dex: 2, str_save: -1, to_hit: 4,
      weapon: {dice: 1d6, bonus: 2, type: slashing}, source: SRD 5.1}
    wolf: {hp: 11, ac: 13, dex: 2, str_save: 1, con_save: 1, to_hit: 4, pack_tactics: true,
      weapon: {dice: 2d4, bonus: 2, type: piercing, inflicts: prone, dc: 11}, source: SRD 5.1}
    skeleton: {hp: 13, ac: 13, dex: 2, con_save: 2, to_hit: 4, vulnerable: [bludgeoning], immune: [poison, poisoned],
      weapon: {dice: 1d6, bonus: 2, type: piercing}, source: SRD 5.1}
    zombie: {hp: 22, ac: 8, dex: -2, str_save: 1, con_save: 3, to_hit: 3, undead_fortitude: true,
      immune: [poison, poisoned], weapon: {dice: 1d6, bonus: 1}, source: SRD 5.1}
    drow: {hp: 13, ac: 15, dex: 2, to_hit: 4,
      weapon: {dice: 1d6, bonus: 2, type: piercing, ranged: true, inflicts: poisoned, dc: 13}, source: SRD 5.1}
    orc: {hp: 15, ac: 13, dex: 1, str_save: 3, con_save: 3, to_hit: 5,
      weapon: {dice: 1d12, bonus: 3, type: slashing}, source: SRD 5.1}
    thug: {hp: 32, ac: 11, str_save: 2, con_save: 2, attacks: 2, to_hit: 4, pack_tactics: true,
      weapon: {dice: 1d6, bonus: 2}, source: SRD 5.1}
    ghoul: {hp: 22, ac: 12, dex: 2, str_save: 1, to_hit: 4, immune: [poison, poisoned],
      weapon: {dice: 2d4, bonus: 2, type: slashing, inflicts: paralyzed, dc: 10}, source: SRD 5.1}
    specter: {hp: 22, ac: 12, dex: 2, str_save: -5, to_hit: 4,
      resists: [acid, cold, fire, lightning, thunder, bludgeoning, piercing, slashing],
      immune: [necrotic, poison, poisoned, paralyzed, prone], weapon: {dice: 3d6, type: necrotic}, source: SRD 5.1}
    ogre: {hp: 59, ac: 11, dex: -1, str_save: 4, con_save: 3, to_hit: 6,
      weapon: {dice: 2d8, bonus: 4}, source: SRD 5.1}
