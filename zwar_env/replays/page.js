// What the pages of all games share. A script before this one gives `drawPosition`, `legendOf` and `showPanel`.
// Text from the replay reaches the page only through textContent, so it is never read as markup.

const CELL = 36, MARGIN = 24, PLAY_MILLISECONDS = 450;
const LEAST_CELL = 20, ZOOMED_CELL = 30; // pixels on the screen
const LINK_MILLISECONDS = 150; // browsers refuse to change the address much more often
const ANGLES = { N: 0, E: 90, S: 180, W: 270, NE: 45, SE: 135, SW: 225, NW: 315 };
const byId = (id) => document.getElementById(id);
const { boards, players, teams, steps, opening } = JSON.parse(byId("replay").textContent);

function patched(data, path, value) {
  if (!path.length) return value;
  const inner = patched(data[path[0]], path.slice(1), value);
  return Array.isArray(data) ? Object.assign([...data], { [path[0]]: inner }) : { ...data, [path[0]]: inner };
}

const states = [];
for (const step of steps) {
  states.push(step.changes.reduce((state, [path, value]) => patched(state, path, value), states.at(-1)));
}

function fill(parent, node, attributes, text) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  if (text !== undefined) node.textContent = text;
  return parent.appendChild(node);
}
const add = (parent, tag, attributes = {}, text) => fill(parent, document.createElement(tag), attributes, text);
const draw = (parent, tag, attributes = {}, text) =>
  fill(parent, document.createElementNS(byId("board").namespaceURI, tag), attributes, text);

// ---- The board. Floors lie side by side.

function centre(board, square) {
  const [, column, row, floor = 1] = /^([a-z]+)(\d+)(?:@(\d+))?$/.exec(square);
  const x = board.columns.indexOf(column) + (floor - 1) * (board.size[0] + 1);
  return [MARGIN + (x + 0.5) * CELL, MARGIN + (row - 0.5) * CELL];
}

function drawAxes(svg, board, at) {
  const [width, height, floors] = board.size;
  const across = (floors * (width + 1) - 1) * CELL + MARGIN + 8;
  svg.setAttribute("viewBox", `0 0 ${across} ${height * CELL + MARGIN * (floors > 1 ? 2 : 1) + 8}`);
  for (let floor = 1; floor <= floors; floor++) {
    draw(at(`a1@${floor}`), "rect", { class: "solid", x: -CELL / 2, y: -CELL / 2, width: width * CELL, height: height * CELL });
    for (const column of board.columns) {
      draw(at(`${column}1@${floor}`), "text", { class: "axis", y: -30 }, column);
    }
    for (let row = 1; row <= height; row++) draw(at(`a${row}@${floor}`), "text", { class: "axis", x: -31 }, row);
    if (floors > 1) draw(at(`a${height}@${floor}`), "text", { x: 10, y: 33 }, `floor ${floor}`);
  }
}

function badge(parent, text, offset, title) {
  const group = draw(parent, "g", { transform: `translate(${offset} ${offset})` });
  draw(group, "circle", { class: "badge", r: 9 });
  draw(group, "text", { class: "small" }, text);
  draw(group, "title", {}, title);
}

function drawInfected(unit, figure, moving = false) {
  if (moving) draw(figure, "circle", { class: "ring moving", r: 20 });
  const upright = unit.facing ? "M0 -17L12 -3V13H-12V-3z" : "M-7 -13H7L14 0L7 13H-7L-14 0z";
  const shape = unit.prone ? "M-15 -7h30v14h-30z" : upright;
  const transform = `rotate(${unit.prone ? 0 : ANGLES[unit.facing] ?? 0})`;
  draw(figure, "path", { class: "infected", d: shape, transform });
  draw(figure, "text", { class: "kind" }, unit.prone ? unit.kind[0] : unit.kind[0].toUpperCase());
  if (unit.wounds) badge(figure, `−${unit.wounds}`, 11, "wounds");
  const posture = unit.prone ? "prone" : unit.facing && `facing ${unit.facing}`;
  const words = [`${unit.name ?? unit.kind} at ${unit.at}`, posture, ...(unit.notes ?? [])];
  draw(figure, "title", {}, words.filter(Boolean).join(", "));
}

// Each figure is `{ at, paint }`. Those that share a square are shrunk, and set side by side.
function drawFigures(figures, at) {
  for (const figure of figures) {
    const crowd = figures.filter((other) => other.at === figure.at), place = crowd.indexOf(figure);
    const across = Math.ceil(Math.sqrt(crowd.length)), rows = Math.ceil(crowd.length / across), step = CELL / across;
    const x = (place % across - (across - 1) / 2) * step, y = (Math.floor(place / across) - (rows - 1) / 2) * step;
    const scale = across > 1 ? 1.15 / across : 1, transform = `translate(${x} ${y}) scale(${scale})`;
    figure.paint(draw(at(figure.at), "g", { class: "figure", transform, "data-at": figure.at }));
  }
}

