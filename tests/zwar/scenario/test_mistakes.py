"""Every mistake is refused with its key and its cause."""

import copy
import random
import tomllib

import pytest

from zwar_env.core.errors import ScenarioError
from zwar_env.zwar.level import ZWarLevel
from zwar_env.zwar.scenario import load_scenario, unreachable_goals

AGENTS = 'mode = "agent-z"\nheroes = [{name = "jack", at = "c3"}, {name = "han", at = "d3"}]\n'
ROLES = 'mode = "agent-z"\nheroes = [{name = "jack"}, {name = "han"}]\n'
FLOORS = 'map = ["+-+-+\\n|.Dr|\\n+-+-+", "+-+-+\\n|. .|\\n+-+-+"]\nheroes = [{name = "sam", at = "a1"}]\n'
POINT = 'spawn_points = {A = "c3"}\n'
FUEL = 'objects = [{at = "a1", name = "fuel"}]\n'


def sam(keys):
    return f'heroes = [{{name = "sam", at = "d2", {keys}}}]\n'


def many(key, number, entry):
    return f"{key} = [{', '.join(entry.replace('#', str(index)) for index in range(number))}]\n"


def named(key, number, value):
    return f"{key} = {{{', '.join(f'new{index} = {value}' for index in range(number))}}}\n"


