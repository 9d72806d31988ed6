from collections.abc import Mapping
from typing import Self

from typing_extensions import disjoint_base

from .entities import Entities
from .scales import Block

__pyx_capi__: dict[str, object]

@disjoint_base
class Widening:
    def __new__(cls, entities: Entities, blocks: Mapping[str, Block]) -> Self: ...