// A mark keeps to a corner of its square, where no figure covers it.
const cornerOf = (square, [x, y]) => draw(square, "g", { transform: `translate(${11 * x} ${11 * y}) scale(.8)` });

function drawTrail(svg, board, from, to) {
  if (from && from.split("@")[1] === to.split("@")[1]) {
    draw(svg, "path", { class: "trail", d: `M${centre(board, from)}L${centre(board, to)}` });
  }
}

function drawBoard(state, before) {
  const svg = byId("board"), board = boards[state.chapter - 1];
  const at = (square) => draw(svg, "g", { transform: `translate(${centre(board, square)})` });
  svg.replaceChildren();
  drawAxes(svg, board, at);
  drawPosition(svg, board, state, before, at);
  fitBoard();
}

let zoomed = null; // until the reader chooses, a board is zoomed if its squares would be too small to read

function fitBoard() {
  const svg = byId("board"), table = byId("table"), { width, height } = svg.viewBox.baseVal;
  const room = parseFloat(getComputedStyle(table).maxHeight) || table.offsetHeight;
  const whole = Math.min((table.offsetWidth - 1) / width, (room - 1) / height, 2);
  const near = zoomed ?? whole * CELL < LEAST_CELL, scale = near ? Math.max(ZOOMED_CELL / CELL, whole * 1.4) : whole;
  svg.setAttribute("width", width * scale);
  svg.setAttribute("height", height * scale);
  byId("zoom").textContent = near ? "Fit" : "Zoom";
  const acting = svg.querySelector(".ring.moving") ?? svg.querySelector(".ring") ?? svg.querySelector(".hero");
  if (!near || !acting) return;
  const own = acting.getBoundingClientRect(), frame = table.getBoundingClientRect(), edge = 2 * ZOOMED_CELL;
  if (own.left < frame.left + edge || own.right > frame.right - edge) {
    table.scrollLeft += own.left - frame.left - (frame.width - own.width) / 2;
  }
  if (own.top < frame.top + edge || own.bottom > frame.bottom - edge) {
    table.scrollTop += own.top - frame.top - (frame.height - own.height) / 2;
  }
}

function toggleZoom() {
  zoomed = byId("zoom").textContent === "Zoom";
  fitBoard();
}

function showLegend() {
  const trail = (icon) => draw(icon, "path", { class: "trail", d: "M-16 0H16" });
  const solid = (icon) => draw(icon, "rect", { class: "solid", x: -18, y: -18, width: CELL, height: CELL });
  const signs = new Map([...boards.flatMap(legendOf), ["solid", solid], ["last step", trail]]);
  for (const [name, paint] of signs) {
    const entry = add(byId("legend"), "li");
    paint(draw(entry, "svg", { viewBox: "-22 -22 44 44", "aria-hidden": true }));
    entry.append(name);
  }
}

// ---- The panel.

const pairs = (table) => Object.entries(table).map(([name, value]) => `${name.replaceAll("-", " ")} ${value}`);

function showLists(lists, lines = []) {
  const goals = byId("goals");
  goals.replaceChildren();
  for (const line of lines) add(goals, "p", {}, line);
  for (const [title, entries] of Object.entries(lists)) {
    if (entries.length) add(goals, "p", {}, `${title}: ${entries.join(", ")}`);
  }
}

function showMove(id, title, step, otherwise) {
  const line = byId(id);
  line.replaceChildren();
  add(line, "span", { class: "faint" }, title);
  if (!step?.move) return line.append(otherwise);
  line.append(`${step.seat}${Object.hasOwn(players, step.seat) ? ` (${players[step.seat]})` : ""}: `);
  add(line, "strong", {}, step.move);
}

function showAdvice(step) {
  const advice = byId("advice");
  advice.replaceChildren();
  if (!step?.advice) return;
  add(advice, "p", { class: "faint" }, "How likely the policy was to choose each next move");
  for (const [move, chance] of Object.entries(step.advice.choices)) {
    const row = add(advice, "div", { class: move === step.move ? "choice chosen" : "choice" });
    add(row, "span", {}, move);
    add(row, "progress", { value: chance });
    add(row, "span", {}, `${(100 * chance).toFixed(1)}%`);
  }
  const { value } = step.advice;
  if (value !== null) add(advice, "p", { id: "value" }, `Value ${value < 0 ? "" : "+"}${value.toFixed(2)}`);
}

// A step's advice is about the position before it. Rivals value a game oppositely, so each team has its own line.
const plotX = (step) => 1000 * step / Math.max(1, steps.length - 1);

