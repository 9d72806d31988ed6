from ..core.rules cimport Level
from .engine.mission cimport Campaign


cdef class ZWarLevel(Level):
    cdef Campaign campaign
    cdef readonly tuple missions  # each chapter's MissionData, into which `campaign` points
    cdef tuple scenarios  # None until `load` has been called
    cdef object load
    cdef readonly int tries, award
