"""What the rules see: sheets reduced to whole numbers, and the state that changes in play."""

from typing import TypedDict

from tenagain.files.values import Choice


class Skill(Choice):
    WEAPONRY, BRAWL, FIREARMS = range(3)


class Damage(Choice):
    LETHAL, BASHING = range(2)


class Scale(Choice):
    INDIVIDUAL, GROUP, UNIT = range(3)


class Fire(Choice):
    SINGLE, BURST, FULL_AUTO, WIDE_BURST, WIDE_AUTO = range(5)


class Zone(Choice):
    NEAR, FAR = range(2)


class Manner(Choice):
    """How an attack is resolved."""

    NORMAL, DUEL, DEFLECT, INTO_DUEL = range(4)


class Explosive(TypedDict):
    far_successes: int
    far_dice: int
    near_radius: int
    far_radius: int
    again: int
    damage: Damage
    simple: bool
    delayed: bool


class Weapon(TypedDict):
    pool: int
    """The wielder's attribute, skill and specialty."""
    bonus: int
    again: int
    skill: Skill
    damage: Damage
    halves_armor: bool
    heavy: bool
    net: bool
    launches: bool
    deflectable: bool
    deflect_cost: int
    redirect_cost: int
    energy_field: bool
    energy_blade: bool
    blocks: bool
    short_range: int
    reach: int
    area: int
    primes: bool
    fires_every: int
    shell: Explosive


class Armor(TypedDict):
    rating: int
    primitive: bool
    removes_successes: bool


class Condition(TypedDict):
    """All zero for a fresh character."""

    boxes: int
    lethal_boxes: int
    lethal_taken: int
    bashing_taken: int
    clinched: bool
    tangled: bool
    caught: bool
    bare_handed: bool
    willpower_spent: int


class ThisRound(TypedDict):
    """All zero as a round starts."""

    defense_lost: int
    blocked: bool
    deflecting: bool
    budget: int
    defenseless: bool
    all_out: bool
    dodging: bool
    bracing: bool
    """Whether it will spend Willpower on its next use of Defense."""


class Fighter(TypedDict):
    scale: Scale
    health: int
    defense: int
    block: int
    always_blocks: bool
    deflect: int
    defends_shots: bool
    athletics: int
    """The pool: dexterity and the skill."""
    cornered: bool
    weapon: Weapon
    armor: Armor
    now: Condition
    round: ThisRound
