"""The network for Z War One.

Most actions name a direction, a hero, a target slot or a square. Each of those is a row of features, which
one small network scores in the trunk's context, so what is learnt of one row holds for all of them.
"""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from zwar_env.core.ruleset import Layout

from ..distribution import Choices

VIEW = 13
ROW_WIDTH = 32
GAIN = 3.0  # most features move in steps of an eighth or less
NEAREST = 2  # slots that the trunk also reads as they are
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1), (0, 0))  # by direction
REACHES = (1, 2, 4, 8)  # squares over which a figure's nearness fades
BY_DIRECTION = (
    "move",
    "crawl",
    "withdraw",
    "sweep",
    "dive",
    "open",
    "close",
    "knock",
    "alert",
    "shield",
    "face",
)
BY_HERO = ("hero", "give", "take", "support")
BY_SLOT = ("fire", "aim", "volley", "melee", "execute", "pick")


class Rows(nn.Module):
    """Encodes the rows of one block for the trunk, and then scores each row's verbs."""

    def __init__(self, features: int, verbs: int, trunk: int) -> None:
        super().__init__()
        self.encoder = nn.Linear(features + verbs, ROW_WIDTH)
        self.context = nn.Linear(trunk, 2 * ROW_WIDTH)
        self.mixer = nn.Linear(ROW_WIDTH, 2 * ROW_WIDTH, bias=False)
        self.scorer = nn.Linear(2 * ROW_WIDTH, verbs, bias=False)

    def encode(self, features: Tensor, legal: Tensor) -> Tensor:
        if not len(features):  # no layer or reduction gets an empty tensor, on which MPS may fail
            return features.new_zeros(0, ROW_WIDTH)
        return torch.relu_(self.encoder(torch.cat([features * GAIN, legal], -1)))

    def score(self, codes: Tensor, context: Tensor) -> Tensor:
        scores: Tensor = self.scorer(torch.relu_(self.mixer(codes).add_(context)))
        return scores


