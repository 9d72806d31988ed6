"""How much of a training run is left."""

import time
from collections.abc import Callable


class Budget:
    """Decisions, minutes or both. The clock starts when the budget is made, at `seconds`."""

    def __init__(self, steps: int | None, minutes: float | None, seconds: float = 0.0) -> None:
        self.steps, self.minutes = steps, minutes
        self._began = time.monotonic() - seconds

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._began

    def used(self, steps: int) -> float:
        """The share spent after so many decisions, from 0 to 1."""
        by_steps = 0.0 if self.steps is None else steps / self.steps
        by_clock = 0.0 if self.minutes is None else self.seconds / (60 * self.minutes)
        return min(1.0, max(by_steps, by_clock))

    def lasts(self, steps: int, share: float) -> Callable[[int], bool]:
        """Tells whether less than a share is spent, with some more decisions than `steps`."""
        return lambda more: self.used(steps + more) < share

    def spent(self, steps: int) -> str:
        """Which budget has run out after so many decisions, by its flag."""
        if self.steps is not None and steps >= self.steps:
            return f"its budget of --steps {self.steps}"
        return f"its budget of --minutes {self.minutes:g}"
