"""The dice of the naive fight, rolled one at a time, and its fair draws."""

from random import Random


class OwnDice:
    def __init__(self, seed):
        self.random = Random(seed)

    def face(self, faces):
        return int(self.random.random() * faces) + 1

    def total(self, dice):
        return sum(self.face(faces) for faces in dice)

    def happens(self, percent):
        return self.face(100) <= percent

    def exploding(self):
        face = self.face(10)
        return face + self.exploding() if face == 10 else face

    def check(self):
        """What the d10 adds, which for a fumble is negative."""
        rolled = self.exploding()
        return rolled if rolled > 1 else -self.exploding()


def draw_one(dice, choices):
    return choices[0] if len(choices) == 1 else choices[dice.face(len(choices)) - 1]


def order_of_turns(dice, fighters, roll_initiative):
    """Whoever ties draws at once for a place, counted from the last, and swaps with the one who had it."""
    tied = {}
    for fighter in fighters:
        rivals = tied.setdefault(roll_initiative(fighter), [])
        rivals.append(fighter)
        place = draw_one(dice, range(len(rivals))[::-1])
        rivals[place], rivals[-1] = rivals[-1], rivals[place]
    return [fighter for score in sorted(tied, reverse=True) for fighter in tied[score]]
