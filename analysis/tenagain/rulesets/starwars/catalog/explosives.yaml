# The near attack is always twice the far one, so only the far one is written.
explosives:
  small_grenade:
    far_successes: 1
    far_dice: 2
    near_radius: 3
    far_radius: 6
    delayed: false
    source: &article "Star Wars podle STs (WoD)"
  standard_grenade: {far_successes: 2, far_dice: 3, near_radius: 4, far_radius: 8, source: *article}
  heavy_grenade: {far_successes: 3, far_dice: 3, near_radius: 5, far_radius: 10, source: *article}
  stun_grenade:
    {far_successes: 3, far_dice: 3, near_radius: 5, far_radius: 10, damage: bashing, source: *article}
  thermal_detonator:
    {far_successes: 4, far_dice: 6, near_radius: 25, far_radius: 50, again: 9, source: *article}
