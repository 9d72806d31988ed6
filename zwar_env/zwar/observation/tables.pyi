from typing import Any

__all__ = ["LABELS", "STRUCT"]

LABELS: dict[str, tuple[str, ...]]
STRUCT: dict[str, Any]
