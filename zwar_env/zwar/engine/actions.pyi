__all__ = ["BLOCKS", "DECISION_NAMES", "VERB_NAMES"]

BLOCKS: dict[str, range]
DECISION_NAMES: tuple[str, ...]
VERB_NAMES: tuple[str, ...]
