title: Do three dice succeed?
ruleset: starwars
roll: {dice: 3}
claims: {says: Three dice mostly succeed, metric: success, at_least: 50%}
