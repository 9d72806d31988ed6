"""Every row of docs/limits.md: the figure is allowed, and one more is refused."""

import re
from pathlib import Path

import gymnasium as gym
import pytest

from zwar_env import load_level
from zwar_env.core.files.documents import DocumentKind
from zwar_env.skirmish.scenario.tables import _built_in
from zwar_env.zwar.level import ZWarLevel
from zwar_env.zwar.scenario import load_scenario

PAGE = (Path(__file__).parents[1] / "docs" / "limits.md").read_text(encoding="utf-8")
ROWS = [
    (section.partition("\n")[0], what, int(most.replace(",", "")))
    for section in PAGE.split("\n## ")
    for what, most in re.findall(r"^\| (.+) \| ([0-9,]+) \|$", section, re.MULTILINE)
]
NAMES = ("sam", "kat", "cole", "victor", "jack")
HUMANS = ("ada", "bruno", "cleo", "dev", "edda", "finn", "greta")
BREED = {"move": 1, "charge": 1, "smell": 1, "grab": 1, "bite": 1, "miniatures": 1}


def drawn(width=12, height=12, edges=0, edge="D", marks=""):
    """Open ground. `marks` are its last squares, and the first upright edges are of the kind `edge`."""
    ground, gates = iter(marks.rjust(width * height, ".")), iter(edge * edges)
    rows = [
        "|" + "".join(next(ground) + next(gates, " ") for _ in range(width - 1)) + next(ground) + "|"
        for _ in range(height)
    ]
    border = "+-" * width + "+"
    return "\n".join([border, f"\n{'+ ' * width}+\n".join(rows), border])


def cells(number, mark):
    """So many rooms of one square."""
    ground = iter((mark * number).ljust(144, "."))
    rows = ["|" + "".join(f"{next(ground)}|" for _ in range(12)) for _ in range(12)]
    return f"\n{'+-' * 12}+\n".join(["", *rows, ""])


def squares(number, row=3):
    return [f"{'abcdefghijkl'[index % 12]}{row + index // 12}" for index in range(number)]


def placed(number):
    return [{"at": square} for square in squares(number)]


def named(names):
    return [{"name": name, "at": square} for name, square in zip(names, squares(len(names), 1), strict=True)]


def new(number, entry):
    return {f"new-{index}": entry for index in range(number)}


def zwar(**keys):
    return {"map": drawn(), "heroes": named(NAMES[:1]), **keys}


def duel(enters):
    roles = [{"name": "one", "at": "a1"}, {"name": "two", "at": "c1", "enters": enters}]
    return zwar(mode="agent-z", heroes=[{"name": "jack"}, {"name": "han"}], roles=roles)


def squad(**keys):
    return {"game": "squad", "map": drawn(), "characters": named(NAMES[:1]), **keys}


def plague(**keys):
    return {"game": "plague", "map": drawn(), "humans": named(HUMANS[:1]), **keys}


def skirmish(**keys):
    return {"game": "skirmish", "map": drawn(), "survivors": named(NAMES[:1]), **keys}


def campaign(chapters=1, tries=1, award=0):
    return ZWarLevel([load_scenario(zwar())] * chapters, tries, award)


def long_file(size):
    text = f'heroes = [{{ name = "sam", at = "a1" }}]\nmap = """{drawn()}"""\n'
    Path("long.toml").write_bytes(text.ljust(size, "#").encode())
    return "long.toml"


def long_document(mebibytes):
    Path("long.json").write_bytes(b'{"zwar": "replay", "format": 1}'.ljust(mebibytes << 20))
    try:
        DocumentKind("replay", 1).read("long.json")
    finally:
        Path("long.json").unlink()


def batch(num_envs=1, num_threads=1):
    gym.make_vec("ZWar/Heroes-v0", num_envs=num_envs, num_threads=num_threads, scenario=zwar()).close()


def board(scenario):
    return {
        "Columns": lambda n: scenario(map=drawn(n, 2)),
        "Rows": lambda n: scenario(map=drawn(2, n)),
        "Doors": lambda n: scenario(map=drawn(edges=n)),
        "`turn_limit`": lambda n: scenario(turn_limit=n),
    }


