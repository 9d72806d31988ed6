// The board and the panel of a game of the kit.

const isZombie = (figure) => figure.team === "director";
const isActing = (figure, state) => figure.active || figure.name === (state.status.active ?? state.seat);
const figureWords = (figure) =>
  [...new Set([figure.at, figure.facing && `facing ${figure.facing}`, figure.prone && "prone", ...figure.notes])]
    .filter(Boolean).join(" · ");

function drawEdge(board, place, kind, at) {
  const [name, side] = place.split(" "), half = CELL / 2;
  const frame = draw(at(name), "g", { transform: `rotate(${ANGLES[side]})` });
  draw(frame, "title", {}, kind);
  if (kind === "wall") return draw(frame, "path", { class: "wall", d: `M${-half} ${-half}h${CELL}` });
  const { colour, gap } = board.gates[kind];
  for (const [x, width] of gap ? [[2 - half, 8], [half - 10, 8]] : [[2 - half, CELL - 4]]) {
    draw(frame, "rect", { class: "gate", fill: colour, x, y: -half - 5, width, height: 10 });
  }
  if (!gap) draw(frame, "text", { class: "small", y: -half }, kind[0].toUpperCase());
}

function drawFigure(board, figure, state, group) {
  group.setAttribute("data-figure", figure.name);
  if (isActing(figure, state)) draw(group, "circle", { class: "ring", r: 17 });
  if (isZombie(figure)) return drawInfected(figure, group);
  const high = figure.prone ? 16 : 26, rival = board.teams.indexOf(figure.team) !== 0;
  if (figure.facing) {
    draw(group, "path", { d: "M0 -21L7 -11H-7z", transform: `rotate(${ANGLES[figure.facing]})` });
  }
  const shape = { x: -13, y: -high / 2, width: 26, height: high, rx: rival ? 3 : 13 };
  draw(group, "rect", { class: rival ? "hero rival" : "hero", ...shape });
  draw(group, "text", { class: "name" }, board.tags[figure.name]);
  draw(group, "title", {}, `${figure.name}: ${figureWords(figure)}`);
}

function drawPosition(svg, board, state, before, at) {
  const half = CELL / 2;
  for (const [name, ground] of Object.entries(board.squares)) {
    const { kind, colour } = board.terrain[ground], group = at(name);
    draw(group, "rect", { class: "terrain", fill: colour, x: -half, y: -half, width: CELL, height: CELL });
    if (ground !== ".") draw(group, "text", { class: "axis" }, ground);
    draw(group, "title", {}, `${name}, ${kind}`);
  }
  for (const [place, kind] of Object.entries({ ...board.edges, ...state.edges })) {
    if (kind !== "plain") drawEdge(board, place, kind, at);
  }
  for (const [name, word] of Object.entries(state.marks)) badge(at(name), board.marks[word], 0, word);
  for (const figure of [...state.figures].sort((one, other) => !one.prone - !other.prone)) {
    const from = !isZombie(figure) && before?.figures.find(({ name }) => name === figure.name)?.at;
    if (from) draw(svg, "path", { class: "trail", d: `M${centre(board, from)}L${centre(board, figure.at)}` });
    drawFigure(board, figure, state, at(figure.at));
  }
}

function showPanel(state) {
  const living = byId("heroes");
  living.replaceChildren();
  for (const figure of state.figures.filter((figure) => !isZombie(figure))) {
    const line = add(living, "p", { class: isActing(figure, state) ? "asked" : "" });
    add(line, "strong", {}, figure.name);
    line.append(` ${figureWords(figure)}`);
  }
  showLists({ Status: pairs(state.status), "Cards in hand": pairs(state.hand_sizes) });
}
