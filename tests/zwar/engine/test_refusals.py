"""An IllegalMove names the true cause, and changes nothing."""

import pytest

from support.positions import play, position
from zwar_env.core.errors import IllegalMove

DOOR = "+-+-+-+\n|rDS .|\n+-+-+-+"
CORNER = "+-+-+-+\n|S #|<|\n+ + + +\n|. < .|\n+-+-+-+"
ROOM = "+-+-+-+\n|r S z|\n+-+-+-+"
SAM = "activate sam"
TWO_GUNS = {"kit": ["pistol", "rifle"], "ammo": {"rifle": 2}}


def case(drawing, moves, cause, dice=(), **keys):
    return pytest.param(drawing, moves.split(", "), cause, dice, keys, id=cause)


@pytest.mark.parametrize(
    ("drawing", "moves", "cause", "dice", "keys"),
    [
        case("S .", "mvoe E", "did you mean 'move E'"),
        case("S .", "move up", "'up' is not a direction"),
        case("S .", "move N", "a wall is in the way"),
        case("S .", "move stairs", "there are no stairs on a1"),
        case("S z", "move E", "b1 is occupied"),
        case("S . z", "dive E", "c1 is occupied"),
        case(DOOR, "move W", "the door is closed"),
        case(DOOR, "close W", "the door is closed"),
        case(DOOR, "open W", "the door is sealed", sealed="b1 W"),
        case(DOOR, "open E", "there is no door on that side"),
        case(DOOR, "knock W", "knock needs a closed room", active="a1"),
        case(CORNER.replace("<", "."), "move SE", "may not cross a wall, corner or doorway"),
        case(CORNER, "melee b2", "a blow may not cross"),
        case(CORNER, "fire c1", "a wall or closed door blocks"),
        case("S < <", "fire c1", "a standing figure blocks"),
        case("S . <", "fire b1", "there is no target on b1"),
        case("S K", f"{SAM}, fire b1", "there is no target on b1"),
        case("S . <", "fire z9", "off the map"),
        case("S . <", "melee c1", "c1 is out of reach"),
        case("S . <", "fire c1", "no active gun", sam={"kit": ["bat"]}),
        case("S . <", "dual c1", "no active pair of pistols"),
        case("S . <", "equip rifle, burst c1", "a burst needs three rounds", sam=TWO_GUNS),
        case("S . <", "equip rifle, equip pistol", "no change of weapon left", sam=TWO_GUNS),
        case("S . <", "equip axe", "sam has no 'axe'"),
        case(
            "S . . . . . . <",
            "fire h1",
            "7 squares away, and the shotgun reaches 6",
            sam={"kit": ["shotgun"]},
        ),
        case("S . . . . < <", "move E, move E, move E, move E, fire g1", "a standing figure blocks"),
        case("S . . . <", "move E, move E, move W, aim e1", "it costs 2 AP and sam has 1"),
        case("S . . K", f"{SAM}, fire d1", "only from the next square", kat={"grapplers": 1}),
        case("S . <", "fire c1", "may attack only the grapplers", sam={"grapplers": 1}),
        case("S .", "stand", "sam is locked in a grapple", sam={"grapplers": 1}),
        case("S .", "move E", "sam is prone", sam={"prone": True}),
        case(
            "S . .",
            "crawl E, crawl W, stand",
            "costs 1 AP and sam has 0",
            sam={"prone": True, "perks": ["kip-up"]},
        ),
        case("S A", "move E, end", "may not end on the spawn point b1"),
        case("S . . . A", "move E, move E, move E, move E", "may not end on the spawn point e1"),
        case("S . . .", "sprint, alert E", "sam is in a sprint"),
        case("S . . .", "sprint, move W", "a wall is in the way"),
        case(". .\nS <", "move N, end", "owes a grab test"),
        case("S . . <", "alert E, move E", "may only take the alert attack"),
        case("S K", "move E", "must choose who acts next"),
        case(ROOM, "search", "there are infected in the room"),
        case(ROOM, "move W, search", "it costs 4 AP and sam has 3"),
        case(ROOM.replace("z", "r"), "search, end, search", "the room has been searched"),
        case("S . K", f"{SAM}, give kat pistol", "kat is not one step away"),
        case("K S <", f"{SAM}, fire c1, give kat pistol", "has been used this turn", [1]),
        case("K S", f"{SAM}, give kat rifle, give kat pistol", "already given a card", sam=TWO_GUNS),
        case("S .", "use redline, use redline", "already in force", sam={"perks": ["redline"]}),
        case("S . .", "move E, use turbo", "costs 4 AP and sam has 3", sam={"perks": ["turbo"]}),
        case("S . . .", "move E, move E, move E, move W, detonate", "it costs 1 AP and sam has 0"),
        case("S .", "end, end", r"the game is over \(infected\)", turn_limit=1),
    ],
)
def test_a_refusal_names_its_cause(drawing, moves, cause, dice, keys):
    game = play(position(drawing, **keys), *moves[:-1], dice=dice)
    before = game.snapshot()
    with pytest.raises(IllegalMove, match=cause):
        game.play(moves[-1])
    assert game.snapshot() == before
