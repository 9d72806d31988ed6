"""From the entity view and the legal ids to the rows that a network sums."""

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy, memset

from ..bits cimport bit, pop
from ..rules cimport address
from .kernels cimport differing

import numpy as np

from .inputs import FLAGS, UNREAD

cdef int8_t ZEROS[64]


cdef int list_legal(const uint64_t* legal, int actions, int32_t* ids) noexcept nogil:
    cdef int word, found = 0
    cdef uint64_t rest
    for word in range((actions + 63) >> 6):
        rest = legal[word]
        while rest:
            ids[found] = word * 64 + pop(&rest)
            found += 1
    return found


cdef int list_mask(const int8_t* mask, int actions, int32_t* ids) noexcept nogil:
    cdef uint64_t legal[LEGAL_WORDS + 1]
    cdef int8_t last[64]
    cdef int word, whole = actions >> 6
    for word in range(whole):
        legal[word] = differing(mask + 64 * word, ZEROS)
    memset(last, 0, sizeof(last))
    memcpy(last, mask + 64 * whole, actions & 63)
    legal[whole] = differing(last, ZEROS)
    return list_legal(legal, actions, ids)


cdef inline int _pick(
    const int32_t* lookups, const Reader* readers, uint64_t chosen, const int8_t* entries, const int8_t* resting,
    int32_t* rows, int found,
) noexcept nogil:
    """Append the rows of the `chosen` among 64 entries. Both halves of an offset pick one row."""
    cdef const uint8_t* values = <const uint8_t*>entries
    cdef const Reader* reader
    cdef uint64_t flags
    cdef int place, row, last = rows[found - 1]
    while chosen:
        place = pop(&chosen)
        reader = &readers[place]
        if reader.one < 0:
            flags = (entries[reader.at] ^ resting[place]) & reader.other
            while flags:
                rows[found] = reader.first + pop(&flags)
                found += 1
        else:
            row = reader.first + lookups[reader.one + values[reader.at]] + lookups[reader.other + values[reader.at + 1]]
            rows[found] = row
            found += row != last
            last = row
    return found


cdef int trunk_rows(
    const Encoding* encoding, const int8_t* entries, const int32_t* ids, int legal, int32_t* rows
) noexcept nogil:
    cdef int index, at, found = 1
    rows[0] = 0
    for index in range(legal):
        rows[found] = 1 + encoding.aims[ids[index]].verb
        found += rows[found] != rows[found - 1]
    for at in range(0, encoding.size, 64):
        found = _pick(encoding.lookups, encoding.trunk + at,
                      differing(entries + at, encoding.resting + at) & encoding.read[at >> 6],
                      entries, encoding.resting + at, rows, found)
    return found


cdef int action_rows(const Encoding* encoding, const int8_t* entries, int action, int32_t* rows) noexcept nogil:
    cdef Aim aim = encoding.aims[action]
    cdef int at, found = 1, stop = aim.start + aim.width
    cdef uint64_t chosen
    rows[0] = action
    for at in range(aim.start, stop, 64):
        chosen = differing(entries + at, ZEROS) & (bit(stop - at) - 1 if stop - at < 64 else ~<uint64_t>0)
        found = _pick(encoding.lookups, encoding.pointed + at, chosen, entries, ZEROS, rows, found)
    return found


def _most_rows(readers):
    """How many rows each entry can pick."""
    return np.select([readers[:, 2] == FLAGS, readers[:, 2] != UNREAD], [7, 1])


