// What the pages of all games share. A script before this one gives `drawPosition` and `showPanel`.
// Text from the replay reaches the page only through textContent, so it is never read as markup.

const CELL = 36, MARGIN = 24, PLAY_MILLISECONDS = 450;
const ANGLES = { N: 0, E: 90, S: 180, W: 270, NE: 45, SE: 135, SW: 225, NW: 315 };
const byId = (id) => document.getElementById(id);
const { boards, players, steps } = JSON.parse(byId("replay").textContent);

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
  const across = (floors * (width + 1) - 1) * CELL + MARGIN + 4;
  svg.setAttribute("viewBox", `0 0 ${across} ${height * CELL + MARGIN * (floors > 1 ? 2 : 1) + 4}`);
  for (let floor = 1; floor <= floors; floor++) {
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

function drawInfected(unit, figure) {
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

function drawBoard(state, before) {
  const svg = byId("board"), board = boards[state.chapter - 1];
  const at = (square) => draw(svg, "g", { transform: `translate(${centre(board, square)})`, "data-at": square });
  svg.replaceChildren();
  drawAxes(svg, board, at);
  drawPosition(svg, board, state, before, at);
}

// ---- The panel.

const pairs = (table) => Object.entries(table).map((entry) => entry.join(" "));

function showLists(lists) {
  const goals = byId("goals");
  goals.replaceChildren();
  for (const [title, entries] of Object.entries(lists)) {
    if (entries.length) add(goals, "p", {}, `${title}: ${entries.join(", ")}`);
  }
}

function showNext(step) {
  const next = byId("next");
  next.replaceChildren();
  if (!step) return;
  const player = Object.hasOwn(players, step.seat) ? ` (${players[step.seat]})` : "";
  add(add(next, "p", {}, `Next, ${step.seat}${player} plays `), "strong", {}, step.move);
  for (const [move, chance] of Object.entries(step.advice?.choices ?? {})) {
    const row = add(next, "div", { class: move === step.move ? "choice chosen" : "choice" });
    add(row, "span", {}, move);
    add(row, "progress", { value: chance });
    add(row, "span", {}, `${(100 * chance).toFixed(1)}%`);
  }
  const value = step.advice?.value;
  if (typeof value === "number") add(next, "p", { id: "value" }, `Value ${value < 0 ? "" : "+"}${value.toFixed(2)}`);
}

let current = 0, logged = 0, timer = null;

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
  const chapter = boards.length > 1 ? `${state.scenario}, try ${state.try} · ` : "";
  const stand = state.result ? `result: ${state.result} (${state.cause})` : `${state.seat} to act`;
  byId("status").textContent = [`${chapter}Turn ${state.turn}`, state.phase, stand].filter(Boolean).join(" · ");
  byId("scrubber").value = current;
  byId("count").textContent = `${current} / ${steps.length - 1}`;
  drawBoard(state, states[current - 1]);
  showPanel(state);
  showNext(steps[current + 1]);
  showLog();
  if (timer !== null && current === steps.length - 1) togglePlay();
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
  [null, "Home", () => show(0)],
  [null, "End", () => show(steps.length)],
];
for (const [id, , action] of CONTROLS) if (id) byId(id).addEventListener("click", action);
document.addEventListener("keydown", (event) => {
  const control = CONTROLS.find(([, key]) => key === event.key);
  if (!control || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === " " && event.target instanceof HTMLButtonElement) return; // Space presses that button
  event.preventDefault();
  control[2]();
});
byId("scrubber").max = steps.length - 1;
byId("scrubber").addEventListener("input", (event) => show(Number(event.target.value)));
byId("log").addEventListener("click", (event) => show(Number(event.target.dataset.step ?? current)));

const showLinked = () => show(parseInt(location.hash.slice(1), 10) || 0);
addEventListener("hashchange", showLinked);
showLinked();
