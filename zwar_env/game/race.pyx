"""The race of a seat's likeliest actions through redrawn worlds.

The *favourite* is the action that the seat would take without a search. Each challenger's lead over it has a normal
prior, which is lower the less likely the challenger was, and each world is a noisy measure of that lead.
"""

from libc.math cimport INFINITY, sqrt
from libc.stdint cimport int8_t, uint64_t
from libc.string cimport memcpy, memset

from ..core.network.encoder cimport ENTRY_ROOM, MOST_ACTIONS, MOST_ENTRIES, list_legal
from ..core.network.network cimport Verdict, judge_table
from ..core.rng cimport derive
from ..core.rules cimport Rules, Table
from .match cimport Match
from .playouts cimport Playouts

cdef enum:
    ENTRY_WORDS = ENTRY_ROOM >> 3
    MOST_RUNNERS = 32
    HABIT = 3  # the score of a bot's action, where all others have 0
    ASSUMED_WORLDS = 3  # that `noise` counts for, beside those played


cdef struct Terms:  # zwar_agents.search.Effort explains them
    long long budget
    int runners
    double trust, spread, noise, margin, patience


cdef struct Runner:
    int action, worlds
    bint running
    double prior, lead, doubt  # the lead's mean before any world, and its mean and deviation now
    double total, squares  # of the leads in its worlds


cdef uint64_t _fingerprint(const Rules* rules, const Table* table) noexcept:
    """A seed that depends on nothing but what the seat to act observes."""
    cdef uint64_t words[ENTRY_WORDS]
    cdef int word, seat = rules.seat(table.state)
    cdef uint64_t seed = seat
    memset(words, 0, sizeof(words))
    rules.observe_entities(table, seat, <int8_t*>words)
    for word in range((rules.entity_bytes + 7) // 8):
        seed += derive(words[word], word) if words[word] else 0
    return seed


cdef void _score(Playouts playouts, const Rules* rules, const Table* table, Verdict* verdict) noexcept:
    """The legal actions' scores, which are logarithms of odds, and the value."""
    cdef uint64_t stream = 0
    cdef int index, usual, seat = rules.seat(table.state)
    if playouts.is_asked(rules, table):
        judge_table(playouts.own.net, rules, table, verdict)
        verdict.value += playouts.shaping * rules.potential(table, seat)
        return
    verdict.legal, verdict.value = list_legal(rules.legal(table.state), rules.actions, verdict.ids), 0
    usual = rules.bot(table, playouts.own.bot, &stream)
    for index in range(verdict.legal):
        verdict.scores[index] = HABIT * (verdict.ids[index] == usual)


cdef int _line_up(Verdict* verdict, const Terms* terms, Runner* runners) noexcept:
    """The likeliest actions, the favourite first. Returns how many."""
    cdef int index, best, place, count = min(verdict.legal, terms.runners, <int>MOST_RUNNERS)
    cdef double most = 0, prior
    for place in range(count):
        best = 0
        for index in range(1, verdict.legal):
            best = index if verdict.scores[index] > verdict.scores[best] else best
        most = most if place else verdict.scores[best]
        prior = terms.trust * (verdict.scores[best] - most)
        runners[place] = Runner(verdict.ids[best], 0, place > 0, prior, prior, terms.spread, 0, 0)
        verdict.scores[best] = -INFINITY
    return count


cdef void _weigh(Runner* runner, double lead, const Terms* terms) noexcept:
    """Take in one more world. Most worlds show no difference at all, so a few say little of the noise."""
    runner.worlds, runner.total, runner.squares = runner.worlds + 1, runner.total + lead, runner.squares + lead * lead
    cdef double scatter = runner.squares - runner.total * runner.total / runner.worlds
    cdef double variance = (scatter + ASSUMED_WORLDS * terms.noise * terms.noise) / (runner.worlds + ASSUMED_WORLDS - 1)
    cdef double certainty = 1 / (terms.spread * terms.spread), precision = certainty + runner.worlds / variance
    runner.lead, runner.doubt = (runner.prior * certainty + runner.total / variance) / precision, 1 / sqrt(precision)


cdef bint _thin_out(Runner* runners, int count, const Terms* terms) noexcept:
    """Stop those that are unlikely to beat the leader by the margin. False once the race is decided."""
    cdef int index, leader = 0
    cdef bint open = False
    cdef Runner* runner
    for index in range(1, count):
        leader = index if runners[index].lead > runners[leader].lead else leader
    for index in range(1, count):
        runner = &runners[index]
        if index != leader:
            runner.running = runner.lead + terms.patience * runner.doubt > runners[leader].lead + terms.margin
            open |= runner.running
    runner = &runners[leader]
    runner.running = True
    return open or leader and runner.lead - terms.patience * runner.doubt < -terms.margin


def race(Playouts playouts not None, Match game not None, given):
    """Each runner's expected lead over the favourite, and the value of playing the favourite.

    The game may be the live one: only redrawn copies are played, and their seeds come from the seat's view.
    """
    cdef Terms terms = given
    cdef uint64_t team = playouts.team_of(game)
    cdef const Rules* rules = game.level.rules
    if rules.actions > MOST_ACTIONS or rules.entity_bytes > MOST_ENTRIES or terms.runners < 1:
        raise ValueError(f"a race needs a runner, and {MOST_ENTRIES} entries and {MOST_ACTIONS} action ids at most")
    cdef Match world = game.clone(), trial = game.clone()
    cdef uint64_t seed = _fingerprint(rules, &game.table)
    cdef long long last = playouts.decisions + terms.budget
    cdef int index, count, drawn, worlds = 0, seat = rules.seat(game.table.state)
    cdef Runner runners[MOST_RUNNERS]
    cdef Verdict verdict
    cdef float value = 0, usual = 0, total = 0
    trial.table.stops = 0
    rules.redraw(&world.table, seat, seed)  # a bot's choice may read the dice
    _score(playouts, rules, &world.table, &verdict)
    count = _line_up(&verdict, &terms, runners)
    cdef bint valued = playouts.is_asked(rules, &game.table)
    while playouts.decisions < last and (_thin_out(runners, count, &terms) or not (valued or worlds)):
        drawn = worlds
        rules.redraw(&world.table, seat, derive(seed, drawn))
        for index in range(count):
            if index and not runners[index].running:
                continue
            memcpy(trial.table.state, world.table.state, rules.state_size)
            if not playouts.play(rules, &trial.table, team, runners[index].action, drawn, last, &value):
                break
            if index:
                _weigh(&runners[index], value - usual, &terms)
            else:
                usual, total, worlds = value, total + value, worlds + 1
    leads = {runners[index].action: runners[index].lead for index in range(count)}
    return leads, total / worlds if worlds else verdict.value
