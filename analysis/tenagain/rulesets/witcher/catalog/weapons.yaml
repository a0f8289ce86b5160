weapons:
  punch:
    {damage: d6, skill: brawling, types: bludgeoning, unarmed: true, lethal: false, source: &book The core book}
  kick: {damage: d6+4, skill: brawling, types: bludgeoning, unarmed: true, lethal: false, source: *book}
  claws:
    damage: 3d6
    skill: melee
    types: slashing
    unarmed: true
    body_bonus: false
    rate_of_fire: 1
    source: The core book's drowner and ghoul
  bite:
    from: claws
    damage: 3d6+2
    accuracy: -1
    types: piercing
    bleed: 25%
    source: &compendiums Public compendiums of the game's monsters; types are our choice
  nekker_claws: {from: claws, damage: 2d6, source: *compendiums}
  werewolf_claws: {from: claws, damage: 4d6+2, rate_of_fire: 2, bleed: 25%, source: *compendiums}
  werewolf_bite: {from: claws, damage: 5d6, types: piercing, bleed: 75%, source: *compendiums}
  griffin_claws: {from: claws, damage: 6d6, rate_of_fire: 2, source: *compendiums}
  griffin_bite: {from: claws, damage: 7d6+2, types: piercing, bleed: 50%, source: *compendiums}
  wyvern_claws: {from: claws, damage: 6d6, rate_of_fire: 2, source: *compendiums}
  wyvern_bite: {from: claws, damage: 7d6, types: piercing, poison: 25%, source: *compendiums}
  wyvern_tail: {from: claws, damage: 5d6+2, types: piercing, poison: 75%, source: *compendiums}
  golem_fist: {from: claws, damage: 8d6, types: bludgeoning, ablating: true, source: *compendiums}
  dagger:
    damage: 1d6+2
    reliability: 10
    skill: small_blades
    types: [slashing, piercing]
    source: &numbers The core book; skills and types are our choice
  iron_long_sword: {damage: 2d6+2, reliability: 10, types: [slashing, piercing], source: *numbers}
  arming_sword: {damage: 2d6+4, reliability: 15, types: [slashing, piercing], source: *numbers}
  spear: {damage: 3d6, reliability: 10, skill: staff_spear, types: piercing, source: *numbers}
  mace: {damage: 5d6, reliability: 15, skill: melee, types: bludgeoning, source: *numbers}
  long_bow: {damage: 4d6, reliability: 10, skill: archery, range: 100, types: piercing, source: *numbers}
  hand_crossbow:
    {damage: 2d6+2, accuracy: 1, reliability: 5, skill: crossbow, range: 50, types: piercing, source: *numbers}
  witcher_steel_sword:
    {damage: 4d6+2, reliability: 15, types: [slashing, piercing], armor_piercing: true, source: *numbers}
  witcher_silver_sword: {damage: 1d6+2, silver: 3d6, reliability: 10, types: [slashing, piercing], source: *numbers}
