"""Finds what the entity view lacks: a change of one field of the state that shows only later."""

import random
from collections import defaultdict

from support.subjects import same

HORIZON = 40  # decisions in which an unseen change has time to show


def seen(game, seat=None):
    return game.observe(seat, view="entities")


def _leaves(fields, path=()):
    for key, value in fields.items() if isinstance(fields, dict) else enumerate(fields):
        if isinstance(value, dict | list):
            yield from _leaves(value, (*path, key))
        elif isinstance(value, int):
            yield (*path, key), value


def _holder(fields, path):
    for key in path[:-1]:
        fields = fields[key]
    return fields


def with_fields(game, fields):
    """A copy in another state, with the legal actions of that state; None if the validator refuses it."""
    copy = game.clone()
    try:
        copy._restore(fields, None, True)
    except (ValueError, OverflowError):
        return None
    return copy


def _shows_later(game, other, seed):
    game, other = game.clone(), other.clone()
    for step in range(HORIZON):
        if game.result is not None or other.result is not None:
            return game.result != other.result
        if game.seat != other.seat or not same(seen(game), seen(other)):
            return True
        action = game.bot_action("random" if step % 3 == 0 else "scripted", seed + step)
        game.step(action)
        other.step(action)
    return False


def survey(positions, secrets=(), tries=2, seed=0):
    """The fields whose change the seat to act has seen at once, and those whose change has shown only later.

    Each field is named without its indices, as `hero.ap`. It is changed `tries` times in each position,
    where it is not zero more often than where it is. `secrets` are left alone.
    """
    draw, visible, unseen = random.Random(seed), set(), set()
    for game in positions:
        fields, before, places = game._fields(), seen(game), defaultdict(list)
        for path, value in _leaves(fields):
            places[".".join(key for key in path if isinstance(key, str))].append((path, value))
        for name in [name for name in places if name not in secrets]:
            weights = [
                (8 if value else 1) / (1 + rank) ** 0.5 for rank, (_, value) in enumerate(places[name])
            ]
            for path, value in draw.choices(places[name], weights, k=tries):
                holder, toggled = (
                    _holder(fields, path),
                    value ^ 1 << draw.randrange(max(value, 8).bit_length()),
                )
                holder[path[-1]] = draw.choice([value + 1, value - 1, toggled])
                other = with_fields(game, fields)
                holder[path[-1]] = value
                if other is None:
                    continue
                if other.seat != game.seat or not same(before, seen(other)):
                    visible.add(name)
                elif name not in unseen and _shows_later(game, other, draw.randrange(1000)):
                    unseen.add(name)
    return visible, unseen
