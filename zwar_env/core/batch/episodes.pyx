"""One game of a batch, from episode to episode."""

from ..bits cimport bit, has, lowest, pop
from ..network.network cimport network_action
from ..rng cimport below, derive
from ..rules cimport GAME_OVER, MAX_COUNTS
from .buffers cimport write_row
from .supply cimport Making, Slot, draw_member, refill

cdef enum:  # keys of random streams, far from the small numbers that a game uses for its own
    RUN_KEY = 0x5EED0000
    LEVEL_KEY, CAST_KEY, TEAMMATE_KEY, OPPONENT_KEY, SAMPLER_KEY
    BOT_KEY  # and one more for each further seat
    DEPUTY_KEY = 0x5EED0100


cdef uint64_t run_key(uint64_t seed, int game) noexcept nogil:
    return derive(derive(seed, RUN_KEY), game)


cdef int draw_level(uint64_t seed, int pool_size) noexcept nogil:
    return below(derive(seed, LEVEL_KEY), pool_size)


def level_index(uint64_t seed, int pool_size):
    """The level of a pool that the episode with this seed plays."""
    return draw_level(seed, pool_size)


cdef inline bint script_is_over(const Shared* shared, int game) noexcept nogil:
    return shared.script != NULL and shared.booths[game].progress.episode * shared.games + game >= shared.script_length


cdef bint draw_seed(const Shared* shared, int game) noexcept nogil:
    cdef Progress* progress = &shared.booths[game].progress
    if script_is_over(shared, game):
        return False
    progress.chosen = shared.script != NULL
    if progress.chosen:
        progress.seed = shared.script[progress.episode * shared.games + game]
    else:
        progress.seed = derive(progress.run, progress.episode) % shared.seed_limit
    progress.episode += 1
    return True


cdef inline int draw_driver(const Drivers* drivers, uint64_t random) noexcept nogil:
    """A place in the list."""
    if drivers.bounds == NULL:
        return below(random, drivers.count)
    cdef double share = (random >> 11) / 9007199254740992.0
    cdef int place = 0
    while place < drivers.count - 1 and share >= drivers.bounds[place]:
        place += 1
    return place


cdef inline const Net* network_of(const Shared* shared, int driver) noexcept nogil:
    """That of a policy's code, or NULL."""
    return shared.networks.nets[CALLER - 1 - driver] if CALLER - 1 - driver < shared.networks.count else NULL


cdef void seat_players(const Shared* shared, Booth* booth) noexcept nogil:
    cdef Progress* progress = &booth.progress
    cdef uint64_t seed = progress.seed
    cdef Cast cast = booth.casting.cast[below(derive(seed, CAST_KEY), booth.casting.casts)]
    cdef int seat, teammate = shared.teammates.codes[draw_driver(&shared.teammates, derive(seed, TEAMMATE_KEY))]
    progress.opponent = draw_driver(&shared.opponents, derive(seed, OPPONENT_KEY))
    for seat in range(MAX_SEATS):
        if has(cast.callers, seat):
            progress.driver[seat] = CALLER
        elif has(cast.teammates, seat):
            progress.driver[seat] = teammate
        else:
            progress.driver[seat] = shared.opponents.codes[progress.opponent]
        progress.stream[seat] = derive(seed, BOT_KEY + seat)
        progress.earned[seat], progress.decided[seat] = 0, 0
    progress.sampler, progress.deputy_stream = derive(seed, SAMPLER_KEY), derive(seed, DEPUTY_KEY)
    progress.callers, progress.seat, progress.greeted = cast.callers, lowest(cast.callers), 0
    progress.length, progress.opening, progress.phase = 0, True, RUNNING
    booth.begun += 1


cdef inline int seat_of(const Shared* shared, const Progress* progress, int column) noexcept nogil:
    """The seat that a column of the rewards is for, or -1 if the caller does not hold it in this episode."""
    if shared.one_learner:
        return lowest(progress.callers)
    return shared.column_seat[column] if has(progress.callers, shared.column_seat[column]) else -1


cdef void clear_report(const Shared* shared, int game) noexcept nogil:
    cdef const Report* report = &shared.report
    cdef int index
    cdef size_t row
    if report.terminated[game] or report.truncated[game]:
        report.terminated[game] = report.truncated[game] = False
        report.seeds[game] = 0
        for row in range(<size_t>(FACTS + shared.rules.counts)):
            report.facts[row * shared.games + game] = 0
        for index in range(game * shared.columns, (game + 1) * shared.columns):
            report.results[index] = report.returns[index] = 0
            for row in range(<size_t>(0 if shared.one_learner else shared.rules.counts)):
                report.seat_counts[row * shared.games * shared.columns + index] = 0
    report.illegal[game] = False
    for index in range(game * shared.columns, (game + 1) * shared.columns):
        report.rewards[index] = 0
        if not shared.one_learner:
            report.earned[index], report.waited[index] = 0, 0


cdef inline void check(const Shared* shared, Booth* booth, const Table* table) noexcept nogil:
    if shared.validate:
        booth.fault = shared.rules.fault(table)
        if booth.fault != NULL:
            booth.progress.phase = BROKEN


