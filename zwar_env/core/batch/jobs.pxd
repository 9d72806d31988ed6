# What the workers do to a run of games.

from libc.stdint cimport int32_t, int64_t

from ..network.network cimport Net
from .buffers cimport Sheet
from .episodes cimport Desk, Shared


cdef struct Task:  # what a job of the workers needs
    const Shared* shared
    Desk* desks
    int rows
    const int32_t* games  # by row
    const int32_t* seats  # to observe from; NULL for the seat last asked
    const Sheet* sheet
    int bot
    int64_t* actions
    const Net* net  # in place of the bot, or NULL


cdef void step_games(void* context, int thread, int start, int stop) noexcept nogil
cdef void resume_games(void* context, int thread, int start, int stop) noexcept nogil
cdef void observe_games(void* context, int thread, int start, int stop) noexcept nogil
cdef void ask_bot(void* context, int thread, int start, int stop) noexcept nogil
cdef void sample_actions(void* context, int thread, int start, int stop) noexcept nogil
