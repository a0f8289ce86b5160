"""What the rules see."""

from typing import Annotated, TypedDict

from tenagain.engine.fight.field import Field, Seat
from tenagain.engine.records import Capacity
from tenagain.files.values import Choice
from tenagain.limits import COMBATANTS
from tenagain.rulesets.witcher.book import Book, Location, Wound
from tenagain.rulesets.witcher.rulings import Rulings
from tenagain.rulesets.witcher.tactics import Tactics

NOBODY = -1
ByLocation = Annotated[list[int], Capacity(len(Location))]


class Shoots(Choice):
    NO, BOW, CROSSBOW = range(3)


class Piercing(Choice):
    NONE, ARMOR_PIERCING, IMPROVED = range(3)


class Back(Choice):
    OPEN, WALL, ALLY = range(3)


class Weapon(TypedDict):
    skill: int
    """The wielder's, without the stat."""
    accuracy: int
    table: int
    flat: int
    monster_table: int
    """Against a monster, with any silver."""
    monster_flat: int
    silver: bool
    types: int
    """One bit a damage type."""
    piercing: Piercing
    shoots: Shoots
    unarmed: bool
    lethal: bool


class Condition(TypedDict):
    hp: int
    sta: int
    ref: int
    dex: int
    intelligence: int
    damage_bonus: int
    armor: ByLocation
    reliability: int
    shield: int
    weapon_lost: bool
    """Stuck or dropped, until an action gets it back."""
    weapon_unusable: bool
    stunned: bool
    staggered: int
    """How many ends of its own turns that lasts."""
    prone: bool
    evading: bool
    defences: int
    mobbed_by: int
    foe: int
    """The target of its latest blow, if that was in melee."""
    counted_on: int
    """Whom it counts towards outnumbering."""
    suffered: int
    """One bit a critical wound."""
    dying: bool
    dead: bool
    death_saves: int
    damage_taken: int
    hits: int
    criticals: int


class Injuries(Wound):
    """The sum of a fighter's wounds."""

    next_save: int
    next_random_save: int


class Stats(TypedDict):
    ref: int
    dex: int
    body: int
    intelligence: int


class Fighter(TypedDict):
    seat: Seat
    now: Condition
    injuries: Injuries
    tactics: Tactics
    weapon: Weapon
    fists: Weapon
    stats: Stats
    dodge: int
    athletics: int
    block: int
    awareness: int
    """These four are skills, without the stat."""
    stealth: int
    deceit: int
    """These two are whole bases: no wound changes them in time."""
    stun: int
    recovery: int
    threshold: int
    monster: bool
    resists_all: bool
    resists_all_but_silver: bool
    resists: int
    susceptible: int
    armor_resists: ByLocation
    cover: int
    narrow_sight: bool
    back: Back
    npc: bool
    modifier: int
    fresh: Condition


class Battle(TypedDict):
    ambushers: int
    """The side that tries an ambush, or NOBODY."""
    ambush_round: int
    """1 if the first round is the ambushers', and otherwise 0."""
    acting: int
    one_turn: bool
    """Whether the trial ends with this turn, so that nothing later matters."""
    rulings: Rulings
    book: Book
    field: Field
    fighters: Annotated[list[Fighter], Capacity(COMBATANTS)]
