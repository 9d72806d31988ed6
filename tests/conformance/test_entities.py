"""The entity view, for every game. Each game's own tests show that it is complete."""

import numpy as np

from support.facts import seen
from support.subjects import finished, same


def test_every_column_keeps_its_range_for_every_seat(subject):
    positions = subject.positions()
    entities = positions[0].level.ruleset.layout.entities
    for game in [*positions, finished(positions[0].clone())]:
        for seat in game.level.seats:
            view = seen(game, seat.name)["observation"]
            assert (view.dtype, view.shape) == (np.int8, (entities.size,))
            outside = np.flatnonzero((view < entities.low) | (view > entities.high))
            assert [entities.names[entry] for entry in outside] == []


def test_it_is_small_and_every_entry_has_a_name_of_its_own(subject):
    ruleset = subject.positions()[0].level.ruleset
    entities = ruleset.layout.entities
    assert len(set(entities.names)) == entities.size <= 1800
    assert len(entities.pointers) == ruleset.actions


def test_a_legal_action_points_at_no_empty_row_of_a_sorted_table(subject):
    for game in subject.positions():
        entities = game.level.ruleset.layout.entities
        tables = entities.split(seen(game)["observation"])
        for pointer in filter(None, (entities.pointers[action] for action in game.legal_actions())):
            assert (
                entities.tables[pointer.table].order != "nearest" or tables[pointer.table][pointer.row].any()
            )


def test_what_a_seat_does_not_know_changes_nothing(subject):
    for number, game in enumerate(subject.positions()):
        for seat in game.level.seats:
            assert same(seen(game, seat.name), seen(game.resample(seat.name, number), seat.name))
