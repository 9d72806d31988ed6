from libc.stdint cimport int32_t, int64_t

from ..rules cimport Level
from .buffers cimport Sheet
from .episodes cimport Desk, Shared
from .storage cimport Integers, Storage


cdef struct Task:  # what a job of the workers needs
    const Shared* shared
    Desk* desks
    const int32_t* games
    const int32_t* seats  # to observe from; NULL for the seat last asked
    const Sheet* sheet
    int bot
    int64_t* actions


cdef class Readings(Storage):
    cdef readonly int unfinished  # games that wait for Python

    cdef int bots(self) except -1
    cdef Integers distinct(self, games)
    cpdef int check_settled(self) except -1
    cdef int check_canvas(self, Level level) except -1
    cdef int check_fit(self, const Sheet* sheet, Integers games) except -1
    cdef int check_guest(self, Level level, const Sheet* sheet) except -1
