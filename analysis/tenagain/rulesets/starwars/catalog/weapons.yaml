# The article gives no distances, so every range, reach and area is ours.
weapons:
  light_blaster_pistol:
    {bonus: 1, skill: firearms, range: 20, source: &article "Star Wars podle STs (WoD); distances are ours"}
  heavy_blaster_pistol: {bonus: 2, skill: firearms, range: 20, source: *article}
  blaster_carbine: {bonus: 2, skill: firearms, source: *article}
  heavy_blaster_rifle: {bonus: 3, again: 9, skill: firearms, source: *article}
  automatic_blaster_rifle: {bonus: 2, again: 9, skill: firearms, automatic: true, source: *article}
  e_web: {bonus: 3, again: 9, skill: firearms, automatic: true, source: *article}
  blaster_cannon:
    {bonus: 4, again: 9, skill: firearms, halves_armor: true, heavy: true, deflect_cost: 2, source: *article}
  turbolaser:
    bonus: 4
    again: 8
    skill: firearms
    halves_armor: true
    heavy: true
    range: 500
    deflect_cost: 4
    redirect_cost: 2
    source: Star Wars podle STs (WoD) gives what it costs to deflect; the rest is ours
  sonic_rifle: {bonus: 2, skill: firearms, damage: bashing, deflectable: false, range: 20, source: *article}
  flamethrower:
    bonus: 2
    skill: firearms
    deflectable: false
    reach: 10
    area: 6
    source: Star Wars podle STs (WoD); distances are ours, and so is that it cannot be deflected
  grenade_launcher: {bonus: 2, skill: firearms, launches: small_grenade, primes: true, source: *article}
  net_launcher: {bonus: 2, skill: firearms, net: true, reach: 10, source: *article}

  small_melee: {bonus: 1, skill: brawl, source: *article}
  large_melee: {bonus: 2, skill: brawl, source: *article}
  shock_weapon: {bonus: 3, skill: brawl, damage: bashing, source: *article}
  energy_pike: {bonus: 3, energy_field: true, source: *article}
  vibro_weapon: {bonus: 3, again: 9, source: *article}
  special_vibro_weapon: {bonus: 4, again: 9, source: *article}
  lightsaber: {bonus: 5, again: 8, deflects: true, energy_blade: true, source: *article}
