"""What a fight's rules see."""

from typing import Annotated, TypedDict

from tenagain.engine.fight.field import Field, Lineup, Seat
from tenagain.engine.records import Capacity
from tenagain.files.values import Choice
from tenagain.limits import COMBATANTS
from tenagain.rulesets.starwars.gear import KINDS_OF_GRENADE
from tenagain.rulesets.starwars.records import Explosive, Fighter, Weapon
from tenagain.rulesets.starwars.rulings import Rulings
from tenagain.rulesets.starwars.tactics import Tactics

NOBODY = -1


class Notices(Choice):
    ALWAYS, ON_A_ROLL, NEVER = range(3)


class Pouch(TypedDict):
    explosive: Explosive
    count: int


class Progress(TypedDict):
    """All zero as a fight starts."""

    advanced: int
    """Metres towards the enemy."""
    aimed: int
    primed: bool
    ready_in_round: int
    thrown: int
    fuse_lit: bool
    grenade_at: int
    startled: bool
    alarmed: bool
    dived: bool
    foes: int
    """Whom its latest action duelled with: up to four positions plus one, a byte each."""


class Combatant(Fighter):
    seat: Seat
    progress: Progress
    tactics: Tactics
    initiative: int
    speed: int
    willpower: int
    stamina: int
    perception: int
    brawl: int
    redirect: int
    breaks_weapon: bool
    """Whether deflecting a shot costs it its weapon."""
    leads_up: bool
    takes_guard: bool
    """These two spare an ordinary turn the tests behind them, which never change in a fight."""
    duellist: bool
    host: int
    lends_sheet: bool
    carries: bool
    surprised: bool
    notices: Notices
    concealment: int
    cover: int
    under_fire: int
    modifier: int
    grenades: int
    own_weapon: Weapon
    """`weapon` is the one in hand: this, or the fists."""
    fists: Weapon
    pouches: Annotated[list[Pouch], Capacity(KINDS_OF_GRENADE)]


class Battle(TypedDict):
    distance: int
    spacing: int
    duels: bool
    deflectors: bool
    rulings: Rulings
    field: Field
    attacked: Lineup
    """The targets of the action under way."""
    shortlist: Lineup
    """Room to list those whom a choice is between."""
    fighters: Annotated[list[Combatant], Capacity(COMBATANTS)]