cdef bint choose_level(const Shared* shared, int game) noexcept nogil:
    """Put a game on the level of its seed. False leaves that to Python, which also explains a maker's failure."""
    cdef Booth* booth = &shared.booths[game]
    cdef uint64_t seed = booth.progress.seed
    if shared.pool_size:
        booth.progress.pool_index = draw_level(seed, shared.pool_size)
        booth.casting = shared.pool[booth.progress.pool_index]
        return True
    if shared.sources == NULL:
        return False
    cdef int member = draw_member(seed, shared.sources.members)
    cdef const Making* making = &shared.sources.making[member]
    cdef Slot* slot = &shared.sources.slot[game]
    if making.make == NULL:
        booth.casting, booth.progress.pool_index = shared.pool[member], member
    elif refill(slot, making, <uint64_t>draw_level(seed, making.numbers) if making.numbers else seed, seed):
        booth.casting, booth.progress.pool_index = shared.pool[member], GUEST
        booth.casting.level = slot.level
    else:
        return False
    return True


cdef void deal(const Shared* shared, Desk* desk, Booth* booth) noexcept nogil:
    cdef Table table = table_of(booth, desk)
    shared.rules.reset(&table, booth.progress.seed)
    seat_players(shared, booth)
    check(shared, booth, &table)


cdef inline bint play(const Shared* shared, Desk* desk, int game, const Table* table) noexcept nogil:
    """Play the action that came from Python, or what stands in for it. Returns whether it was legal."""
    cdef const Rules* rules = shared.rules
    cdef bint legal = is_legal(rules, table.state, shared.actions[game])
    if legal:
        rules.step(table, shared.actions[game])
    elif shared.on_illegal == FORFEIT:
        rules.forfeit(table, rules.seat(table.state))
    else:
        rules.step(table, rules.fallback(table))
    desk.illegal += not legal
    check(shared, &shared.booths[game], table)
    return legal


cdef double bounty_of(const Shared* shared, const Booth* booth, const Table* table, int seat) noexcept nogil:
    """What the episode's events are worth to a column's seat, or to all the seats of one learner."""
    cdef const uint8_t* sides = &booth.casting.side[0]
    cdef int index, other, side = AGENTS if has(sides[<int>AGENTS], seat) else has(sides[<int>DIRECTOR], seat)
    cdef uint64_t own = booth.progress.callers if shared.one_learner else bit(seat)
    cdef uint64_t team = bit(seat) if side == AGENTS else sides[side], rest = sides[0] | sides[1] | sides[2]
    cdef const double* anyones = shared.bounties.weight[side][<int>ANYONES]
    cdef const double* weights
    cdef int32_t counts[MAX_COUNTS]
    cdef double worth = 0
    shared.rules.tally(table, counts)
    for index in range(shared.rules.counts):
        worth += anyones[index] * counts[index]
    rest &= own | ~team
    while rest:
        other = pop(&rest)
        weights = shared.bounties.weight[side][<int>OWN if has(own, other) else <int>RIVALS]
        shared.rules.seat_tally(table, other, counts)
        for index in range(shared.rules.counts):
            worth += (weights[index] - anyones[index] * (side == AGENTS and other != seat)) * counts[index]
    return worth


cdef void pay(const Shared* shared, int game, const Table* table, bint over) noexcept nogil:
    """Write the step's rewards. Between two of a seat's time steps, shaping sums to gamma * new - old."""
    cdef Progress* progress = &shared.booths[game].progress
    cdef int column, seat
    cdef double reward, owed, worth
    for column in range(shared.columns):
        seat = seat_of(shared, progress, column)
        if seat < 0:
            continue
        reward = shared.rules.reward(table, seat) if over else 0
        if shared.shaping != 0:
            progress.potential[column] = shared.rules.potential(table, seat)
            owed = shared.gamma * progress.potential[column]
            reward += shared.shaping * (owed - progress.credited[column])
            progress.credited[column] = owed
        if shared.bounties != NULL:
            worth = bounty_of(shared, &shared.booths[game], table, seat)
            reward += worth - progress.bounty[column]
            progress.bounty[column] = worth
        if not progress.opening:
            shared.report.rewards[game * shared.columns + column] = <float>reward
            progress.earned[column] += reward


cdef void settle_up(const Shared* shared, int game, int seat) noexcept nogil:
    """Report what the last decision of a seat, or with -1 of every seat, has earned."""
    cdef Progress* progress = &shared.booths[game].progress
    cdef int column, index
    for column in range(shared.columns):
        if progress.decided[column] and (seat < 0 or shared.column_seat[column] == seat):
            index = game * shared.columns + column
            shared.report.earned[index] = <float>(progress.earned[column] - progress.earned_before[column])
            shared.report.waited[index] = progress.length - progress.decided[column] + 1
            progress.decided[column] = 0