# By the start of each row. A function gives a scenario to load, or else has made the attempt itself.
ATTEMPTS = {
    "Every game": {
        "Bytes": long_file,
        "Values": lambda n: squad(spawn={"points": ["a2"], "rounds": [1] * (n - 11)}),  # and 11 others
        "MiB": long_document,
        "Characters": lambda n: squad(characters=named(["n" * n])),
        "Games": lambda n: batch(num_envs=n),
        "Threads": lambda n: batch(num_threads=n),
    },
    "Z War One": {
        **board(zwar),
        "Floors": lambda n: zwar(map=[drawn()] * n),
        "Rows of all": lambda n: zwar(map=[drawn(2, n // (floors := 3 if n % 4 else 4))] * floors),
        "Rooms": lambda n: zwar(map=cells(n, "r")),
        "Staircases": lambda n: zwar(map=[drawn()] * 2, stairs=[[at, f"{at}@2"] for at in squares(n)]),
        "Heroes": lambda n: zwar(heroes=named(NAMES[:n])),
        "Infected at": lambda n: zwar(infected=placed(n), infected_cards={"zombie": {"miniatures": 28}}),
        "Cards in play": lambda n: zwar(
            heroes=[{"name": "sam", "at": "a1", "kit": ["axe"]}],
            items=[{"at": "a2", "card": "axe"}] * (n - 1),
        ),
        "Kinds of equipment": lambda n: zwar(equipment=new(n - 16, {"class": "medpack"})),
        "Kinds of infected": lambda n: zwar(infected_cards=new(n - 4, BREED)),
        "Kinds of object": lambda n: zwar(objects=[{"at": "a2", "name": name} for name in new(n, None)]),
        "Different search": lambda n: zwar(search_deck=new(n, {"loot": 1})),
        "Different director": lambda n: zwar(
            director_cards=new(n - 13, {"window": "spawn", "effect": "rise"})
        ),
        "Copies": lambda n: zwar(search_deck={"axe": n}),
        "Cards in a deck": lambda n: zwar(search_deck=new(11, {"loot": 1, "copies": 10}) | {"axe": n - 110}),
        "Goals": lambda n: zwar(goals=[{"kind": "survive", "turn": 1}] * n),
        "Events": lambda n: zwar(events=[{"turn": 2, "spawn": "start"}] * n),
        "Spawn points": lambda n: zwar(spawn_points=dict(zip("ABCDEFGHI", squares(n), strict=False))),
        "Spawn tables": lambda n: zwar(spawn_tables=new(n, {"rolls": 0})),
        "Spawn rolls": lambda n: zwar(spawn={"rolls": n, "where": {"1-8": "roamer"}}),
        "Infected in": lambda n: zwar(room_spawn={"what": {"1-8": f"{n} zombies"}}),
        "Room spawn": lambda n: zwar(room_spawn={"what": {"1-8": "1 zombie"}, "distance": {"1-8": n}}),
        "`timer`": lambda n: zwar(goals=[{"kind": "task", "at": "a2", "timer": n}]),
        "A kill": lambda n: zwar(mode="director", goals=[{"kind": "kill", "count": n}]),
        "A role": duel,
        "`move`": lambda n: zwar(infected_cards={"zombie": {"move": n, "charge": n, "smell": n}}),
        "`kill_points`": lambda n: zwar(infected_cards={"zombie": {"kill_points": n}}),
        "`amount`": lambda n: zwar(director_cards={"fever": {"amount": n}}),
        "`xp`": lambda n: zwar(xp=n),
        "XP of": lambda n: zwar(search_deck={"gold": {"loot": n}}),
        "Chapters": lambda n: campaign(chapters=n),
        "Tries": lambda n: campaign(tries=n),
        "XP awarded": lambda n: campaign(award=n),
    },
    "The d12 squad game": {
        **board(squad),
        "Characters": lambda n: squad(characters=named(HUMANS[:n])),
        "Zombies": lambda n: squad(zombies=squares(n)),
        "POGs": lambda n: squad(pogs={"walker": n}),
        "Spawn points": lambda n: squad(spawn={"points": squares(n)}),
        "Squares": lambda n: squad(search={"squares": squares(n), "finds": {"nothing": n}}),
        "Kinds": lambda n: squad(weapons=new(n - 8, {"h2h": 5, "range_modifier": "H"})),
        "Zombie types": lambda n: squad(zombie_types=new(n - 4, {"move": 1, "hits": 1})),
    },
    "Zombie Plague": {
        **board(plague),
        "Rooms": lambda n: plague(map=cells(n, "s")),
        "Humans": lambda n: plague(humans=named(HUMANS[:n])),
        "Zombies": lambda n: plague(zombies=squares(n)),
        "Marked": lambda n: plague(searches=squares(n)),
        "Squares of the car": lambda n: plague(map=drawn(marks="c" * n), car_doors=["a11"]),
        "Car doors": lambda n: plague(map=drawn(marks="c" * 12), car_doors=squares(n, 11)),
        "Kinds of item": lambda n: plague(items=new(n - 18, {"use": "keys"})),
        "Kinds of zombie": lambda n: plague(cards=new(n - 6, {"effect": "horde"})),
    },
    "The d20 skirmish": {
        **board(skirmish),
        "Survivors": lambda n: skirmish(survivors=named(list(new(n, None)))),
        "Figures": lambda n: skirmish(zombies=placed(n - 1)),
        "Squares": lambda n: skirmish(map=drawn(marks="x" * n)),
        "Supplies": lambda n: skirmish(supplies=squares(n)),
        "Entries": lambda n: skirmish(entries=squares(n)),
        "Profiles": lambda n: skirmish(profiles=new(n - 5, _built_in("profiles")["regular"])),
        "Kinds": lambda n: skirmish(weapons=new(n - 24, {"damage": "1d6"})),
    },
}


@pytest.mark.parametrize(("section", "what", "most"), ROWS, ids=[f"{row[0]}: {row[1][:24]}" for row in ROWS])
def test_a_limit(section, what, most, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    make = ATTEMPTS[section][max(filter(what.startswith, ATTEMPTS[section]), key=len)]

    def attempt(number):
        if (scenario := make(number)) is not None:
            load_level(scenario)

    if what != "Games in a batch":  # which would take gigabytes
        attempt(most)
    with pytest.raises(ValueError, match=rf"(limit of|to) ({most}|{most:,})(x|\b)"):
        attempt(most + 1)


def test_the_page_has_every_limit():
    assert len(ROWS) == sum(map(len, ATTEMPTS.values()))
