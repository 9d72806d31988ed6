"""The rows of a Mission as plain data. Names and meanings are those of mission.pxd."""

from dataclasses import dataclass
from typing import TypedDict


class Odds(TypedDict):
    knockdown: int
    kill: int


class Gear(TypedDict):
    traits: int
    use: int
    odds: Odds
    range: int
    rounds: int
    amount: int
    users: int


class Card(TypedDict):
    at: int
    holder: int
    kind: int
    rounds: int
    personal: bool
    used: bool
    fired: bool


class Breed(TypedDict):
    move: int
    charge: int
    smell: int
    kill_points: int
    grab: int
    bite: int
    hears: bool
    miniatures: int


class Find(TypedDict):
    kind: int
    value: int
    copies: int


class DirectorCard(TypedDict):
    window: int
    effect: int
    amount: int
    copies: int


class HeroCard(TypedDict):
    at: int
    stage: int
    prone: bool
    grapplers: int
    unarmed: Odds
    xp: int
    perks: int
    shops: bool
    price: tuple[int, ...]


class Role(TypedDict):
    at: int
    enters: int
    personal_kit: bool
    director_hand: int
    prey: bool


class Placement(TypedDict):
    at: int
    breed: int
    facing: int
    prone: bool


class Group(TypedDict):
    breed: int
    count: int


class Arrival(TypedDict):
    point: int
    group: Group


class SpawnTable(TypedDict):
    rolls: int
    where: tuple[Arrival, ...]
    what: tuple[Group, ...]


class RoomTable(TypedDict):
    present: bool
    what: tuple[Group, ...]
    distance: tuple[int, ...]


class Goal(TypedDict):
    kind: int
    after: int
    room: int
    timer: int
    needs: int
    breed: int
    count: int


class Event(TypedDict):
    turn: int
    after: int
    spawn_table: int
    opens: int
    seals: int
    unseals: int
    arrival: Arrival


@dataclass(frozen=True)
class Tables:
    """A Mission less its board. Scenarios share rows, so nothing may change one."""

    mode: int
    victory: int
    fatal_deaths: int
    director_hand: int
    turn_limit: int
    active: int
    closed: int
    sealed: int
    first_role: int
    hero: tuple[HeroCard, ...]
    role: tuple[Role, ...]
    placement: tuple[Placement, ...]
    card: tuple[Card, ...]
    gear: tuple[Gear, ...]
    breed: tuple[Breed, ...]
    find: tuple[Find, ...]
    director_card: tuple[DirectorCard, ...]
    goal: tuple[Goal, ...]
    places: tuple[tuple[int, ...], ...]  # each goal's squares
    event: tuple[Event, ...]
    spawn_point: tuple[int, ...]
    spawn_table: tuple[SpawnTable, ...]
    room_table: RoomTable
