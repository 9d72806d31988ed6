"""The missile combat sequence: spotting, shots, templates and grenades."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport bit, count, has, pop
from zwar_env.core.grid cimport COMPASS, DX, DY, OFFSET, column, row, span
from zwar_env.kit.engine cimport count_for, on_map, roll, stage_of, tell
from ...engine.ground cimport bearing, cover_from
from ...engine.mission cimport A_TEST, BY_BLAST, BY_LMG, GRENADE, SPOT, UNSEEN, Figure, Weapon
from ...engine.state cimport (
    E_BLAST, E_FIRES, E_SPOTS, E_THROWS, FOR_COMBAT, T_SHOTS, State, active, everyone, figure_of, is_zombie, mission_of,
    profile_of, roll_dice, state_of, weapon_of,
)
from ..noise cimport leave_marker, make_noise
from .damage cimport inflict, mishap
from .modifiers cimport HIT, MISHAP, passes, roll_to_hit, shooting_number


cdef void spot(const Table* t, int target) noexcept nogil:
    cdef State* s = state_of(t)
    tell(t, E_SPOTS, s.now.figure, target, 0)
    if passes(t, FOR_COMBAT, profile_of(t, active(t)).skill[<int>SPOT] + 2 * s.now.aim):
        s.figure[target].spotted_by |= bit(s.now.figure)


cdef uint64_t _under_template(const Table* t, int width, int before) noexcept nogil:
    """Those in sight in a row across the line of fire, of which `before` squares lie to the target's left."""
    cdef int figure, along, dx, dy, shooter = active(t).at, centre = figure_of(t, state_of(t).now.target).at
    cdef int line = bearing(shooter, centre), right_x = -DY[line], right_y = DX[line]
    cdef uint64_t caught = 0, rest = everyone(t)
    while rest:
        figure = pop(&rest)
        dx, dy = column(figure_of(t, figure).at) - column(centre), row(figure_of(t, figure).at) - row(centre)
        along = dx * right_x if right_x else dy * right_y
        if (dx == along * right_x and dy == along * right_y and -before <= along < width - before
                and cover_from(t, shooter, figure_of(t, figure).at) != UNSEEN):
            caught |= bit(figure)
    return caught


cdef bint fire(const Table* t, int target) noexcept nogil:
    cdef State* s = state_of(t)
    cdef const Weapon* weapon = weapon_of(t, active(t).missile)
    cdef int before, width = weapon.template if span(active(t).at, s.figure[target].at) <= weapon.close else 1
    cdef uint64_t caught
    s.now.target, s.now.weapon, s.choices = target, active(t).missile, 0
    for before in range(width):
        caught = _under_template(t, width, before)
        if not s.choices or caught != s.caught[s.choices - 1]:  # the template slides, so equal ones are neighbours
            s.caught[s.choices] = caught
            s.choices += 1
    if s.choices > 1:
        return True
    shoot(t, 0)
    return False


cdef int _let_fly(const Table* t) noexcept nogil:
    """HIT, MISS or MISHAP."""
    cdef State* s = state_of(t)
    cdef const Figure* target = &s.figure[s.now.target]
    cdef int number = shooting_number(
        t, active(t), target, s.now.weapon, cover_from(t, active(t).at, target.at), s.now.aim)
    cdef int result = roll_to_hit(t, number)
    s.now.shots += 1
    count_for(t, active(t).seat, T_SHOTS, 1)
    if result == MISHAP:
        mishap(t, s.now.weapon)
    return result


cdef void _threaten(const Table* t, int figure, int causes) noexcept nogil:
    cdef Figure* f = figure_of(t, figure)
    if not is_zombie(f):
        f.owes, f.threat = f.owes | causes, state_of(t).now.figure


cdef void shoot(const Table* t, int choice) noexcept nogil:
    """One roll serves all under a template. Damage is rolled for each, the target first, unless it is divided."""
    cdef State* s = state_of(t)
    cdef const Weapon* weapon = weapon_of(t, s.now.weapon)
    cdef uint64_t rest = s.caught[choice]
    cdef int damage, total = 0, victim = s.now.target, left = count(rest)
    cdef bint hit, close = span(active(t).at, s.figure[victim].at) <= weapon.close
    tell(t, E_FIRES, s.now.figure, victim, s.now.weapon)
    hit = _let_fly(t) == HIT
    make_noise(t, active(t), weapon.volume)
    if hit and weapon.divided:
        total = roll_dice(t, FOR_COMBAT, weapon.damage if close else weapon.far_damage)
    while rest:
        if not has(rest, victim):
            victim = pop(&rest)
        rest &= ~bit(victim)
        _threaten(t, victim, (0 if hit else A_TEST) | (BY_LMG if weapon.suppresses else 0))
        if hit:
            if weapon.divided:
                damage = (total + left - 1) // left
                total, left = total - damage, left - 1
            else:
                damage = roll_dice(t, FOR_COMBAT, weapon.damage if close else weapon.far_damage)
            inflict(t, victim, damage, weapon.pierce, cover_from(t, active(t).at, s.figure[victim].at), 0)


cdef int _scatter(const Table* t, int square) noexcept nogil:
    """A d8 for the direction and a die for the inches. It stops before the first square out of sight."""
    cdef int direction = roll(t, FOR_COMBAT, COMPASS) - 1, inches = roll(t, FOR_COMBAT, mission_of(t).scatter)
    cdef int _inch, beyond
    for _inch in range(inches):
        beyond = square + OFFSET[direction]  # which wraps round the widest map
        if not on_map(stage_of(t), beyond) or span(square, beyond) > 1 or cover_from(t, square, beyond) == UNSEEN:
            break
        square = beyond
    return square


cdef void throw_grenade(const Table* t, int target) noexcept nogil:
    cdef State* s = state_of(t)
    cdef const Weapon* grenade = weapon_of(t, GRENADE)
    cdef uint64_t rest = everyone(t)
    cdef int result, victim, distance, cover, square = s.figure[target].at
    s.now.target, s.now.weapon = target, GRENADE
    active(t).grenades -= 1
    tell(t, E_THROWS, s.now.figure, target, 0)
    result = _let_fly(t)
    if result != HIT:
        _threaten(t, target, A_TEST)
        if result == MISHAP:
            return
        square = _scatter(t, square)
    tell(t, E_BLAST, square, 0, 0)
    leave_marker(t, square, grenade.volume)
    while rest:
        victim = pop(&rest)
        distance = span(square, s.figure[victim].at)
        cover = cover_from(t, square, s.figure[victim].at) if distance <= mission_of(t).danger_zone else UNSEEN
        if cover != UNSEEN:
            _threaten(t, victim, BY_BLAST)
            inflict(t, victim,
                    roll_dice(t, FOR_COMBAT, grenade.damage if distance <= grenade.close else grenade.far_damage),
                    grenade.pierce, cover, 0)
