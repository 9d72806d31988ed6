"""A network's forward pass, for one decision at a time."""

from libc.math cimport expf, logf
from libc.stdint cimport int32_t, int64_t, int8_t
from libc.string cimport memcpy, memset

from ..batch.workers cimport Workers
from ..rng cimport derive
from ..rules cimport Position, address
from .encoder cimport ENTRY_ROOM, MOST_ROWS, action_rows, list_legal, list_mask, trunk_rows
from .kernels cimport add_rows, rectified_dot

import numpy as np

from .aligned import aligned

cdef enum:
    WIDEST = 4096

MOST_WIDTH = WIDEST


class MalformedWeightsError(ValueError):
    """Arrays are not the weights of a network for this game."""


cdef inline void _layer(const float* units, const float* weights, int width, int32_t* rows, float* out) noexcept nogil:
    """A dense layer after a ReLU: the sum of the rows of the units that fire."""
    cdef float firing[WIDEST + 1]
    cdef int unit, count = 0
    for unit in range(width):
        rows[count], firing[count] = unit, units[unit]
        count += units[unit] > 0
    memcpy(out, weights + <size_t>width * width, width * sizeof(float))
    add_rows(out, weights, width, rows, firing, count)


cdef void _judge(const Net* net, const int8_t* entries, Verdict* verdict) noexcept nogil:
    """Score the verdict's ids, and value the position."""
    cdef int32_t rows[MOST_ROWS]
    cdef float units[WIDEST]
    cdef float hidden[WIDEST]
    cdef const Encoding* encoding = net.encoding
    cdef int index, action, half = net.width // 2
    memset(units, 0, net.width * sizeof(float))
    add_rows(units, net.trunk, net.width, rows, NULL, trunk_rows(encoding, entries, verdict.ids, verdict.legal, rows))
    _layer(units, net.dense, net.width, rows, hidden)
    _layer(hidden, net.heads, net.width, rows, units)  # the actions' context, and then the value's units
    verdict.value = rectified_dot(units + half, net.value, half) + net.value[half]
    for index in range(verdict.legal):
        action = verdict.ids[index]
        memcpy(hidden, units, half * sizeof(float))
        add_rows(hidden, net.actions, half, rows, NULL, action_rows(encoding, entries, action, rows))
        verdict.scores[index] = rectified_dot(hidden, net.verbs + encoding.aims[action].verb * half, half)


cdef inline int _likeliest(const Verdict* verdict) noexcept nogil:
    cdef int index, best = 0
    for index in range(1, verdict.legal):
        best = index if verdict.scores[index] > verdict.scores[best] else best
    return best


cdef inline float _to_odds(Verdict* verdict) noexcept nogil:
    """Turn the scores into odds, of which the largest is 1, and return their sum."""
    cdef int index
    cdef float total = 0, most = verdict.scores[_likeliest(verdict)]
    for index in range(verdict.legal):
        verdict.scores[index] = expf(verdict.scores[index] - most)
        total += verdict.scores[index]
    return total


cdef inline int _drawn(const Verdict* verdict, float total, uint64_t random) noexcept nogil:
    cdef double rest = (random >> 11) * (total / 9007199254740992.0)
    cdef int index
    for index in range(verdict.legal):
        rest -= verdict.scores[index]
        if rest < 0:
            return index
    return _likeliest(verdict)  # the sum was rounded up


cdef void judge_table(const Net* net, const Rules* rules, const Table* table, Verdict* verdict) noexcept nogil:
    cdef int8_t entries[ENTRY_ROOM]
    verdict.legal = list_legal(rules.legal(table.state), rules.actions, verdict.ids)
    rules.observe_entities(table, rules.seat(table.state), entries)
    memset(entries + rules.entity_bytes, 0, 64)
    _judge(net, entries, verdict)


cdef int network_action(const Net* net, const Rules* rules, const Table* table, uint64_t* stream) noexcept nogil:
    cdef Verdict verdict
    if list_legal(rules.legal(table.state), rules.actions, verdict.ids) == 1:
        return verdict.ids[0]
    judge_table(net, rules, table, &verdict)
    if not net.samples:
        return verdict.ids[_likeliest(&verdict)]
    stream[0] += 0x9E3779B97F4A7C15ULL
    return verdict.ids[_drawn(&verdict, _to_odds(&verdict), derive(net.seed, stream[0]))]


cdef struct Sitting:  # a batch of observations, and where the answers go
    const Net* net
    const int8_t* entries
    const int8_t* masks
    bint samples
    uint64_t key
    int64_t* actions
    float* log_chances
    float* values
    float* chances  # of every id, or NULL