function drawValues() {
  const lines = new Map(), plot = byId("plot");
  let most = 1;
  steps.forEach(({ seat, advice }, step) => {
    if (typeof advice?.value !== "number") return;
    const team = Object.hasOwn(teams, seat) ? teams[seat] : seat;
    if (!lines.has(team)) lines.set(team, []);
    lines.get(team).push([step - 1, advice.value]);
    most = Math.max(most, Math.abs(advice.value));
  });
  byId("values").hidden = !lines.size;
  draw(plot, "path", { class: "zero", d: "M0 50H1000" });
  [...lines.values()].forEach((points, index) => {
    const d = `M${points.map(([step, value]) => [plotX(step), 50 - 48 * value / most]).join("L")}`;
    draw(plot, "path", { class: index ? "value second" : "value", d });
  });
  draw(plot, "path", { id: "cursor" });
  const whose = [...lines.keys()].map((team, index) => index ? `${team} (dashed)` : team).join(" and ");
  plot.nextElementSibling.textContent = `The value over the game, for ${whose}: higher is better. Click to go there.`;
}

let current = 0, logged = 0, timer = null, linking = null;

function showLog() {
  const log = byId("log");
  while (Number(log.lastChild?.dataset.step) > current) log.lastChild.remove();
  for (let step = logged; step <= current; step++) {
    for (const event of steps[step].events) add(log, "li", { "data-step": step }, event);
  }
  logged = current + 1;
  for (const line of log.querySelectorAll(".latest")) line.classList.remove("latest");
  for (const line of log.querySelectorAll(`[data-step="${current}"]`)) line.classList.add("latest");
  log.scrollTop = log.scrollHeight;
}

// ---- Moving through the game.

function show(step) {
  current = Math.max(0, Math.min(steps.length - 1, step));
  const state = states[current];
  byId("status").textContent = `${state.shown.clock} · ${state.shown.stand}`;
  byId("goal").textContent = boards[state.chapter - 1].goal;
  byId("scrubber").value = current;
  byId("count").textContent = `Step ${current} of ${steps.length - 1}`;
  byId("cursor").setAttribute("d", `M${plotX(current)} 0V100`);
  drawBoard(state, states[current - 1]);
  showPanel(state);
  showMove("played", "Just played", steps[current], "Nothing yet");
  showMove("next", "Next", steps[current + 1], state.result ? "The game is over" : "The replay ends here");
  showAdvice(steps[current + 1]);
  showLog();
  if (linking === null) link();
  if (timer !== null && current === steps.length - 1) togglePlay();
}

function link() {
  linking = null;
  // In a notebook's frame the page has no address of its own.
  if (location.hash === `#${current}` || location.protocol === "about:") return;
  history.replaceState(null, "", `#${current}`);
  linking = setTimeout(link, LINK_MILLISECONDS);
}

function togglePlay() {
  if (timer === null && current === steps.length - 1) show(0);
  clearInterval(timer);
  timer = timer === null ? setInterval(() => show(current + 1), PLAY_MILLISECONDS) : null;
  byId("play").textContent = timer === null ? "Play" : "Pause";
}

function skipTurn(direction) {
  let step = current + direction;
  while (step > 0 && step < steps.length && states[step].turn === states[step - 1].turn) step += direction;
  show(step);
}

const CONTROLS = [
  ["back", "ArrowLeft", () => show(current - 1)],
  ["forward", "ArrowRight", () => show(current + 1)],
  ["earlier", "PageUp", () => skipTurn(-1)],
  ["later", "PageDown", () => skipTurn(1)],
  ["play", " ", togglePlay],
  ["zoom", "z", toggleZoom],
  [null, "Home", () => show(0)],
  [null, "End", () => show(steps.length)],
];
for (const [id, , action] of CONTROLS) if (id) byId(id).addEventListener("click", action);
document.addEventListener("keydown", (event) => {
  const control = CONTROLS.find(([, key]) => key === event.key);
  if (!control || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (!(event.repeat && event.key === " ")) control[2]();
});
// Or Firefox would also press the button that has the focus.
document.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
byId("scrubber").max = steps.length - 1;
byId("scrubber").addEventListener("input", (event) => show(Number(event.target.value)));
byId("log").addEventListener("click", (event) => show(Number(event.target.dataset.step ?? current)));
byId("plot").addEventListener("click", (event) => {
  const frame = byId("plot").getBoundingClientRect();
  show(Math.round((event.clientX - frame.left) / frame.width * (steps.length - 1)));
});

const showLinked = () => show(Number(/^#(\d+)/.exec(location.hash)?.[1] ?? opening));
addEventListener("hashchange", showLinked);
addEventListener("resize", fitBoard);
showLegend();
drawValues();
showLinked();
