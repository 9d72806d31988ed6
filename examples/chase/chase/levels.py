"""The names, the scenario keys and the words of Chase."""

from zwar_env.core.ruleset import Seat
from zwar_env.core.squares import DIRECTIONS
from zwar_env.core.values import Value
from zwar_env.kit.game import Fields, KitGame
from zwar_env.kit.layout import make_ruleset
from zwar_env.kit.scenario import Contents, KitCompiler
from zwar_env.kit.site import Kind, Legend, Site

from .engine import ChaseLevel
from .spec import SPEC

LEGEND = Legend({".": Kind("yard", "#55604f"), "x": Kind("exit", "#3f8f5a")})
SEATS = Seat(0, "runner", "hero_0", "heroes"), Seat(1, "director", "director_0", "director")
FIGURES, CARDS = ("runner", "hound"), ("blank", "lunge")
RULESET = make_ruleset(
    "chase",
    rules_version=1,
    legend=LEGEND,
    planes={"figure": 2},
    blocks={"game": (1, ["steps", "turn", "lunge"]), "directions": (4, ["gain", "rival_distance"])},
    actions={"move": 4, "bite": 1, "lunge": 1},
    scores={"move": "directions"},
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
