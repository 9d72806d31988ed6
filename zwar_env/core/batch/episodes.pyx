"""One game of a batch, from episode to episode."""

from ..bits cimport has, lowest
from ..rng cimport below, derive
from ..rules cimport GAME_OVER, MAX_COUNTS
from .buffers cimport write_row

cdef enum:  # keys of random streams, far from the small numbers that a game uses for its own
    RUN_KEY = 0x5EED0000
    LEVEL_KEY, CAST_KEY, TEAMMATE_KEY, OPPONENT_KEY, SAMPLER_KEY
    BOT_KEY  # and one more for each further seat


cdef uint64_t run_key(uint64_t seed, int game) noexcept nogil:
    return derive(derive(seed, RUN_KEY), game)


cdef int draw_level(uint64_t seed, int pool_size) noexcept nogil:
    return below(derive(seed, LEVEL_KEY), pool_size)


def level_index(uint64_t seed, int pool_size):
    """The level of a pool that the episode with this seed plays."""
    return draw_level(seed, pool_size)


cdef inline bint script_is_over(const Plan* plan, int game) noexcept nogil:
    return plan.script != NULL and plan.slots[game].progress.episode * plan.games + game >= plan.script_length


cdef bint draw_seed(const Plan* plan, int game) noexcept nogil:
    cdef Progress* progress = &plan.slots[game].progress
    if script_is_over(plan, game):
        return False
    progress.chosen = plan.script != NULL
    if progress.chosen:
        progress.seed = plan.script[progress.episode * plan.games + game]
    else:
        progress.seed = derive(progress.run, progress.episode) % plan.seed_limit
    progress.episode += 1
    return True


cdef void seat_players(const Plan* plan, Slot* slot) noexcept nogil:
    cdef Progress* progress = &slot.progress
    cdef uint64_t seed = progress.seed
    cdef Cast cast = slot.stage.cast[below(derive(seed, CAST_KEY), slot.stage.casts)]
    cdef int seat, teammate = plan.teammates.codes[below(derive(seed, TEAMMATE_KEY), plan.teammates.count)]
    progress.opponent = below(derive(seed, OPPONENT_KEY), plan.opponents.count)
    for seat in range(MAX_SEATS):
        if has(cast.callers, seat):
            progress.driver[seat] = CALLER
        elif has(cast.teammates, seat):
            progress.driver[seat] = teammate
        else:
            progress.driver[seat] = plan.opponents.codes[progress.opponent]
        progress.stream[seat] = derive(seed, BOT_KEY + seat)
        progress.earned[seat] = 0
    progress.sampler = derive(seed, SAMPLER_KEY)
    progress.callers, progress.seat, progress.greeted = cast.callers, lowest(cast.callers), 0
    progress.length, progress.opening, progress.phase = 0, True, RUNNING


cdef inline int seat_of(const Plan* plan, const Progress* progress, int column) noexcept nogil:
    """The seat that a column of the rewards is for, or -1 if the caller does not hold it in this episode."""
    if plan.one_learner:
        return lowest(progress.callers)
    return plan.column_seat[column] if has(progress.callers, plan.column_seat[column]) else -1


cdef void clear_report(const Plan* plan, int game) noexcept nogil:
    cdef const Report* report = &plan.report
    cdef int index
    cdef size_t row
    if report.terminated[game] or report.truncated[game]:
        report.terminated[game] = report.truncated[game] = False
        report.seeds[game] = 0
        for row in range(<size_t>(FACTS + plan.rules.counts)):
            report.facts[row * plan.games + game] = 0
        for index in range(game * plan.columns, (game + 1) * plan.columns):
            report.results[index] = report.returns[index] = 0
    report.illegal[game] = False
    for index in range(game * plan.columns, (game + 1) * plan.columns):
        report.rewards[index] = 0


cdef inline void check(const Plan* plan, Slot* slot, const Table* table) noexcept nogil:
    if plan.validate:
        slot.fault = plan.rules.fault(table)
        if slot.fault != NULL:
            slot.progress.phase = BROKEN


cdef void deal(const Plan* plan, Desk* desk, Slot* slot) noexcept nogil:
    cdef Table table = table_of(slot, desk)
    plan.rules.reset(&table, slot.progress.seed)
    seat_players(plan, slot)
    check(plan, slot, &table)


cdef inline bint play(const Plan* plan, Desk* desk, int game, const Table* table) noexcept nogil:
    """Play the action that came from Python, or what stands in for it. Returns whether it was legal."""
    cdef const Rules* rules = plan.rules
    cdef bint legal = is_legal(rules, table.state, plan.actions[game])
    if legal:
        rules.step(table, plan.actions[game])
    elif plan.on_illegal == FORFEIT:
        rules.forfeit(table, rules.seat(table.state))
    else:
        rules.step(table, rules.fallback(table))
    desk.illegal += not legal
    check(plan, &plan.slots[game], table)
    return legal