class Network(nn.Module):
    """From the local view to the legal actions' probabilities, and values."""

    units: Tensor
    direction_ids: Tensor
    hero_ids: Tensor
    score_columns: Tensor
    square_places: Tensor
    nearness: Tensor
    plane_scales: Tensor

    def __init__(self, layout: Layout, width: int, planes: bool) -> None:
        super().__init__()
        self.layout, self.settings = layout, {"width": width, "planes": planes}
        blocks, actions = layout.blocks, layout.actions
        self.targets, self.squares = actions[BY_SLOT[0]].start, actions["square"].start
        self.slot_count, self.hero_count = blocks["slots"][1], blocks["heroes"][1]
        self.hero_dx = layout.features.index("heroes.0.dx") - blocks["heroes"][0]
        self.slot_dx = layout.features.index("slots.0.dx") - blocks["slots"][0]
        figures = layout.planes.index("hero")  # and "infected", which follows
        self.figure_planes = slice(figures, figures + 2)

        self.directions = Rows(blocks["directions"][2] + self.hero_count + 3, len(BY_DIRECTION), width)
        self.heroes = Rows(blocks["heroes"][2], len(BY_HERO), width)
        self.slots = Rows(blocks["slots"][2], len(BY_SLOT), width)
        self.places = Rows(4 + 2 * len(REACHES), 1, width)
        self.landmarks = nn.Parameter(torch.zeros(2 * VIEW * VIEW, ROW_WIDTH))  # of squares, then of areas
        self.asks_area = layout.features.index("decision.area")
        self.plain = blocks["heroes"][0] + blocks["heroes"][2]  # all up to the end of the seat's own hero
        inputs = self.plain + NEAREST * blocks["slots"][2] + self.targets
        self.first = nn.Linear(inputs, width)
        self.summary = nn.Linear((self.hero_count + 2) * ROW_WIDTH, width, bias=False)
        self.second = nn.Linear(width, width)
        self.flat = nn.Linear(width, self.targets + len(BY_SLOT) + 1)
        self.value = nn.Sequential(nn.Linear(width, 2 * ROW_WIDTH), nn.ReLU(), nn.Linear(2 * ROW_WIDTH, 1))
        self.view = convolutions(len(layout.planes), width) if planes else None

        steps = torch.tensor(STEPS, dtype=torch.float32)
        places = torch.cartesian_prod(torch.arange(VIEW), torch.arange(VIEW)).float() - VIEW // 2
        gaps = torch.cdist(places, places, p=torch.inf)
        shifted = [places.abs().amax(1, keepdim=True), places.abs().sum(1, keepdim=True)]
        by_row = self._ids(BY_DIRECTION, len(STEPS)), self._ids(BY_HERO, self.hero_count)
        for name, constant in {
            "units": nn.functional.normalize(steps).T,
            "direction_ids": by_row[0],
            "hero_ids": by_row[1],
            # An id that belongs to no row takes the last column.
            "score_columns": torch.cat([*by_row, torch.full((1, self.targets), 0.5)]).argmax(0),
            "square_places": torch.cat([places, *shifted], 1) / VIEW,
            "nearness": torch.stack([(-gaps / reach).exp() / reach**0.5 for reach in REACHES], -1).flatten(1),
            "plane_scales": 1 / torch.tensor(layout.plane_highs).view(-1, 1, 1),
        }.items():
            self.register_buffer(name, constant.contiguous(), persistent=False)

    def _ids(self, verbs: tuple[str, ...], rows: int) -> Tensor:
        """The matrix that takes action ids to rows x verbs: on a CPU a product is quicker than indexing."""
        ids = torch.zeros(rows, len(verbs), self.targets)
        for column, verb in enumerate(verbs):
            for row, action in enumerate(self.layout.actions[verb]):
                ids[row, column, action] = 1
        return ids.flatten(0, 1)

    def _block(self, features: Tensor, name: str) -> Tensor:
        start, rows, width = self.layout.blocks[name]
        return features[:, start : start + rows * width].view(-1, rows, width)

    def forward(self, observations: Mapping[str, Tensor]) -> tuple[Choices, Tensor]:
        features, mask = observations["features"], observations["action_mask"]
        games = len(features)
        legal = mask[:, : self.targets].float()
        heroes, slots = self._block(features, "heroes"), self._block(features, "slots")

        # Most slots are empty, so the full ones of all games form one list.
        owner, slot = slots[:, :, 0].nonzero(as_tuple=True)
        figures = slots[owner, slot]
        verbs = mask[:, self.targets : self.squares].view(games, -1, self.slot_count)[owner, :, slot]
        slot_codes = self.slots.encode(figures, verbs.float())
        hero_codes = self.heroes.encode(heroes, (legal @ self.hero_ids.T).view(games, self.hero_count, -1))
        direction_codes = self.directions.encode(
            torch.cat(
                [self._block(features, "directions"), self._bearings(heroes, slots, owner, figures)], 2
            ),
            (legal @ self.direction_ids.T).view(games, len(STEPS), -1),
        )

        crowd = slot_codes.new_zeros(games, ROW_WIDTH).index_add_(0, owner, slot_codes)
        summary = torch.cat([crowd / 4, direction_codes.sum(1) / 3, hero_codes.flatten(1)], 1)
        plain = torch.cat([features[:, : self.plain] * GAIN, slots[:, :NEAREST].flatten(1) * GAIN, legal], 1)
        trunk = self.first(plain) + self.summary(summary)
        if self.view is not None:
            trunk = trunk + self.view(observations["observation"] * self.plane_scales)
        trunk = torch.relu_(self.second(torch.relu_(trunk)))

        # A legal id's logit is the trunk's liking for it, or for its verb, plus the score of its row.
        flat = self.flat(trunk)
        scores = [
            block.score(codes, block.context(trunk)[:, None]).flatten(1)
            for block, codes in ((self.directions, direction_codes), (self.heroes, hero_codes))
        ]
        row, action = legal.nonzero(as_tuple=True)
        score = _pick(torch.cat([*scores, flat.new_zeros(games, 1)], 1), row, self.score_columns[action])
        entries = [(row, action, action, score)]

        if len(offered := rows_with_a_verb(verbs)):
            context = self.slots.context(trunk).index_select(0, owner[offered])
            target, verb = verbs[offered].nonzero(as_tuple=True)
            score = _pick(self.slots.score(slot_codes.index_select(0, offered), context), target, verb)
            action = self.targets + verb * self.slot_count + slot[offered[target]]
            entries.append((owner[offered[target]], action, self.targets + verb, score))

        if len(placing := rows_with_a_verb(mask[:, self.squares :])):
            pieces = observations["observation"][placing][:, self.figure_planes]
            row, square = mask[placing, self.squares :].nonzero(as_tuple=True)
            landmark = square + VIEW * VIEW * features[placing, self.asks_area].long()[row]
            score = self._score_squares(pieces, trunk.index_select(0, placing), row, square, landmark)
            entries.append(
                (placing[row], self.squares + square, torch.full_like(row, flat.shape[1] - 1), score)
            )

        row, action, column, score = map(torch.cat, zip(*entries, strict=True))
        return Choices(games, row, action, _pick(flat, row, column) + score), self.value(trunk)[:, 0]

    def _bearings(self, heroes: Tensor, slots: Tensor, owner: Tensor, figures: Tensor) -> Tensor:
        """For each direction: how far it leads towards each hero, the first slots, and the near crowd."""
        hero, slot = slice(self.hero_dx, self.hero_dx + 2), slice(self.slot_dx, self.slot_dx + 2)
        towards = torch.cat([heroes[:, :, hero], slots[:, :2, slot]], 1) @ self.units
        crowd = slots.new_zeros(len(slots), len(STEPS))
        if len(offsets := figures[:, slot]):
            ahead = (nn.functional.normalize(offsets) @ self.units).relu_()
            crowd.index_add_(0, owner, ahead.square_() * (1 - offsets.abs().amax(1, keepdim=True)).square_())
        return torch.cat([towards, crowd[:, None]], 1).transpose(1, 2)

    def _score_squares(
        self, pieces: Tensor, trunk: Tensor, row: Tensor, square: Tensor, landmark: Tensor
    ) -> Tensor:
        """A square is known by where it lies in the view, and how near it is to heroes and to infected."""
        nearness = ((pieces > 0).flatten(2).float() @ self.nearness).view(-1, 2, VIEW * VIEW, len(REACHES))
        features = torch.cat([self.square_places[square], nearness[row, :, square].flatten(1)], 1)
        codes = self.places.encode(features, features.new_ones(len(row), 1))
        codes = codes + GAIN * self.landmarks.index_select(0, landmark)
        return self.places.score(codes, self.places.context(trunk).index_select(0, row))[:, 0]


def rows_with_a_verb(legal: Tensor) -> Tensor:
    """The numbers of the rows in which something is legal."""
    return legal.amax(1).nonzero()[:, 0] if len(legal) else legal.new_zeros(0, dtype=torch.int64)


def _pick(table: Tensor, rows: Tensor, columns: Tensor) -> Tensor:
    """As `table[rows, columns]`, with a quicker gradient."""
    return table.flatten().index_select(0, rows * table.shape[1] + columns)


def convolutions(planes: int, width: int) -> nn.Sequential:
    """The stride of the first saves most of the work: 13x13, then 6x6, then 4x4."""
    return nn.Sequential(
        nn.Conv2d(planes, 32, 3, stride=2),
        nn.ReLU(),
        nn.Conv2d(32, 32, 3),
        nn.ReLU(),
        nn.Flatten(),
        nn.Linear(32 * 4 * 4, width, bias=False),
    )