cdef void finish(const Shared* shared, int game, const Table* table, bint over) noexcept nogil:
    """Report an episode, and decide what follows it."""
    cdef Progress* progress = &shared.booths[game].progress
    cdef const Report* report = &shared.report
    cdef int32_t facts[FACTS + MAX_COUNTS]
    cdef int column, seat
    cdef size_t row
    report.terminated[game], report.truncated[game], report.seeds[game] = over, not over, progress.seed
    facts[<int>LENGTH], facts[<int>POOL_INDEX] = progress.length, progress.pool_index
    facts[<int>LAST_SEAT], facts[<int>OPPONENT] = progress.seat, progress.opponent
    shared.rules.tally(table, &facts[<int>FACTS])
    for row in range(<size_t>(FACTS + shared.rules.counts)):
        report.facts[row * shared.games + game] = facts[row]
    for column in range(shared.columns):
        seat = seat_of(shared, progress, column)
        if seat >= 0:
            report.results[game * shared.columns + column] = shared.rules.reward(table, seat)
            report.returns[game * shared.columns + column] = progress.earned[column]
        if seat >= 0 and not shared.one_learner:
            shared.rules.seat_tally(table, seat, facts)
            for row in range(<size_t>shared.rules.counts):
                report.seat_counts[(row * shared.games + game) * shared.columns + column] = facts[row]
    if not shared.one_learner:
        settle_up(shared, game, -1)
    if shared.final != NULL:
        write_row(shared.final, game, table, progress.seat)
    if shared.autoreset == DISABLED or script_is_over(shared, game):
        progress.phase = IDLE
    else:
        progress.phase = DUE if shared.autoreset == SAME_STEP else RESTING


cdef void arrive(const Shared* shared, Desk* desk, int game, const Table* table, int seat) noexcept nogil:
    """Play has reached one of the caller's seats, or the end."""
    cdef Booth* booth = &shared.booths[game]
    cdef Progress* progress = &booth.progress
    cdef bint over = seat == GAME_OVER
    if over and progress.opening and not progress.chosen:
        progress.redraws += 1
        progress.phase = STALLED if progress.redraws == FREE_REDRAWS else DUE
        if progress.redraws >= MAX_REDRAWS:
            progress.phase, booth.fault = BROKEN, NULL
        return
    progress.phase, progress.redraws = READY, 0
    if not over:
        progress.seat = seat
    if over or shared.shaping != 0 or shared.bounties != NULL:
        pay(shared, game, table, over)
    if not shared.one_learner:
        settle_up(shared, game, seat)
    # A chosen episode that is over at its opening stays READY, so that its first step reports it.
    if not progress.opening and (over or progress.length == shared.max_steps):
        finish(shared, game, table, over)
        desk.ended += 1


cdef void carry_on(const Shared* shared, Desk* desk, int game) noexcept nogil:
    cdef const Rules* rules = shared.rules
    cdef Booth* booth = &shared.booths[game]
    cdef Progress* progress = &booth.progress
    cdef Table table = table_of(booth, desk)
    cdef int seat, driver
    while progress.phase >= DUE:
        if progress.phase == RUNNING:
            seat = rules.seat(table.state)
            driver = CALLER if seat == GAME_OVER else decider(shared, booth, seat)
            if driver == CALLER:
                arrive(shared, desk, game, &table, seat)
            elif driver > CALLER:
                rules.step(&table, rules.bot(&table, driver, deciders_stream(shared, booth, seat)))
                check(shared, booth, &table)
            elif network_of(shared, driver) != NULL:
                rules.step(&table, network_action(network_of(shared, driver), rules, &table, &progress.stream[seat]))
                check(shared, booth, &table)
            else:
                progress.phase = NEEDS_POLICY
        elif progress.phase == ANSWERED:
            progress.phase = RUNNING
            play(shared, desk, game, &table)
        elif progress.phase == DUE:
            progress.phase = SEEDED if draw_seed(shared, game) else IDLE
        elif choose_level(shared, game):
            table.level = booth.casting.level
            deal(shared, desk, booth)
        else:
            progress.phase = NEEDS_LEVEL
    if progress.phase >= BROKEN:
        desk.unfinished += 1


cdef void step_game(const Shared* shared, Desk* desk, int game) noexcept nogil:
    cdef Booth* booth = &shared.booths[game]
    cdef Progress* progress = &booth.progress
    cdef Table table = table_of(booth, desk)
    cdef int column
    clear_report(shared, game)
    if progress.phase == RESTING:
        progress.phase = DUE
    elif progress.phase == READY:
        progress.phase, progress.opening = RUNNING, False
        progress.length += 1
        for column in range(0 if shared.one_learner else shared.columns):
            if shared.column_seat[column] == progress.seat:
                progress.decided[column], progress.earned_before[column] = progress.length, progress.earned[column]
        if shared.shaping != 0:
            for column in range(shared.columns):
                if shared.one_learner or shared.common_clock or shared.column_seat[column] == progress.seat:
                    progress.credited[column] = progress.potential[column]
        if shared.rules.seat(table.state) != GAME_OVER:
            shared.report.illegal[game] = not play(shared, desk, game, &table)
    carry_on(shared, desk, game)
