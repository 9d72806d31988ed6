from libc.stdint cimport uint8_t, uint16_t

from ..core.board cimport BoardData
from .mission cimport Mission


cdef class MissionData:  # owns all that its Mission points to
    cdef Mission mission
    cdef BoardData board
    cdef uint8_t* memory
    cdef uint16_t* routes
