source: The article names the die, the range of aims and the multipliers; the rows are the core book's
# The lowest face of the d10 for each. A monster's arm is a limb, and its leg a tail or a wing.
head: {human_from: 1, monster_from: 1, aim: -6, times: 3}
torso: {human_from: 2, monster_from: 2, aim: -1, times: 1}
arm: {human_from: 5, monster_from: 6, aim: -3, times: 1, halved: true}
leg: {human_from: 7, monster_from: 10, aim: -2, times: 1, halved: true}
