title: Is advantage worth +5?
ruleset: d20
attack: {}
sweep:
  armor_class: 6..20
vary:
  edge: {advantage: {advantage: true}, plus five: {bonus: 5}}
claims:
  - {metric: hit, of: {edge: advantage}, at_least: {edge: plus five}, expect: fails}