cdef void pay(const Plan* plan, int game, const Table* table, bint over) noexcept nogil:
    """Write the step's rewards. Between two of a seat's time steps, shaping sums to gamma * new - old."""
    cdef Progress* progress = &plan.slots[game].progress
    cdef int column, seat
    cdef double reward, owed
    for column in range(plan.columns):
        seat = seat_of(plan, progress, column)
        if seat < 0:
            continue
        reward = plan.rules.reward(table, seat) if over else 0
        if plan.shaping != 0:
            progress.potential[column] = plan.rules.potential(table, seat)
            owed = plan.gamma * progress.potential[column]
            reward += plan.shaping * (owed - progress.credited[column])
            progress.credited[column] = owed
        if not progress.opening:
            plan.report.rewards[game * plan.columns + column] = <float>reward
            progress.earned[column] += reward


cdef void finish(const Plan* plan, int game, const Table* table, bint over) noexcept nogil:
    """Report an episode, and decide what follows it."""
    cdef Progress* progress = &plan.slots[game].progress
    cdef const Report* report = &plan.report
    cdef int32_t facts[FACTS + MAX_COUNTS]
    cdef int column, seat
    cdef size_t row
    report.terminated[game], report.truncated[game], report.seeds[game] = over, not over, progress.seed
    facts[<int>LENGTH], facts[<int>POOL_INDEX] = progress.length, progress.pool_index
    facts[<int>LAST_SEAT], facts[<int>OPPONENT] = progress.seat, progress.opponent
    plan.rules.tally(table, &facts[<int>FACTS])
    for row in range(<size_t>(FACTS + plan.rules.counts)):
        report.facts[row * plan.games + game] = facts[row]
    for column in range(plan.columns):
        seat = seat_of(plan, progress, column)
        if seat >= 0:
            report.results[game * plan.columns + column] = plan.rules.reward(table, seat)
            report.returns[game * plan.columns + column] = progress.earned[column]
    if plan.final != NULL:
        write_row(plan.final, game, table, progress.seat)
    if plan.autoreset == DISABLED or script_is_over(plan, game):
        progress.phase = IDLE
    else:
        progress.phase = DUE if plan.autoreset == SAME_STEP else RESTING


cdef void arrive(const Plan* plan, Desk* desk, int game, const Table* table, int seat) noexcept nogil:
    """Play has reached one of the caller's seats, or the end."""
    cdef Slot* slot = &plan.slots[game]
    cdef Progress* progress = &slot.progress
    cdef bint over = seat == GAME_OVER
    if over and progress.opening and not progress.chosen:
        progress.redraws += 1
        progress.phase = DUE
        if progress.redraws >= MAX_REDRAWS:
            progress.phase, slot.fault = BROKEN, NULL
        return
    progress.phase, progress.redraws = READY, 0
    if not over:
        progress.seat = seat
    if over or plan.shaping != 0:
        pay(plan, game, table, over)
    # A chosen episode that is over at its opening stays READY, so that its first step reports it.
    if not progress.opening and (over or progress.length == plan.max_steps):
        finish(plan, game, table, over)
        desk.ended += 1


cdef void carry_on(const Plan* plan, Desk* desk, int game) noexcept nogil:
    cdef const Rules* rules = plan.rules
    cdef Slot* slot = &plan.slots[game]
    cdef Progress* progress = &slot.progress
    cdef Table table = table_of(slot, desk)
    cdef int seat
    while progress.phase >= DUE:
        if progress.phase == RUNNING:
            seat = rules.seat(table.state)
            if seat == GAME_OVER or progress.driver[seat] == CALLER:
                arrive(plan, desk, game, &table, seat)
            elif progress.driver[seat] < CALLER:
                progress.phase = NEEDS_POLICY
            else:
                rules.step(&table, rules.bot(&table, progress.driver[seat], &progress.stream[seat]))
                check(plan, slot, &table)
        elif progress.phase == ANSWERED:
            progress.phase = RUNNING
            play(plan, desk, game, &table)
        elif progress.phase == DUE:
            progress.phase = SEEDED if draw_seed(plan, game) else IDLE
        elif plan.pool_size == 0:
            progress.phase = NEEDS_LEVEL
        else:
            progress.pool_index = draw_level(progress.seed, plan.pool_size)
            slot.stage = plan.pool[progress.pool_index]
            table.level = slot.stage.level
            deal(plan, desk, slot)
    if progress.phase >= BROKEN:
        desk.unfinished += 1
    elif plan.out != NULL:
        write_row(plan.out, slot.row, &table, progress.seat)


cdef void step_game(const Plan* plan, Desk* desk, int game) noexcept nogil:
    cdef Slot* slot = &plan.slots[game]
    cdef Progress* progress = &slot.progress
    cdef Table table = table_of(slot, desk)
    cdef int column
    clear_report(plan, game)
    if progress.phase == RESTING:
        progress.phase = DUE
    elif progress.phase == READY:
        progress.phase, progress.opening = RUNNING, False
        progress.length += 1
        if plan.shaping != 0:
            for column in range(plan.columns):
                if plan.one_learner or plan.common_clock or plan.column_seat[column] == progress.seat:
                    progress.credited[column] = progress.potential[column]
        if plan.rules.seat(table.state) != GAME_OVER:
            plan.report.illegal[game] = not play(plan, desk, game, &table)
    carry_on(plan, desk, game)
