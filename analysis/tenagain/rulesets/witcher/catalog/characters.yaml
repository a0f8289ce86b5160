characters:
  witcher:
    ref: 10
    dex: 9
    body: 7
    will: 7
    int: 6
    emp: 3
    spd: 7
    skills: {swordsmanship: 7, brawling: 2, dodge: 5, athletics: 5, stealth: 3, awareness: 6}
    weapon: witcher_steel_sword
    armor: [double_woven_gambeson, padded_trousers]
    source: The article gives his swordsmanship, brawling, awareness, torso armor and damage; the rest is ours
  bandit:
    ref: 6
    dex: 5
    body: 5
    will: 4
    int: 3
    emp: 3
    skills: {swordsmanship: 6, brawling: 4, dodge: 4, athletics: 4, stealth: 3, awareness: 6}
    weapon: iron_long_sword
    armor: 5
    npc: true
    source: The core book; brawling and athletics are ours
  drowner:
    ref: 7
    dex: 7
    body: 6
    will: 4
    skills: {melee: 6, dodge: 5}
    spd: 6
    weapon: claws
    weapons: [claws, bite]
    monster: true
    npc: true
    source: &book The core book
  ghoul:
    ref: 6
    dex: 7
    body: 6
    will: 5
    skills: {melee: 6, dodge: 6}
    spd: 6
    weapon: claws
    weapons: [claws, bite]
    monster: true
    npc: true
    source: *book
  nekker:
    ref: 5
    dex: 7
    body: 3
    will: 4
    spd: 6
    hp: 15
    skills: {melee: 5, dodge: 6}
    weapon: nekker_claws
    monster: true
    npc: true
    source: &compendiums Public compendiums of the game's monsters
  werewolf:
    ref: 8
    dex: 8
    body: 7
    will: 5
    spd: 9
    hp: 60
    armor: 8
    regeneration: 5
    skills: {melee: 9, dodge: 8}
    weapon: werewolf_claws
    weapons: [werewolf_claws, werewolf_bite]
    monster: true
    npc: true
    source: *compendiums
  griffin:
    ref: 10
    dex: 10
    body: 15
    will: 5
    spd: 6
    hp: 100
    armor: 8
    skills: {melee: 9, dodge: 7}
    weapon: griffin_claws
    weapons: [griffin_claws, griffin_bite]
    monster: true
    npc: true
    source: *compendiums
  wyvern:
    ref: 10
    dex: 10
    body: 10
    will: 3
    spd: 7
    hp: 80
    armor: 10
    skills: {melee: 8, dodge: 6}
    weapon: wyvern_claws
    weapons: [wyvern_claws, wyvern_bite, wyvern_tail]
    monster: true
    npc: true
    source: *compendiums
  golem:
    ref: 10
    dex: 6
    body: 13
    will: 4
    spd: 4
    hp: 80
    armor: 20
    skills: {melee: 5, dodge: 4}
    weapon: golem_fist
    monster: true
    npc: true
    source: *compendiums
