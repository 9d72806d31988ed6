__all__ = ["DECISION_NAMES", "VERB_NAMES"]

DECISION_NAMES: tuple[str, ...]
VERB_NAMES: tuple[str, ...]
