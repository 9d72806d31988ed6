from libc.stdint cimport uint16_t, uint8_t

from ..core.geometry.board cimport BoardData
from .engine.mission cimport Mission


cdef class MissionData:  # owns all that its Mission points to
    cdef Mission mission
    cdef BoardData board
    cdef uint8_t* memory
    cdef uint16_t* routes
