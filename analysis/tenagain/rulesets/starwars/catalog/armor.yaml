armor:
  primitive: {rating: 1, primitive: true, source: &article "Star Wars podle STs (WoD)"}
  light: {rating: 1, athletics: -1, source: *article}
  heavy: {rating: 2, dexterity: -1, athletics: -1, stealth: -1, source: *article}
  battle: {rating: 3, dexterity: -1, athletics: -2, stealth: -2, source: *article}
