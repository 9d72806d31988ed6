"""The local view and the board view: planes, and the float features."""

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from zwar_env.core.geometry.board cimport Board, floor_of, floor_row
from zwar_env.core.geometry.view cimport index_in_view
from zwar_env.core.grid cimport NOWHERE, STRIDE, VIEW, VIEW_AREA, VIEW_RADIUS, column
from zwar_env.core.rules cimport Canvas, planes_on
from ..board.figures cimport target_square
from ..engine.actions cimport ASK_AREA
from ..engine.state cimport State, World
from ..enums cimport DIRECTOR
from .entities cimport focus_of, write_facts
from .features cimport write_features
from .layout cimport (
    BOARD_AP, BOARD_AP_HIGH, BOARD_DECISION, BOARD_FOCUS, BOARD_SLOT, BOARD_STAGE, BOARD_TURNS_HIGH, BOARD_TURNS_LEFT,
    FEATURES, NAMED_BOARD_PLANES, PLANES,
)
from .planes cimport draw_view
from .tables cimport Entities


cdef void _write_features(World* w, int seat, float* features) noexcept nogil:
    cdef Entities entities
    write_facts(w, seat, &entities)
    write_features(w, seat, &entities, features)


cdef void observe_local(World* w, int seat, uint8_t* planes, float* features) noexcept nogil:
    cdef bint by_area = w.state.seat == seat and w.state.decision == ASK_AREA
    draw_view(w, NOWHERE if by_area else focus_of(w, seat), planes)
    _write_features(w, seat, features)


cdef int _canvas_index(const Board* board, Canvas canvas, int square) noexcept nogil:
    return (floor_of(board, square) * canvas.height + floor_row(board, square)) * canvas.width + column(square)


cdef void _tile_board(const World* w, Canvas canvas, uint8_t* planes) noexcept nogil:
    """Cover the board with local views, so that both views mean the same."""
    cdef const Board* board = w.board
    cdef uint8_t view[PLANES * VIEW_AREA]
    cdef int area = canvas.floors * canvas.height * canvas.width
    cdef int floor, band, tile, upper, left, centre, corner, plane, y
    for floor in range(board.floors):
        for band in range((board.height + VIEW - 1) // VIEW):
            for tile in range((board.width + VIEW - 1) // VIEW):
                upper, left = band * VIEW, tile * VIEW
                centre = ((floor * board.height + min(upper + VIEW_RADIUS, board.height - 1)) * STRIDE
                          + min(left + VIEW_RADIUS, board.width - 1))
                draw_view(w, centre, view)
                corner = (floor * board.height + upper) * STRIDE + left
                for plane in range(PLANES):
                    for y in range(min(<int>VIEW, board.height - upper)):
                        memcpy(planes + plane * area + _canvas_index(board, canvas, corner) + y * canvas.width,
                               view + plane * VIEW_AREA + index_in_view(board, centre, corner) + y * VIEW,
                               min(<int>VIEW, board.width - left))


cdef void observe_board(World* w, int seat, Canvas canvas, uint8_t* planes) noexcept nogil:
    cdef const State* s = w.state
    cdef float features[FEATURES]
    cdef int index, area = canvas.floors * canvas.height * canvas.width
    cdef uint8_t* named = planes + PLANES * area
    memset(planes, 0, planes_on(canvas, NAMED_BOARD_PLANES, FEATURES) * area)
    _tile_board(w, canvas, planes)
    named[BOARD_FOCUS * area + _canvas_index(w.board, canvas, focus_of(w, seat))] = 1
    for index in reversed(range(s.slots)):
        named[BOARD_SLOT * area + _canvas_index(w.board, canvas, target_square(w, s.slot[index]))] = 1 + index
    memset(named + BOARD_DECISION * area, 1 + s.decision if s.seat >= 0 else 0, area)
    memset(named + BOARD_TURNS_LEFT * area, min(w.mission.turn_limit - s.turn, <int>BOARD_TURNS_HIGH), area)
    if seat != DIRECTOR:
        memset(named + BOARD_AP * area, min(<int>s.hero[seat].ap, <int>BOARD_AP_HIGH), area)
        memset(named + BOARD_STAGE * area, s.hero[seat].stage, area)
    _write_features(w, seat, features)
    for index in range(FEATURES):
        planes[NAMED_BOARD_PLANES * area + index] = <uint8_t>(features[index] * 127 + <float>127.5)