cdef void _answer(void* context, int thread, int start, int stop) noexcept nogil:
    cdef const Sitting* sitting = <Sitting*>context
    cdef int8_t entries[ENTRY_ROOM]
    cdef Verdict verdict
    cdef size_t row, size = sitting.net.encoding.size, actions = sitting.net.encoding.actions
    cdef int index, chosen
    cdef float total
    memset(entries + size, 0, 64)
    for row in range(<size_t>start, <size_t>stop):
        memcpy(entries, sitting.entries + row * size, size)
        verdict.legal = list_mask(sitting.masks + row * actions, actions, verdict.ids)
        if not verdict.legal:
            continue
        _judge(sitting.net, entries, &verdict)
        chosen, total = _likeliest(&verdict), _to_odds(&verdict)
        if sitting.samples:
            chosen = _drawn(&verdict, total, derive(sitting.key, row))
        sitting.actions[row], sitting.values[row] = verdict.ids[chosen], verdict.value
        sitting.log_chances[row] = logf(verdict.scores[chosen] / total)
        for index in range(verdict.legal if sitting.chances != NULL else 0):
            sitting.chances[row * actions + verdict.ids[index]] = verdict.scores[index] / total


def shapes_of(Encoder encoder not None, int width):
    """Of the weights, by name. The last row of a dense layer, and the last number of `value`, is its bias."""
    return {
        "trunk": (encoder.trunk_rows, width), "dense": (width + 1, width), "heads": (width + 1, width),
        "value": (width // 2 + 1,), "actions": (encoder.action_rows, width // 2), "verbs": (encoder.verbs, width // 2),
    }


def array_of(name, given):
    try:
        return np.asarray(given)
    except ValueError:
        raise MalformedWeightsError(f"{name!r} has rows of unequal lengths") from None


cdef _read_only_copy(array):
    copy = aligned(array.shape)
    copy[...] = array
    copy.flags.writeable = copy.base.flags.writeable = False
    return copy


cdef class CompiledNetwork:
    """Its own checked copy of the weights. With a `seed` it draws its actions; without, it takes the likeliest."""

    def __init__(self, ruleset, Encoder encoder not None, weights, seed):
        if self.arrays is not None:
            raise RuntimeError("a network is set up once")
        if (encoder.encoding.size, encoder.encoding.actions) != (ruleset.layout.entities.size, ruleset.actions):
            raise ValueError(f"the encoder is not for {ruleset.name}")
        if odd := sorted(set(weights) ^ set(shapes_of(encoder, 0)), key=str):
            raise MalformedWeightsError(f"the weights {'have an unknown' if odd[0] in weights else 'lack'} {odd[0]!r}")
        weights = {name: array_of(name, given) for name, given in weights.items()}
        width = (0, *weights["dense"].shape)[weights["dense"].ndim]
        if width % 16 or not 0 < width <= WIDEST:
            raise MalformedWeightsError(f"the width of 'dense' must be a multiple of 16 up to {WIDEST}, not {width}")
        arrays = {}
        for name, shape in shapes_of(encoder, width).items():
            given = weights[name]
            if given.shape != shape or given.dtype.kind != "f":
                raise MalformedWeightsError(
                    f"{name!r} must be floats of the shape {shape}, not {given.dtype} of {given.shape}")
            with np.errstate(over="ignore"):
                arrays[name] = _read_only_copy(given)
            if not np.isfinite(arrays[name]).all():
                raise MalformedWeightsError(f"{name!r} holds numbers that are not finite")
        self.net = Net(
            &encoder.encoding, width, seed is not None, seed or 0, <float*>address(arrays["trunk"]),
            <float*>address(arrays["dense"]), <float*>address(arrays["heads"]), <float*>address(arrays["value"]),
            <float*>address(arrays["actions"]), <float*>address(arrays["verbs"]))
        self.ruleset, self.encoder, self.arrays = ruleset, encoder, arrays

    cdef const Net* ready(self) except NULL:
        if self.arrays is None:
            raise RuntimeError("this network was never set up")
        return &self.net

    def _weights(self):
        return dict(self.arrays)

    def _answers(self, observations, key, bint every_chance, Workers workers):
        """Actions, the logarithms of their chances, values, and if asked for every id's chance.

        With a `key` row `i`'s action is drawn by it and `i`, and without it is the likeliest.
        """
        cdef const Net* net = self.ready()
        entries, masks = self.encoder.checked(observations)
        actions, (log_chances, values) = np.full(len(masks), -1, np.int64), np.zeros((2, len(masks)), np.float32)
        chances = np.zeros(masks.shape, np.float32) if every_chance else None
        cdef Sitting sitting = Sitting(
            net, <int8_t*>address(entries), <int8_t*>address(masks), key is not None, derive(net.seed, key or 0),
            <int64_t*>address(actions), <float*>address(log_chances), <float*>address(values),
            NULL)
        if every_chance:
            sitting.chances = <float*>address(chances)
        if workers is None:
            workers = Workers(1)
        workers.run(_answer, &sitting, len(masks))
        if actions.min(initial=0) < 0:
            raise ValueError(f"the mask of row {actions.argmin()} allows no action")
        return actions, log_chances, values, chances

    def _action_in(self, Position position not None, uint64_t seed):
        cdef const Net* net = self.ready()
        cdef const Rules* rules = position.level.rules
        if position.level.ruleset.name != self.ruleset.name or rules.seat(position.table.state) < 0:
            raise ValueError(f"this network plays a seat that is to act in {self.ruleset.name}")
        return network_action(net, rules, &position.table, &seed)