MISTAKES = [
    ("format = 2\nweather = 1", "format: 2 is newer than this release reads"),
    ("heros = []", "unknown key 'heros'; did you mean 'heroes'?"),
    ("spawn.xp = 5", "below the line [spawn] belongs to that table"),
    ('mode = "co-opp"', "mode: unknown mode 'co-opp'; did you mean 'coop'?"),
    ("turn_limit = true", "turn_limit: must be a whole number from 1 to 999, not True"),
    ("turn_limit = 1000", "turn_limit: must be a whole number from 1 to 999"),
    ("xp = 1.5", "xp: must be a whole number"),
    ("name = 2024-01-01", "name: datetime.date(2024, 1, 1) is not text"),
    ("map = 3", "map: must be a drawing"),
    ("heroes = []", "heroes: a scenario needs a hero"),
    ('heroes = ["sam"]', "heroes[0]: must be a table"),
    ('heroes = [{name = "sam"}]', "heroes[0].at: missing"),
    ('heroes = [{name = "sma", at = "c3"}]', "unknown hero card 'sma'; did you mean 'sam'?"),
    ('heroes = [{name = "sam", at = "a3"}]', "heroes[0].at: 'a3' is a solid square"),
    ('heroes = [{name = "sam", at = "g1"}]', "'g1' is off the map"),
    ('heroes = [{name = "sam", at = "c4"}]', "'c4' is off the map"),
    ('heroes = [{name = "sam", at = "c1@2"}]', "'c1@2' is off the map"),
    (
        'heroes = [{name = "sam", at = "c1"}, {name = "Sam", at = "c2"}]',
        "heroes[1].name: 'sam' is listed twice",
    ),
    (many("heroes", 5, "{}"), "5 heroes are over the limit of 4"),
    (sam('kit = ["pistl"]'), "heroes[0].kit[0]: unknown equipment card 'pistl'; did you mean 'pistol'?"),
    (sam("ammo = {rifle = 3}"), "ammo.rifle: 'rifle' is not in the hero's kit"),
    (sam("ammo = {pistol = 256}"), "ammo.pistol: must be a whole number from 1 to 255"),
    (sam("ammo = {pistol = [1, 2]}"), "gives 2 numbers, and the kit holds 1"),
    (sam('kit = ["grenade"], ammo = {grenade = 2}'), "'grenade' takes no ammunition"),
    (sam('perks = ["kipup"]'), "did you mean 'kip-up'?"),
    (sam("stage = 6"), "stage: must be a whole number from 0 to 5"),
    (sam("prone = 1"), "prone: must be true or false"),
    (sam("prone = false, grapplers = 1"), "a hero with grapplers is prone"),
    (sam("grapplers = 18") + 'infected = [{at = "c3"}]', "19 of the kind 'zombie'"),
    (sam("grapplers = 28") + 'mode = "director"\ninfected_cards.zombie.miniatures = 28', "the limit of 27"),
    ('infected = [{at = "d2"}]', "infected[0].at: d2 is already taken by heroes[0]"),
    ('infected = [{at = "c3", facing = "NE"}]', "infected[0].facing: unknown facing 'NE'"),
    ('active = ["c3"]', "active[0]: 'c3' is a corridor square"),
    ('sealed = ["c3 W"]', "sealed[0]: the map has no door at 'c3 W'"),
    ('sealed = ["c1"]', "'c1' is not a door"),
    (FLOORS.replace("D", "d") + 'sealed = "a1 E"', "is drawn open"),
    (FLOORS + 'stairs = ["a1", "a1@2"]', "stairs[0]: a staircase is a list of two squares"),
    (FLOORS + 'stairs = [["b1", "b1@2"]]', "b1 is in a room"),
    (FLOORS + 'stairs = [["a1@2", "b1@2"]]', "not on adjacent floors"),
    (FLOORS + 'stairs = [["a1", "a1@2"], ["a1", "b1@2"]]', "a1 already has a staircase"),
    (many("items", 92, '{at = "c3", card = "axe"}'), "97 cards in play"),
    (many("objects", 5, '{at = "c3", name = "key#"}'), "5 kinds of object are over the limit of 4"),
    ('objects = [{at = "c3", name = "axe"}]', "belongs in `items`"),
    ('objects = [{at = "c3", name = "a/b"}]', "objects[0].name: must be a name"),
    (POINT + 'spawn = "standard"', "the spawn point 'B' is not in `spawn_points`"),
    ('spawn = "standrad"', "did you mean 'standard'?"),
    (named("spawn_points", 9, '"c3"'), "9 spawn points are over the limit of 8"),
    ('spawn_points = {A = "c3", a = "d3"}', "'a' is given twice"),
    ('spawn.where = {"1-7" = "roamer"}', "spawn.where: the table has a gap: no result for a roll of 8"),
    ('spawn.where = {"1-4" = "roamer", "4-8" = "nothing"}', "a roll of 4 has two results"),
    ('spawn.where = {"1-9" = "roamer"}', "'1-9' is not a roll from 1 to 8"),
    ('spawn.where = {"1-8" = "romer"}', "did you mean 'roamer'?"),
    (POINT + 'spawn.where = {"1-8" = "A"}', "spawn.what: missing"),
    (POINT + 'spawn.where = {"1-8" = "2 zombies"}', "names no spawn point"),
    (POINT + 'spawn.where = {"1-8" = "9 zombies at A"}', "9 infected in one group are over the limit of 8"),
    ('room_spawn.what = {"1-8" = "2 zombees"}', "did you mean 'zombie'?"),
    ("spawn.rolls = 5", "spawn.rolls: must be a whole number from 0 to 4"),
    (named("spawn_tables", 4, "{rolls = 0}"), "over the limit of 3"),
    (many("goals", 9, '{kind = "kill"}'), "9 goals are over the limit of 8"),
    (many("goals", 2, '{kind = "exit", at = "c3"}'), "2 exits are over the limit of 1"),
    ('goals = [{kind = "task"}]', "goals[0]: a goal of kind 'task' needs either `at` or `room`"),
    ('goals = [{kind = "kill", at = "c3"}]', "goals[0].at: does not apply to a goal of kind 'kill'"),
    ('goals = [{kind = "search", at = ["a1", "f1"]}]', "a search goal is one room"),
    ('goals = [{kind = "fetch", needs = "fuel"}]', "unknown object 'fuel'; the scenario has none"),
    ('goals = [{kind = "kill", after = "kill"}]', "circle: kill after kill"),
    ('goals = [{kind = "kill", after = "exit"}, {kind = "exit", at = "c3"}]', "an exit comes after every"),
    ('goals = [{kind = "survive", turn = 41}]', "unless `turn_limit` is raised"),
    ('goals = [{kind = "kill", infected = "brute"}]', "no 'brute' starts on the board or can arrive"),
    (POINT + 'goals = [{kind = "task", at = "c3"}]', "its place is a spawn point"),
    ('sealed = "c1 W"\ngoals = [{kind = "reach", at = "a2"}]', "goals[0]: the goal 'reach' is unreachable"),
    (FUEL + 'sealed = "c1 W"\ngoals = [{kind = "task", at = "c3", needs = "fuel"}]', "object 'fuel' at a1"),
    (FUEL + many("goals", 2, '{kind = "task", at = "c3", needs = "fuel"}'), "each task uses up one 'fuel'"),
    (FLOORS + 'goals = [{kind = "reach", at = "b1@2"}]', "no route leads from the heroes' start to b1@2"),
    (
        'sealed = "c1 W"\ngoals = [{kind = "search", room = "a1"}]\n'
        'events = [{after = "search", open = "c1 W"}]',
        "the goal 'search' is unreachable",
    ),
    (
        'heroes = [{name = "sam", at = "c3"}, {name = "kat", at = "a1"}]\nsealed = "c1 W"\n'
        'goals = [{kind = "exit", at = "f3"}]',
        "no route leads from the start of 'kat' to f3",
    ),
    (many("events", 17, "{}"), "17 events are over the limit of 16"),
    ('events = [{open = "c1 W"}]', "events[0]: an event needs either `turn` or `after`"),
    ("events = [{turn = 2}]", "an event needs at least one of"),
    ('events = [{turn = 2, open = "c1 W", seal = "b1 E"}]', "the same event opens or unseals that door"),
    ('events = [{turn = 2, spawn = "late"}]', "unknown spawn table 'late'"),
    ('events = [{turn = 2, arrive = "roamer"}]', "must be a group and a spawn point"),
    ("director_hand = 3", "a co-op game has no director cards"),
    ("fatal_deaths = 2", "fatal_deaths: must be 1, not 2"),
    ('victory = "escape"', 'applies only with mode = "agent-z"'),
    ('mode = "agent-z"', "exactly two heroes"),
    (AGENTS + "director_hand = 60", "120 director cards are dealt in all"),
    (AGENTS + 'victory = "objectives"', "needs goals, all of them tasks"),
    (AGENTS + 'victory = "escape"', "one is the prey"),
    (AGENTS + 'roles = [{name = "a", at = "c1"}, {name = "b", at = "c2"}]', "the roles place the Agents"),
    (ROLES + 'roles = [{name = "a", at = "c1"}]', "there must be two roles"),
    (ROLES + many("roles", 2, '{name = "r#", at = "c1"}'), "c1 is already taken by roles[0]"),
    (ROLES + many("roles", 2, '{name = "r#", at = "c1", enters = 2}'), "one role must enter on turn 1"),
    (ROLES + many("roles", 2, '{name = "r#", at = "c1", enters = 256}'), "a whole number from 1 to 255"),
    ("equipment.pistol.kil = 5", "equipment.pistol: unknown key 'kil'; did you mean 'kill'?"),
    ("equipment.pistl.kill = 5", "did you mean 'pistol'?"),
    ("equipment.pistol.kill = 3", "is above `kill`"),
    ("equipment.katana.rounds = 3", "does not apply to a card of class 'melee'"),
    ("equipment.grenade.range = 7", "range: must be a whole number from 1 to 6"),
    (named("equipment", 5, '{class = "medpack"}'), "21 kinds of equipment"),
    ("infected_cards.zombie.kill_points = 0", "kill_points: must be a whole number from 1"),
    ("infected_cards.zombie.move = 5", "4 is less than `move`, 5"),
    ("infected_cards.zombi.move = 3", "did you mean 'zombie'?"),
    (named("infected_cards", 3, "{move=1, charge=1, smell=1, grab=1, bite=1, miniatures=1}"), "limit of 6"),
    (AGENTS + "director_hand = 1\ninfected_cards.zombie.charge = 12", "over the limit of 12"),
    ("hero_cards.director.kit = []", "a hero cannot be called 'director'"),
    ("hero_cards.chance.kit = []", "a hero cannot be called 'chance'"),
    ('hero_cards.sam.ratings.melee = "blue"', "unknown rating 'blue'"),
    ("director_cards.frenzy.amount = 2", "takes no amount"),
    (named("director_cards", 4, '{window = "spawn", effect = "rise"}'), "17 different cards"),
    ("search_deck.tabacco = 2", "did you mean 'tobacco'?"),
    ("search_deck.pistol.loot = 2", "'pistol' is already the name of another card"),
    (named("search_deck", 25, "{loot = 1}"), "25 different cards"),
]


