"""Playouts for a planner: one action in a position, and then a network or a bot in every seat."""

from libc.limits cimport LLONG_MAX
from libc.stdint cimport int32_t

from ..core.bits cimport bit, has
from ..core.network.network cimport CompiledNetwork, Verdict, judge_table, network_action
from ..core.rng cimport derive
from ..core.rules cimport GAME_OVER, MAX_COUNTS
from .match cimport Match

from ..core.errors import IllegalMove
from .delegation import DEPUTY, own_kinds

RIVALS = MOST_RIVALS


cdef inline int _turn_of(const Rules* rules, const Table* table) noexcept nogil:
    cdef int32_t counts[MAX_COUNTS]
    rules.tally(table, counts)
    return counts[0]


cdef inline int _action_of(const Actor* actor, const Rules* rules, const Table* table, uint64_t* stream) noexcept nogil:
    if has(actor.delegated, rules.decision(table.state)):
        return rules.bot(table, actor.bot, stream)
    return network_action(actor.net, rules, table, stream)


cdef Actor _actor(player, ruleset) except *:
    if isinstance(player, str):
        return Actor(NULL, ~<uint64_t>0, ruleset.bots.index(player))
    cdef CompiledNetwork network = player
    if network is None or network.ruleset.name != ruleset.name:
        raise ValueError(f"a playout needs bots or networks of {ruleset.name}")
    delegated = sum([1 << ruleset.decisions.index(kind) for kind in own_kinds(player, ruleset)])
    return Actor(network.ready(), delegated, ruleset.bots.index(DEPUTY))


cdef class Playouts:
    """`own` plays the team of the seat to act, and the `rivals` take it in turns, by world, to play the others.

    Each is a network or a bot's name. The own network's value is that of training with `shaping` and `gamma`.
    A bot has no value, and the game's potential stands in for one. `decisions` counts those simulated.
    """

    def __cinit__(self, ruleset, own, rivals, int turns, float shaping, float gamma):
        self.ruleset, self.players = ruleset, (own, *rivals)
        self.rivals, self.turns = len(self.players) - 1, turns
        if not 1 <= self.rivals <= MOST_RIVALS:
            raise ValueError(f"playouts take from 1 to {MOST_RIVALS} rivals, not {self.rivals}")
        self.own = _actor(own, ruleset)
        self.shaping, self.gamma = shaping, gamma
        for index in range(self.rivals):
            self.rival[index] = _actor(self.players[1 + index], ruleset)

    def judge_by(self, int rival, float shaping):
        """End each playout where the other side is asked, and score it by the value of that rival's network."""
        if not 0 <= rival < self.rivals or self.rival[rival].net == NULL or self.rival[rival].delegated:
            raise ValueError("the judge must be a rival's network that takes every decision")
        self.judge, self.judges_shaping = self.rival[rival].net, shaping

    cdef uint64_t team_of(self, game) except 0:
        """The seats that win with the one to act."""
        cdef int acting = (<Match?>game)._acting()
        if game.level.ruleset.name != self.ruleset.name:
            raise ValueError(f"these playouts are of {self.ruleset.name}")
        cdef uint64_t team = 0
        own = {seat.number: seat.team for seat in game.level.seats}[acting]
        for seat in game.level.seats:
            team |= bit(seat.number) if seat.team == own else 0
        return team

    cdef bint is_asked(self, const Rules* rules, const Table* table) noexcept:
        """Whether the own network takes this kind of decision, and so has learnt to value the position."""
        return not has(self.own.delegated, rules.decision(table.state))

    cdef float standing(self, const Rules* rules, const Table* table, int seat) noexcept:
        """The reward that a seat may expect. A network has learnt it less the shaping that it has had."""
        cdef Verdict verdict
        verdict.value = 0
        if self.own.net != NULL:
            judge_table(self.own.net, rules, table, &verdict)
        return verdict.value + self.shaping * rules.potential(table, seat)

    cdef float conceded(self, const Rules* rules, const Table* table, int seat) noexcept:
        """The reward that the judge, in the seat to act, leaves to the other side."""
        cdef Verdict verdict
        judge_table(self.judge, rules, table, &verdict)
        return -verdict.value - self.judges_shaping * rules.potential(table, seat)

    cdef bint play(
        self, const Rules* rules, const Table* table, uint64_t team, int action, int world, long long last, float* value
    ) noexcept:
        """Play on until the turns have begun and the team is asked. False if `decisions` reached `last` first."""
        cdef Actor* rival = &self.rival[world % self.rivals]
        cdef uint64_t stream = derive(world, 0)
        cdef int first = rules.seat(table.state), turn = _turn_of(rules, table), turns = self.turns, seat, reached
        cdef float discount = 1  # towards a loss, as in training
        cdef bint asked
        while self.decisions < last:
            rules.step(table, action)
            self.decisions += 1
            seat = rules.seat(table.state)
            if seat == GAME_OVER:
                value[0] = discount * (1 + rules.reward(table, first)) - 1
                return True
            reached = _turn_of(rules, table)
            # A turn may pass with no decision, and a campaign's next chapter counts its turns afresh.
            turns -= reached - turn if reached >= turn else 1
            turn, asked = reached, has(team, seat) and self.is_asked(rules, table)
            discount *= self.gamma if asked else 1
            if turns <= 0 and self.judge != NULL and not has(team, seat):
                value[0] = discount * (1 + self.conceded(rules, table, seat)) - 1
                return True
            if turns <= 0 and self.judge == NULL and (asked or self.own.net == NULL):
                value[0] = discount * (1 + self.standing(rules, table, seat if asked else first)) - 1
                return True
            action = _action_of(&self.own if has(team, seat) else rival, rules, table, &stream)
        return False

    def value(self, Match game not None, int action, int world=0):
        """Of one playout in a copy of this very game, whose dice and hands it thus foresees."""
        cdef uint64_t team = self.team_of(game)
        cdef Match copy = game.clone()
        cdef float found = 0
        if not game._allows(action):
            raise IllegalMove(f"action {action} is not legal now")
        copy.table.stops = 0
        self.play(game.level.rules, &copy.table, team, action, abs(world) % self.rivals, LLONG_MAX, &found)
        return found
