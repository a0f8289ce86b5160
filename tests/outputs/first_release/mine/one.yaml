ruleset: starwars
roll: {dice: 1}
