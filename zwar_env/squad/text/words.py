"""The verbs of moves, the names of a scenario's things, and the sentences of the log."""

from zwar_env.kit.scenario import Scenario

DECLARATIONS = ("stay", "walk", "run", "search")
ATTACKS = ("fire", "spread", "melee")
MOVEMENTS = ("move", "face", "open", "close", "ready", "give")


def named(scenario: Scenario, what: str, index: int) -> str:
    """A character, weapon, kind or find; by its number if the scenario has no such one."""
    names = scenario.names[what]
    return (index < len(names) and names[index]) or f"#{index}"


# In the order of the events in state.pxd.
EVENTS = (
    "Round {0} begins",
    "For initiative the characters roll {0}, and the zombies {1} at {2:+d}",
    "The player turn begins",
    "The zombie turn begins",
    "{0:character} is {1:pace}",
    "{0:character} is covering at {1:+d}",
    "{0:character} discards the covering token",
    "{0:character} moves to {1:square}",
    "{0:character} turns to face {1:direction}",
    "{0:character} opens the door at {1:square} {2:direction}",
    "{0:character} closes the door at {1:square} {2:direction}",
    "{0:character} readies: {1:weapon}",
    "{0:character} passes {1:character} gear: {2:find}",
    "{0:character} is in a zone of control, and loses {1} MP",
    "{0:character} escapes",
    "{0:character} searches {1:square}, and finds: {2:find}",
    "{0:character} needs {1} to break the lock, and rolls {2}",
    "{0:character} is no longer locked",
    "{0:character} fires the {1:weapon} at {2:square}",
    "{0:character} spreads the {1:weapon}'s fire to {2:square}",
    "{0:character} attacks {2:square} hand to hand ({1:weapon})",
    "The attack on {0:square} needs {1}, and rolls {2}",
    "The attack on {0:square} would need {1}, and fails",
    "{0:character}'s ammo falls to {1}",
    "{0:character} is caught in the line of fire",
    "{0:character} throws the {1:weapon} at {2:square}",
    "The throw needs {0}, and rolls {1}",
    "It deviates with a roll of {0} to {1:square}",
    "It lands on {0:square}",
    "The {0:kind} takes hit {1} of {2}",
    "The {0:kind} on {1:square} is killed",
    "The {0:kind} on {1:square} is stunned",
    "{0:character} takes wound {1} of {2}",
    "{0:character} dies",
    "The zombie on {0:square} moves to {1:square}",
    "The zombie on {0:square} is no longer stunned",
    "The {0:kind} on {1:square} recovers from its hits",
    "The {0:kind} on {1:square} locks {2:character}",
    "The {0:kind} on {1:square} attacks {2:character}",
    "The spawn roll is {0}, for {1:square}",
    "A POG is placed on {0:square}",
    "A POG waits for {0:square} to be free",
    "The POG on {0:square} is turned up: {1:kind}",
    "{0:character} is pushed to {1:square}",
)
