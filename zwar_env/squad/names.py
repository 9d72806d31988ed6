"""The names of the activations, phases and decisions, in the engine's order."""

PACES = ("stationary", "walking", "running", "searching")
PHASES = ("initiative", "player-start", "player-action", "zombie-action", "zombie-final", "spawning")
DEMANDS = {
    "activate": "must choose who is activated next",
    "declare": "must declare an activation",
    "action": "must choose an action",
    "gear": "must choose the gear to pass",
    "search": "must choose a square to search",
    "spread": "must choose the next target of spread fire",
    "throw": "must choose the grenade's target square",
    "cover": "must use the covering token, or pass",
    "order": "must choose whether the characters go first or second",
    "chase": "must choose whom the zombie moves towards",
    "victim": "must choose whom the zombie attacks",
    "push": "must choose where to be pushed",
}
