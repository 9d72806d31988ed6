// The board and the panel of a game of the kit.

const isZombie = (figure) => figure.team === "director";
const isActing = (figure, state) => figure.active || figure.name === (state.status.active ?? state.seat);
const figureWords = (figure) =>
  [...new Set([figure.at, figure.facing && `facing ${figure.facing}`, figure.prone && "prone", ...figure.notes])]
    .filter(Boolean).join(" · ");

function drawEdge(board, frame, kind, y = -CELL / 2) {
  const half = CELL / 2;
  draw(frame, "title", {}, kind);
  if (kind === "wall") return draw(frame, "path", { class: "wall", d: `M${-half} ${y}h${CELL}` });
  const { colour, gap } = board.gates[kind];
  for (const [x, width] of gap ? [[2 - half, 8], [half - 10, 8]] : [[2 - half, CELL - 4]]) {
    draw(frame, "rect", { class: "gate", fill: colour, x, y: y - 5, width, height: 10 });
  }
  if (!gap) draw(frame, "text", { class: "small", y }, kind[0].toUpperCase());
}

function drawTerrain(board, group, ground) {
  const half = CELL / 2;
  const square = { x: -half, y: -half, width: CELL, height: CELL };
  draw(group, "rect", { fill: "#fff", ...square });
  draw(group, "rect", { class: "terrain", fill: board.terrain[ground].colour, ...square });
  if (ground !== ".") draw(group, "text", { class: "axis" }, ground);
}

function drawFigure(board, figure, acting, group) {
  if (figure.at) group.setAttribute("data-figure", figure.name);
  if (isZombie(figure)) return drawInfected(figure, group, acting);
  if (acting) draw(group, "circle", { class: "ring", r: 17 });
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
  for (const [name, ground] of Object.entries(board.squares)) {
    const group = at(name);
    drawTerrain(board, group, ground);
    draw(group, "title", {}, `${name}, ${board.terrain[ground].kind}`);
  }
  for (const [place, kind] of Object.entries({ ...board.edges, ...state.edges })) {
    const [name, side] = place.split(" ");
    if (kind !== "plain") drawEdge(board, draw(at(name), "g", { transform: `rotate(${ANGLES[side]})` }), kind);
  }
  for (const figure of state.figures.filter((one) => !isZombie(one))) {
    drawTrail(svg, board, before?.figures.find(({ name }) => name === figure.name)?.at, figure.at);
  }
  const paint = (figure) => (group) => drawFigure(board, figure, isActing(figure, state), group);
  drawFigures(state.figures.map((figure) => ({ at: figure.at, paint: paint(figure) })), at);
  for (const [name, word] of Object.entries(state.marks)) {
    const taken = state.figures.some((figure) => figure.at === name);
    badge(taken ? cornerOf(at(name), [-1, 1]) : at(name), board.marks[word], 0, word);
  }
}

function legendOf(board) {
  const figures = states.flatMap((state) => state.figures), living = figures.filter((one) => !isZombie(one));
  const sign = (one, acting) => (icon) => drawFigure(board, { ...one, at: null, prone: false, notes: [] }, acting, icon);
  const edges = new Set([board.edges, ...states.map((state) => state.edges)].flatMap(Object.values));
  const moving = states.flatMap((state) => state.figures.filter((one) => isZombie(one) && isActing(one, state)))[0];
  edges.delete("plain");
  return [
    ...living.map((one) => [board.teams.length > 1 ? `${one.kind} of ${one.team}` : one.kind, sign(one)]),
    living.length && ["to act", sign(living[0], true)],
    ...figures.filter(isZombie).map((one) => [one.kind, sign(one)]),
    moving && ["being moved", sign(moving, true)],
    figures.some((one) => one.prone) && ["prone", (icon) => drawInfected({ kind: "z", prone: true }, icon)],
    ...[...new Set(Object.values(board.squares))].map((mark) => [board.terrain[mark].kind, (icon) => drawTerrain(board, icon, mark)]),
    ...[...edges].map((kind) => [kind, (icon) => drawEdge(board, icon, kind, 0)]),
    ...Object.entries(board.marks).map(([word, tag]) => [word, (icon) => badge(icon, tag, 0, word)]),
  ].filter(Boolean).map(([name, paint]) => [name.replaceAll("-", " "), paint]);
}

function showPanel(state) {
  const living = byId("heroes");
  living.replaceChildren();
  for (const figure of state.figures.filter((figure) => !isZombie(figure))) {
    const line = add(living, "p", { class: isActing(figure, state) ? "asked" : "" });
    add(line, "strong", {}, figure.name);
    line.append(` ${figureWords(figure)}`);
  }
  showLists({ "Cards in hand": pairs(state.hand_sizes) }, state.shown.status);
}
