"use strict";
// Text from the replay reaches the page only through textContent, so it is never read as markup.

const CELL = 36, MARGIN = 24, PLAY_MILLISECONDS = 450;
const ANGLES = { N: 0, E: 90, S: 180, W: 270 };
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

function drawGround(svg, board, state, at) {
  const [width, height, floors] = board.size, half = CELL / 2;
  const across = (floors * (width + 1) - 1) * CELL + MARGIN + 4;
  svg.setAttribute("viewBox", `0 0 ${across} ${height * CELL + MARGIN * (floors > 1 ? 2 : 1) + 4}`);
  const hatch = draw(svg, "pattern", { id: "hatch", width: 9, height: 9, patternUnits: "userSpaceOnUse" });
  draw(hatch, "path", { class: "hatch", d: "M0 9L9 0" });
  for (let floor = 1; floor <= floors; floor++) {
    for (const column of board.columns) {
      draw(at(`${column}1@${floor}`), "text", { class: "axis", y: -30 }, column);
    }
    for (let row = 1; row <= height; row++) draw(at(`a${row}@${floor}`), "text", { class: "axis", x: -31 }, row);
    if (floors > 1) draw(at(`a${height}@${floor}`), "text", { x: 10, y: 33 }, `floor ${floor}`);
  }
  const squares = Object.entries(board.squares);
  for (const [name, { room }] of squares) {
    const kind = !room ? "corridor" : state.active.includes(room) ? "room" : "unopened";
    const rect = draw(at(name), "rect", { class: kind, x: -half, y: -half, width: CELL, height: CELL });
    draw(rect, "title", {}, name + (state.searched.includes(room) ? ", searched" : ""));
  }
  for (const [name, { walls }] of squares) {
    for (const side of walls) {
      draw(at(name), "path", { class: "wall", d: `M${-half} ${-half}h${CELL}`, transform: `rotate(${side * 90})` });
    }
  }
  for (const [door, condition] of Object.entries(state.doors)) {
    const [name, side] = door.split(" "), frame = draw(at(name), "g", { transform: `rotate(${ANGLES[side]})` });
    draw(frame, "rect", { class: `door ${condition}`, x: 3 - half, y: -half - 5, width: CELL - 6, height: 10 });
    if (condition === "sealed") draw(frame, "text", { class: "kind", y: -half }, "×××");
  }
}

function drawMarks(board, state, at) {
  for (const [goal, squares] of board.goals) {
    for (const name of state.goals[goal] === "done" ? [] : squares) {
      const mark = draw(at(name), "path", { class: `goal ${state.goals[goal]}`, d: "M0 -8L8 0L0 8L-8 0z" });
      draw(mark, "title", {}, goal);
    }
  }
  for (const name of board.stairs) draw(at(name), "text", { transform: "scale(2.4)" }, "≡");
  for (const [point, name] of board.spawns) draw(at(name), "text", { class: "kind" }, `@${point[0]}`);
  for (const item of state.items) badge(at(item.at), "$", 0, item.card);
  for (const hero of Object.values(state.heroes)) if (hero.charge) badge(at(hero.charge), "C4", 0, "C4");
}

function badge(parent, text, offset, title) {
  const group = draw(parent, "g", { transform: `translate(${offset} ${offset})` });
  draw(group, "circle", { class: "badge", r: 9 });
  draw(group, "text", { class: "small" }, text);
  draw(group, "title", {}, title);
}

function drawInfected(unit, figure) {
  const shape = unit.prone ? "M-15 -7h30v14h-30z" : "M0 -17L12 -3V13H-12V-3z";
  const transform = `rotate(${unit.prone ? 0 : ANGLES[unit.facing]})`;
  draw(figure, "path", { class: "infected", d: shape, transform });
  draw(figure, "text", { class: "kind" }, unit.prone ? unit.kind[0] : unit.kind[0].toUpperCase());
  if (unit.wounds) badge(figure, `−${unit.wounds}`, 11, "wounds");
  draw(figure, "title", {}, `${unit.kind} at ${unit.at}, ${unit.prone ? "prone" : `facing ${unit.facing}`}`);
}

function drawHero(name, hero, asked, figure) {
  const ry = hero.prone ? 8 : 13;
  figure.setAttribute("data-hero", name);
  if (asked) draw(figure, "ellipse", { class: "ring", rx: 16, ry: ry + 3 });
  draw(figure, "ellipse", { class: "hero", rx: 13, ry });
  draw(figure, "text", { class: "name" }, hero.dead ? "†" : name[0].toUpperCase() + name.slice(1, 2));
  if (hero.alert) {
    const transform = `rotate(${ANGLES[hero.alert]})`;
    draw(figure, "path", { class: "alert", d: "M-17 -13A21 21 0 0 1 17 -13", transform });
  }
  if (hero.grapplers) badge(figure, `×${hero.grapplers}`, 11, "grapplers");
  draw(figure, "title", {}, `${name} at ${hero.at}`);
}

function drawBoard(state, before) {
  const svg = byId("board"), board = boards[state.chapter - 1];
  const at = (square) => draw(svg, "g", { transform: `translate(${centre(board, square)})`, "data-at": square });
  svg.replaceChildren();
  drawGround(svg, board, state, at);
  drawMarks(board, state, at);
  for (const unit of state.infected) drawInfected(unit, at(unit.at));
  for (const [name, hero] of Object.entries(state.heroes)) {
    if (hero.status !== "in-play" && hero.status !== "dead") continue;
    const from = before?.chapter === state.chapter && before.try === state.try && before.heroes[name].at;
    if (from) draw(svg, "path", { class: "trail", d: `M${centre(board, from)}L${centre(board, hero.at)}` });
    drawHero(name, hero, name === state.seat, at(hero.at));
  }
}

// ---- The panel.

function heroWords(hero) {
  if (hero.status !== "in-play") return hero.status;
  const weapons = hero.active.map((card) => (card in hero.ammo ? `${card} (${hero.ammo[card]})` : card));
  return [
    hero.at,
    `${hero.ap} AP`,
    hero.stage && `${hero.bitten ? "bitten" : "wounded"}, stage ${hero.stage}`,
    hero.grapplers ? `grappled by ${hero.grapplers}` : hero.prone && "prone",
    hero.alert && `alert ${hero.alert}`,
    weapons.join(" and ") || "unarmed",
  ].filter(Boolean).join(" · ");
}

function showPanel(state) {
  const heroes = byId("heroes"), goals = byId("goals");
  heroes.replaceChildren();
  for (const [name, hero] of Object.entries(state.heroes)) {
    const line = add(heroes, "p", { class: name === state.seat ? "asked" : "" });
    add(line, "strong", {}, name);
    line.append(` ${heroWords(hero)}`);
    add(line, "div", { class: "faint" }, [...hero.kit, ...hero.loot, ...hero.perks].join(", "));
  }
  const lists = {
    Goals: Object.entries(state.goals).map(([name, progress]) => `${name} (${progress})`),
    "Cards in hand": Object.entries(state.hand_sizes).map((entry) => entry.join(" ")),
    "In force": Object.entries(state.effects).map((entry) => entry.join(" ")),
  };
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
  byId("status").textContent = `${chapter}Turn ${state.turn} · ${state.phase} · ${stand}`;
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