@pytest.mark.parametrize(("keys", "message"), MISTAKES, ids=[message for _, message in MISTAKES])
def test_a_mistake(office, refusal, keys, message):
    assert message in refusal(office(**tomllib.loads(keys)))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"perks": {"kat": []}}, "perks: unknown hero 'kat'"),
        ({"perks": ["trubo"]}, "perks[0]: unknown perk 'trubo'; did you mean 'turbo'?"),
        ({"role": "pray"}, "role: unknown role 'pray'; did you mean 'prey'?"),
        ({"role": {"jack": "prey", "han": "prey"}}, "cannot take the same role"),
        ({"xp": -1}, "xp: must be a whole number"),
        ({"directors_cut": True}, "applies to a co-op scenario"),
    ],
)
def test_a_mistaken_option(examples, refusal, options, message):
    assert message in refusal(tomllib.loads(examples[1]), **options)


def test_a_mapping_that_holds_itself(office, refusal):
    source = office()
    source["infected"] = [source]
    assert "nested" in refusal(source)


def test_sealed_doors_open_one_after_another(office):
    goals = [{"name": "one", "kind": "task", "room": "a1"}, {"name": "two", "kind": "task", "room": "f1"}]
    events = [{"after": "one", "open": "f2 W"}, {"turn": 3, "unseal": "c1 W"}]
    assert unreachable_goals(load_scenario(office(sealed=["c1 W", "f2 W"], goals=goals, events=events))) == {}


