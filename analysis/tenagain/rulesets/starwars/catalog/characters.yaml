characters:
  stormtrooper:
    dexterity: 3
    firearms: 2
    brawl: 2
    athletics: 2
    weapon: blaster_carbine
    armor: battle
    source: &ours Our own. The article gives no characters
  rebel_soldier:
    {firearms: 2, brawl: 1, athletics: 2, resolve: 3, weapon: blaster_carbine, armor: light, source: *ours}
  smuggler:
    dexterity: 3
    wits: 3
    composure: 3
    firearms: 3
    specialty: true
    brawl: 2
    athletics: 2
    stealth: 2
    weapon: heavy_blaster_pistol
    source: *ours
  bounty_hunter:
    strength: 3
    dexterity: 4
    stamina: 3
    wits: 3
    composure: 3
    firearms: 4
    brawl: 3
    athletics: 3
    weapon: heavy_blaster_rifle
    armor: heavy
    source: *ours
  padawan:
    {dexterity: 3, wits: 3, weaponry: 2, athletics: 2, force_user: true, weapon: lightsaber, source: *ours}
  jedi_knight:
    strength: 3
    dexterity: 4
    stamina: 3
    wits: 3
    composure: 4
    resolve: 3
    weaponry: 4
    specialty: true
    deflection_specialty: true
    brawl: 2
    athletics: 3
    force_user: true
    weapon: lightsaber
    source: *ours
  sith_lord:
    strength: 4
    dexterity: 4
    stamina: 4
    wits: 4
    composure: 3
    resolve: 4
    weaponry: 5
    specialty: true
    brawl: 3
    athletics: 3
    force_user: true
    weapon: lightsaber
    source: *ours
  walker:
    vehicle: true
    pool: 5
    defense: 0
    health: 12
    initiative: 2
    speed: 15
    armor: {rating: 3, removes_successes: true}
    weapon:
      name: walker's cannon
      skill: firearms
      range: 100
      fires_every: 2
      launches: {name: cannon shell, far_dice: 5, near_radius: 2, far_radius: 4, delayed: false}
    source: Our own, from the article's options for heavy vehicles
