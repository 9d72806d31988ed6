"""Drawn positions for director games and Agent Z."""

from support.positions import play, position

JACK_WINS, HAN_WINS = (8, 1), (1, 8)  # a roll-off


def directed(drawing, *moves, hand=(), dice=(), **keys):
    """A director game in which the director is dealt `hand`."""
    return position(drawing, *moves, dice=(*hand, *dice), mode="director", director_hand=len(hand), **keys)


def duel(drawing, *moves, first="jack", hands=((), ()), dice=(), **keys):
    """A game of Agent Z in which `first` has won the initiative and taken the first turn."""
    rolls = (*hands[0], *hands[1], *(JACK_WINS if first == "jack" else HAN_WINS), *dice)
    return position(drawing, "first", *moves, dice=rolls, mode="agent-z", director_hand=len(hands[0]), **keys)


def next_turn(game, *moves, first="jack", dice=()):
    """Play the moves that end a turn of Agent Z, and give `first` the initiative of the next."""
    return play(game, *moves, "first", dice=(*dice, *(JACK_WINS if first == "jack" else HAN_WINS)))


def asked(game):
    return game.seat, game.snapshot()["decision"]


def always(result):
    """A die of a spawn table with one result."""
    return {"1-8": result}
