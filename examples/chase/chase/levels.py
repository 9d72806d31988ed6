"""The names, the scenario keys and the words of Chase."""

from zwar_env.core.entities import count, one_of, signed, table
from zwar_env.core.ruleset import Seat
from zwar_env.core.squares import DIRECTIONS
from zwar_env.core.values import Value
from zwar_env.kit.game import Fields, KitGame
from zwar_env.kit.layout import make_ruleset
from zwar_env.kit.scenario import Contents, KitCompiler
from zwar_env.kit.site import Kind, Legend, Site

from .engine import STRUCT, ChaseLevel
from .spec import SPEC

LEGEND = Legend({".": Kind("yard", "#55604f"), "x": Kind("exit", "#3f8f5a")})
SEATS = Seat(0, "runner", "hero_0", "heroes"), Seat(1, "director", "director_0", "director")
FIGURES, CARDS = ("runner", "hound"), ("blank", "lunge")
TABLES = {
    "game": table(
        "The game, from the seat's own figure",
        steps=count(3, "Steps left in this turn"),
        turns_left=count(999, "Turns after this one"),
        card=one_of(("unknown", *CARDS, "spent"), "The hound's card"),
        x=count(63, "The figure's column"),
        y=count(63, "Its row"),
        rival_dx=signed(63, "Columns to the other figure"),
        rival_dy=signed(63, "Rows to it"),
    ),
    "directions": table(
        "A step to the north, east, south and west",
        gain=signed(1, "Whether it leads nearer to the seat's aim"),
        rival_distance=count(127, "Steps from there to the other figure"),
    ),
}
RULESET = make_ruleset(
    "chase",
    rules_version=1,
    legend=LEGEND,
    planes={"figure": 2},
    struct=STRUCT,
    tables=TABLES,
    actions={"move": 4, "bite": 1, "lunge": 1},
    pointers={"move": "directions"},
    decisions=["action"],
    bots=["scripted"],
    counts=["bites"],
    causes=["escape", "bite", "turn-limit"],
    die_sides=6,
)


class ChaseGame(KitGame):
    __slots__ = ()

    TITLE = "Chase"
    EVENTS = ("The {0:figure} moves to {1:square}", "The hound bites, and rolls {0}", "The hound lunges")
    DEMANDS = {"action": "must choose an action"}  # noqa: RUF012

    def _move(self, state: Fields, verb: str, index: int) -> str:
        return f"move {DIRECTIONS[index]}" if verb == "move" else verb

    def _position(self, state: Fields, seat: str | None) -> Fields:
        hand = list(CARDS[state["card"] : state["card"] + 1])
        figures = [
            {"name": name, "kind": name, "team": holder.team, "at": self.scenario.site.name(at), "notes": []}
            for name, holder, at in zip(FIGURES, SEATS, state["at"], strict=True)
        ]
        public = {
            "figures": figures,
            "status": {"steps": state["steps"]},
            "hand_sizes": {"director": len(hand)},
        }
        return public | ({"hand": hand} if seat == "director" else {})


def _read(keys: Value, site: Site) -> Contents:
    exits = [square for square in site.squares if site.kind(square).name == "exit"]
    starts = [site.read_square(keys[name]) for name in FIGURES]
    if len(exits) != 1:
        keys["map"].fail(f"it needs one exit, and has {len(exits)}")
    if len({*starts, *exits}) < 3:
        keys["hound"].fail("the runner, the hound and the exit need a square each")
    return Contents("director", SEATS, {"start": starts, "exit": exits[0]}, {"figure": FIGURES})


COMPILER = KitCompiler(SPEC, LEGEND, FIGURES, 12, _read, lambda scenario: ChaseLevel(scenario, RULESET))
