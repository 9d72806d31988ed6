from ..network.network cimport CompiledNetwork, Net
from ..rules cimport Level
from .buffers cimport Sheet
from .storage cimport Integers, Storage


cdef class Readings(Storage):
    cdef readonly int unfinished  # games that wait for Python

    cdef int bots(self) except -1
    cdef const Net* net_of(self, CompiledNetwork network) except NULL
    cdef Integers distinct(self, games)
    cpdef int check_settled(self) except -1
    cdef int check_canvas(self, Level level) except -1
    cdef int check_fit(self, const Sheet* sheet, Integers games) except -1
    cdef int check_guest(self, Level level, const Sheet* sheet) except -1
