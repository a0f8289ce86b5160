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
    weapon: claws
    monster: true
    npc: true
    source: &book The core book
  ghoul:
    ref: 6
    dex: 7
    body: 6
    will: 5
    skills: {melee: 6, dodge: 6}
    weapon: claws
    monster: true
    npc: true
    source: *book
