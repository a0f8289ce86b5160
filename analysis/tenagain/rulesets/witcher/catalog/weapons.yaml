weapons:
  punch:
    {damage: d6, skill: brawling, types: bludgeoning, unarmed: true, lethal: false, source: &book The core book}
  kick: {damage: d6+4, skill: brawling, types: bludgeoning, unarmed: true, lethal: false, source: *book}
  claws: {damage: 3d6, skill: melee, types: slashing, unarmed: true, source: The core book's drowner and ghoul}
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
  long_bow: {damage: 4d6, reliability: 10, skill: archery, types: piercing, source: *numbers}
  hand_crossbow: {damage: 2d6+2, accuracy: 1, reliability: 5, skill: crossbow, types: piercing, source: *numbers}
  witcher_steel_sword:
    {damage: 4d6+2, reliability: 15, types: [slashing, piercing], armor_piercing: true, source: *numbers}
  witcher_silver_sword: {damage: 1d6+2, silver: 3d6, reliability: 10, types: [slashing, piercing], source: *numbers}
