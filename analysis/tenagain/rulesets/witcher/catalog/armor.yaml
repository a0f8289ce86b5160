armor:
  double_woven_hood: {head: 5, source: &book The core book}
  chain_coif: {head: 12, category: medium, source: *book}
  great_helm: {head: 20, narrows_sight: true, category: heavy, source: *book}
  gambeson: {torso: 3, arms: 3, source: *book}
  double_woven_gambeson: {torso: 8, arms: 8, source: *book}
  brigandine: {torso: 12, arms: 12, encumbrance: 1, category: medium, source: *book}
  plate: {torso: 20, arms: 20, encumbrance: 2, category: heavy, source: *book}
  padded_trousers: {legs: 5, source: &ours Our own}
  armored_trousers: {legs: 12, category: medium, source: *ours}
  plate_greaves: {legs: 20, encumbrance: 1, category: heavy, source: *ours}