cdef class Encoder:
    """The `Inputs` of a layout. `resting` is a value for each entry, the commonest for the least work."""

    def __cinit__(self, inputs, resting):
        cdef int size = inputs.size
        if size > MOST_ENTRIES or len(inputs.verbs) > MOST_ACTIONS:
            raise ValueError(f"a network reads {MOST_ENTRIES} entries and {MOST_ACTIONS} action ids at most")
        if not isinstance(resting, np.ndarray) or (resting.shape, resting.dtype) != ((size,), np.int8):
            raise ValueError(f"resting must be {size} numbers of the type int8")
        trunk, pointed = np.array(inputs.trunk.readers, np.int32), np.array(inputs.actions.readers, np.int32)
        read = np.packbits(np.pad(trunk[:, 2] != UNREAD, (0, 64)), bitorder="little")[:(size + 63) // 64 * 8]
        aims = np.array([(verb, *span) for verb, span in zip(inputs.verbs, inputs.spans)], np.int32)
        bounds = np.cumsum([0, *_most_rows(pointed)])
        most = (1 + bounds[aims[:, 1] + aims[:, 2]] - bounds[aims[:, 1]]).astype(np.int32)
        self.arrays = (
            np.pad(resting, (0, 64)), read.view("<u8").astype(np.uint64), trunk, pointed, np.array(inputs.lookups),
            aims, most,
        )
        self.trunk_rows, self.action_rows = len(inputs.trunk.factors), len(inputs.actions.factors)
        self.verbs = 1 + max(inputs.verbs)
        self.most_in_trunk = 2 + self.verbs + _most_rows(trunk).sum()
        self.encoding = Encoding(
            size, len(aims), <int8_t*>address(self.arrays[0]), <uint64_t*>address(self.arrays[1]),
            <Reader*>address(trunk), <Reader*>address(pointed), <int32_t*>address(self.arrays[4]), <Aim*>address(aims),
        )

    cdef tuple checked(self, observations):
        """A batch of the entity view as two contiguous arrays."""
        entries, masks = np.asarray(observations["observation"]), np.asarray(observations["action_mask"])
        if entries.shape[1:] != (self.encoding.size,) or masks.shape != (len(entries), self.encoding.actions):
            raise ValueError(
                f"this network reads a batch of view='entities', with {self.encoding.size} entries and "
                f"{self.encoding.actions} action ids a row, and not the shapes {entries.shape} and {masks.shape}")
        if masks.itemsize > 1:  # a cast would turn 256 or 0.5 into zero
            masks = masks != 0
        return np.ascontiguousarray(entries, np.int8), np.ascontiguousarray(masks, np.int8)

    def encode(self, observations):
        """For learning: the trunk's rows, and where each game's start; the same for each legal id; and those
        ids' games, ids and verbs."""
        entries, masks = self.checked(observations)
        cdef const Encoding* encoding = &self.encoding
        cdef const int8_t* views = <int8_t*>address(entries)
        cdef const int8_t* mask = <int8_t*>address(masks)
        cdef const int32_t* most = <int32_t*>address(self.arrays[6])
        cdef int8_t own[ENTRY_ROOM]
        cdef size_t game, games = len(entries), room = 1
        cdef int index, total = 0, legal = np.count_nonzero(masks)
        ids, firsts = np.empty(legal + MOST_ACTIONS, np.int32), np.zeros(games + 1, np.int32)
        cdef int32_t* action = <int32_t*>address(ids)
        cdef int32_t* first = <int32_t*>address(firsts)
        with nogil:
            for game in range(games):
                if total <= legal:  # unless another thread is writing the masks
                    total += list_mask(mask + game * encoding.actions, encoding.actions, action + total)
                first[game + 1] = total
            for index in range(total):
                room += most[action[index]]
        trunks, trunk_starts = np.empty(games * self.most_in_trunk, np.int32), np.zeros(games + 1, np.int64)
        aimed, aimed_starts = np.empty(room, np.int32), np.zeros(total + 1, np.int64)
        cdef int32_t* trunk = <int32_t*>address(trunks)
        cdef int32_t* aim = <int32_t*>address(aimed)
        cdef int64_t* trunk_at = <int64_t*>address(trunk_starts)
        cdef int64_t* aim_at = <int64_t*>address(aimed_starts)
        with nogil:
            memset(own, 0, sizeof(own))
            for game in range(games):
                memcpy(own, views + game * encoding.size, encoding.size)
                trunk_at[game + 1] = trunk_at[game] + trunk_rows(
                    encoding, own, action + first[game], first[game + 1] - first[game], trunk + trunk_at[game])
                for index in range(first[game], first[game + 1]):
                    aim_at[index + 1] = aim_at[index] + action_rows(encoding, own, action[index], aim + aim_at[index])
        ids = ids[:total].astype(np.int64)
        return (
            trunks[:trunk_at[games]], trunk_starts, aimed[:aim_at[total]], aimed_starts,
            np.repeat(np.arange(games), np.diff(firsts)), ids, self.arrays[5][ids, 0].astype(np.int64),
        )