ARRIVAL = {"spawn_points": {"A": "c3"}, "events": [{"turn": 2, "arrive": "3 diggers at A"}]}


@pytest.mark.parametrize(
    ("keys", "kind", "most"),
    [
        ({"search_deck": {"zombie": 5}}, {}, 2),  # one search in each room
        ({"infected": [{"at": "f3"}], **ARRIVAL}, {}, 4),
        ({"infected": [{"at": "f3"}], **ARRIVAL}, {"infected": "digger"}, 3),
        ({"heroes": [{"name": "sam", "at": "d2", "grapplers": 2}]}, {"infected": "zombie"}, 2),
        ({"room_spawn": {"what": {"1-7": "nothing", "8": "3 zombies"}}}, {}, 6),
    ],
)
def test_a_kill_goal_needs_enough_infected(office, refusal, keys, kind, most):
    def hunt(count, **more):
        goals = [{"kind": "kill", "count": count, **kind}]
        return office(**{"search_deck": {"tobacco": 1}, "goals": goals} | keys | more)

    load_scenario(hunt(most))
    assert f"`count` is {most + 1}, and with no `spawn` table at most {most} can" in refusal(hunt(most + 1))
    load_scenario(hunt(most + 1, spawn="standard", spawn_points={"A": "c3", "B": "d3"}))


def slots(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from slots(value[key])


def damage(source, rng, stock):
    holder, key = rng.choice(list(slots(source)))
    value, how = holder[key], rng.random()
    if how < 0.15:
        del holder[key]
    elif how < 0.5 and isinstance(value, str) and value:
        place = rng.randrange(len(value))
        holder[key] = value[:place] + rng.choice(["", *" .r#|-+Dd\n@019\u00df\0"]) + value[place + 1 :]
    elif how < 0.7 and isinstance(holder, dict):
        other, name = rng.choice(stock)
        holder[str(name)] = copy.deepcopy(other[name])
    else:
        odd = [None, True, -1, 0, 1, 8, 255, 256, 10**5000, 2.5, float("nan"), "", "a1", [], [[]], {}, b"x"]
        other, name = rng.choice(stock)
        holder[key] = copy.deepcopy(rng.choice([*odd, *[other[name]] * 8]))


def test_a_damaged_scenario_compiles_or_is_refused(examples):
    rng = random.Random(0)
    originals = [tomllib.loads(example) for example in examples]
    stock = list(slots(originals))
    accepted = 0
    for _ in range(3000):
        source = copy.deepcopy(rng.choice(originals))
        for _ in range(rng.randint(1, 2)):
            damage(source, rng, stock)
        try:
            scenario = load_scenario(source)
        except ScenarioError:
            continue
        assert ZWarLevel([scenario]).chapters == (load_scenario(scenario.source),)
        accepted += 1
    assert 100 < accepted < 2000
