"""What the rules see: sheets reduced to whole numbers, the state that changes in play, and the tallies."""

from typing import Annotated, TypedDict

from tenagain.common.limits import COMBATANTS, FIGHTS
from tenagain.common.values import Choice
from tenagain.engine.fight.day import Encounter
from tenagain.engine.fight.field import Field, FieldSlot, FighterState, FighterTallies
from tenagain.engine.house.records import House
from tenagain.engine.records import Capacity, Role
from tenagain.rulesets.starwars.numbers import MOST_TARGETS, AttackNumbers, GameNumbers, OwnNumbers
from tenagain.rulesets.starwars.rulings import Rulings
from tenagain.rulesets.starwars.tactics import Tactic

KINDS_OF_GRENADE = 4


class Skill(Choice):
    WEAPONRY, BRAWL, FIREARMS = range(3)


class Damage(Choice):
    LETHAL, BASHING = range(2)


class Scale(Choice):
    INDIVIDUAL, GROUP, UNIT = range(3)


class Zone(Choice):
    NEAR, FAR = range(2)


class Notices(Choice):
    ALWAYS, ON_A_ROLL, NEVER = range(3)


class Rules(Rulings, GameNumbers):
    plain_again: int
    """The scenario's `again_from`, for the dice of formulas."""
    house: House


class Explosive(TypedDict):
    row: int
    far_successes: int
    far_dice: int
    near_radius: int
    far_radius: int
    again: int
    damage: Damage
    simple: bool
    delayed: bool
    numbers: AttackNumbers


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
    row: int
    numbers: AttackNumbers
    shell: Explosive


class Armor(TypedDict):
    rating: int
    primitive: bool
    removes_successes: bool


class Conditions(TypedDict):
    """What may cost a fighter its next action."""

    clinched: bool
    tangled: bool
    caught: bool
    startled: bool
    alarmed: bool
    """A grenade has alarmed the fighter, who will dive from it."""
    dived: bool


class ThisRound(TypedDict):
    defense_lost: int
    blocked: bool
    deflecting: bool
    budget: int
    defenseless: bool
    all_out: bool
    dodging: bool
    bracing: bool
    """Whether it will spend Willpower on its next use of Defense."""
    willed: bool
    """Whether it has spent the round's one point of Willpower."""


class Foes(TypedDict):
    """The foes are those whom one action duelled with."""

    count: int
    positions: Annotated[list[int], Capacity(MOST_TARGETS)]


class State(FighterState):
    boxes: int
    lethal_boxes: int
    willpower_spent: int
    bare_handed: bool
    advanced: int
    """Metres towards the enemy."""
    aimed: int
    primed: bool
    recharge: int
    """Rounds until a slow weapon can fire again."""
    thrown: int
    fuse_lit: bool
    grenade_at: int
    conditions: Conditions
    foes: Foes
    """These are the foes of the fighter's latest action."""
    round: ThisRound


class Tallies(FighterTallies):
    bashing_taken: int


class Fighter(TypedDict):
    row: int
    slot: FieldSlot
    state: Annotated[State, Role.STATE]
    tallies: Annotated[Tallies, Role.TALLIES]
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
    vehicle: bool
    willpower: int
    numbers: OwnNumbers
    weapon: Weapon
    armor: Armor
    fresh: State
    fists: Weapon


class Pouch(TypedDict):
    explosive: Explosive
    count: int


class Combatant(Fighter):
    """A fighter in a whole fight."""

    tactics: Annotated[list[int], Capacity(len(Tactic))]
    initiative: int
    speed: int
    stamina: int
    perception: int
    brawl: int
    redirect: int
    can_deflect: bool
    breaks_weapon: bool
    """Whether deflecting a shot costs it its weapon."""
    duellist: bool
    host: int
    """The Group that it is inside, or NOBODY."""
    lends_sheet: bool
    notices: Notices
    concealment: int
    cover: int
    under_fire: int
    modifier: int
    grenades: int
    pouches: Annotated[list[Pouch], Capacity(KINDS_OF_GRENADE)]


class Scene(TypedDict):
    """A fight, or a lone attack or blast. Each also holds its `fighters`."""

    distance: int
    rules: Rules


class LoneScene(Scene):
    fighters: Annotated[list[Fighter], Capacity(2)]
    """The attacker comes first, and the target second."""


class Battle(TypedDict):
    distance: int
    spacing: int
    has_duellists: bool
    has_deflectors: bool
    field: Field
    attacked: Annotated[list[int], Capacity(COMBATANTS), Role.SCRATCH]
    """The targets of the action under way."""
    new_foes: Annotated[Foes, Role.SCRATCH]
    shortlist: Annotated[list[int], Capacity(COMBATANTS), Role.SCRATCH]
    """Those whom a choice is between."""
    rules: Rules
    fighters: Annotated[list[Combatant], Capacity(COMBATANTS)]


class Day(TypedDict):
    count: int
    encounters: Annotated[list[Encounter], Capacity(FIGHTS)]
    battles: Annotated[list[Battle], Capacity(FIGHTS)]
