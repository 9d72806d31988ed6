// The board and the panel of Z War One.

function drawSquare(group, kind) {
  const half = CELL / 2;
  return draw(group, "rect", { class: kind, x: -half, y: -half, width: CELL, height: CELL });
}

function drawDoor(frame, condition, y = -CELL / 2) {
  draw(frame, "rect", { class: `door ${condition}`, x: 3 - CELL / 2, y: y - 5, width: CELL - 6, height: 10 });
  if (condition === "sealed") draw(frame, "text", { class: "kind", y }, "×××");
}

const drawGoal = (group, progress) => draw(group, "path", { class: `goal ${progress}`, d: "M0 -8L8 0L0 8L-8 0z" });
const drawStairs = (group) => draw(group, "path", { class: "gate", fill: "none", d: "M-12 12h8v-8h8v-8h8v-8" });

function drawGround(svg, board, state, at) {
  const half = CELL / 2;
  const hatch = draw(svg, "pattern", { id: "hatch", width: 9, height: 9, patternUnits: "userSpaceOnUse" });
  draw(hatch, "path", { class: "hatch", d: "M0 9L9 0" });
  const squares = Object.entries(board.squares);
  for (const [name, { room }] of squares) {
    const kind = !room ? "corridor" : state.active.includes(room) ? "room" : "unopened";
    draw(drawSquare(at(name), kind), "title", {}, name + (state.searched.includes(room) ? ", searched" : ""));
  }
  for (const [name, { walls }] of squares) {
    for (const side of walls) {
      draw(at(name), "path", { class: "wall", d: `M${-half} ${-half}h${CELL}`, transform: `rotate(${side * 90})` });
    }
  }
  for (const [door, condition] of Object.entries(state.doors)) {
    const [name, side] = door.split(" ");
    drawDoor(draw(at(name), "g", { transform: `rotate(${ANGLES[side]})` }), condition);
  }
}

function drawMarks(board, state, at) {
  for (const [goal, squares] of board.goals) {
    for (const name of state.goals[goal] === "done" ? [] : squares) {
      draw(drawGoal(at(name), state.goals[goal]), "title", {}, goal);
    }
  }
  for (const name of board.stairs) drawStairs(at(name));
  for (const [point, name] of board.spawns) draw(at(name), "text", { class: "kind" }, `@${point[0]}`);
}

function drawItems(state, at) {
  for (const { at: name } of state.items) {
    const cards = state.items.filter((item) => item.at === name).map((item) => item.card);
    badge(cornerOf(at(name), [-1, 1]), "$", 0, cards.join(", "));
  }
  for (const { charge } of Object.values(state.heroes)) if (charge) badge(cornerOf(at(charge), [1, -1]), "C4", 0, "C4");
}

function drawHero(name, tag, hero, asked, figure) {
  const ry = hero.prone ? 8 : 13;
  if (name) figure.setAttribute("data-hero", name);
  if (asked) draw(figure, "ellipse", { class: "ring", rx: 16, ry: ry + 3 });
  draw(figure, "ellipse", { class: "hero", rx: 13, ry });
  draw(figure, "text", { class: "name" }, hero.dead ? "†" : tag);
  if (hero.alert) {
    const transform = `rotate(${ANGLES[hero.alert]})`;
    draw(figure, "path", { class: "alert", d: "M-17 -13A21 21 0 0 1 17 -13", transform });
  }
  if (hero.grapplers) badge(figure, `×${hero.grapplers}`, 11, "grapplers");
  draw(figure, "title", {}, `${name} at ${hero.at}`);
}

function drawPosition(svg, board, state, before, at) {
  drawGround(svg, board, state, at);
  drawMarks(board, state, at);
  const figures = state.infected.map((unit) => ({ at: unit.at, paint: (one) => drawInfected(unit, one, unit.moving) }));
  for (const [name, hero] of Object.entries(state.heroes)) {
    if (hero.status !== "in-play" && hero.status !== "dead") continue;
    if (before?.chapter === state.chapter && before.try === state.try) drawTrail(svg, board, before.heroes[name].at, hero.at);
    figures.push({ at: hero.at, paint: (one) => drawHero(name, board.tags[name], hero, name === state.seat, one) });
  }
  drawFigures(figures, at);
  drawItems(state, at);
}

function legendOf(board) {
  const hero = (look, asked) => (icon) => drawHero("", Object.values(board.tags)[0], look, asked, icon);
  const infected = (look, moving) => (icon) => drawInfected({ kind: "z", facing: "N", ...look }, icon, moving);
  const occurs = (test) => states.some(test), doors = new Set(states.flatMap((state) => Object.values(state.doors)));
  const kinds = new Set(states.flatMap((state) => state.infected.map((unit) => unit.kind)));
  return [
    ["hero", hero({})],
    ["to act", hero({}, true)],
    ["on alert", hero({ alert: "N" })],
    ["grappled by two", hero({ prone: true, grapplers: 2 })],
    ...[...kinds].map((kind) => [`${kind}, facing up`, infected({ kind })]),
    ["prone", infected({ prone: true })],
    occurs((state) => state.infected.some((unit) => unit.moving)) && ["being moved", infected({}, true)],
    ["closed room", (icon) => drawSquare(icon, "unopened")],
    ["opened room", (icon) => drawSquare(icon, "room")],
    ...[...doors].map((condition) => [`${condition} door`, (icon) => drawDoor(icon, condition, 0)]),
    board.goals.some(([, squares]) => squares.length) && ["goal", (icon) => drawGoal(icon, "open")],
    occurs((state) => Object.values(state.goals).includes("locked")) && ["later goal", (icon) => drawGoal(icon, "locked")],
    board.stairs.length && ["stairs", drawStairs],
    board.spawns.length && ["spawn point", (icon) => draw(icon, "text", { class: "kind" }, "@A")],
    occurs((state) => state.items.length) && ["item", (icon) => badge(icon, "$", 0, "")],
    occurs((state) => Object.values(state.heroes).some((one) => one.charge)) && ["charge", (icon) => badge(icon, "C4", 0, "")],
  ].filter(Boolean);
}

function heroWords(hero) {
  if (hero.status !== "in-play") return hero.status;
  // A snapshot adds up the rounds of like guns, so they are given once.
  const cards = [...new Set(hero.active)], twice = cards.length < hero.active.length ? " ×2" : "";
  const weapons = cards.map((card) => card + twice + (card in hero.ammo ? ` (${hero.ammo[card]})` : ""));
  return [
    hero.at,
    `${hero.ap} AP`,
    hero.stage && `${hero.bitten ? "bitten" : "wounded"}, stage ${hero.stage}`,
    hero.grapplers ? `grappled by ${hero.grapplers}` : hero.prone && "prone",
    hero.alert && `alert ${hero.alert}`,
    hero.hidden && "hidden",
    hero.marked && "marked",
    weapons.join(" and ") || "unarmed",
  ].filter(Boolean).join(" · ");
}

function showPanel(state) {
  const heroes = byId("heroes");
  heroes.replaceChildren();
  for (const [name, hero] of Object.entries(state.heroes)) {
    const line = add(heroes, "p", { class: name === state.seat ? "asked" : "" });
    add(line, "strong", {}, name);
    line.append(` ${heroWords(hero)}`);
    add(line, "div", { class: "faint" }, [...hero.kit, ...hero.loot, ...hero.perks].join(", "));
  }
  showLists({
    Goals: Object.entries(state.goals).map(([name, progress]) => `${name} (${progress === "locked" ? "later" : progress})`),
    "Cards in hand": pairs(state.hand_sizes),
    "In force": pairs(state.effects),
  });
}
