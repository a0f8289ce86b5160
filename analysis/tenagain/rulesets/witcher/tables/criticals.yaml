source: The core book's critical tables. Only what acts in a fight is kept
rows:
  - location: leg
    simple: {name: sprained leg, mobility: -2}
    complex: {name: fractured leg, mobility: -3}
    difficult: {name: badly broken leg, quarter_mobility: 1, bleed: 1}
    deadly: {name: lost leg, quarter_mobility: 1, bleed: 1}
  - location: arm
    simple: {name: sprained arm, arm: -2}
    complex: {name: fractured arm, arm: -3}
    difficult: {name: useless arm, arm_useless: 1, bleed: 1}
    deadly: {name: lost arm, arm_useless: 1, bleed: 1}
  - location: torso
    simple: {name: foreign object, quarter_recovery: 1}
    complex: {name: broken ribs, body: -2, ref: -1, dex: -1}
    difficult: {name: punctured lung, body: -3, spd: -3, suffocation: 1}
    deadly: {name: septic shock, quarter_stamina: 1, intelligence: -3, will: -3, ref: -3, dex: -3, poison: 1}
  - location: torso
    simple: {name: cracked ribs, body: -2}
    complex: {name: ruptured spleen, bleed: 1, save_every: 5}
    difficult: {name: torn stomach, actions: -2, damage_a_round: 4}
    deadly: {name: damaged heart, death_save: 1, bleed: 1, quarter_stamina: 1, quarter_spd: 1, quarter_body: 1}
  - location: head
    simple: {name: scar}
    complex: {name: lost teeth}
    difficult: {name: concussion, intelligence: -2, ref: -2, dex: -2, save_every_d6: 1}
    deadly: {name: damaged eye, dex: -4, awareness: -5, bleed: 1}
  - location: head
    simple: {name: cracked jaw}
    complex: {name: minor head wound, intelligence: -1, will: -1, stun: -1}
    difficult: {name: fractured skull, intelligence: -1, dex: -1, head_multiplier: 1, bleed: 1}
    deadly: {name: killing blow, death: 1}
