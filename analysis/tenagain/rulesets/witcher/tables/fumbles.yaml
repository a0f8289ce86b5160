source: The core book's fumble table
# By the amount subtracted. More than 10 counts as 10.
armed_attack:
  6: {staggered: true}
  7: {weapon_lost: true}
  8: {reliability: d10}
  9: {hits_self: true}
  10: {hits_ally: true}
ranged_attack:
  8: {weapon_lost: true}
  9: {weapon_lost: true}
  10: {hits_ally: true}
armed_defence:
  6: {reliability: d6}
  7: {weapon_lost: true}
  8: {prone: true, stun_save: true}
  9: {reliability: 2d6}
  10: {hits_self: true}
unarmed:
  6: {staggered: true}
  7: {prone: true}
  8: {prone: true, stun_save: true}
  9: {prone: true, stun_save: true, head_damage: d6}
  10: {prone: true, stun_save: true, head_damage: d6, lethal: true}
