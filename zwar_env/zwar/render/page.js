// The board and the panel of Z War One.

function drawGround(svg, board, state, at) {
  const half = CELL / 2;
  const hatch = draw(svg, "pattern", { id: "hatch", width: 9, height: 9, patternUnits: "userSpaceOnUse" });
  draw(hatch, "path", { class: "hatch", d: "M0 9L9 0" });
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

function drawHero(name, tag, hero, asked, figure) {
  const ry = hero.prone ? 8 : 13;
  figure.setAttribute("data-hero", name);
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
  for (const unit of state.infected) drawInfected(unit, at(unit.at));
  for (const [name, hero] of Object.entries(state.heroes)) {
    if (hero.status !== "in-play" && hero.status !== "dead") continue;
    const from = before?.chapter === state.chapter && before.try === state.try && before.heroes[name].at;
    if (from) draw(svg, "path", { class: "trail", d: `M${centre(board, from)}L${centre(board, hero.at)}` });
    drawHero(name, board.tags[name], hero, name === state.seat, at(hero.at));
  }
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
    Goals: Object.entries(state.goals).map(([name, progress]) => `${name} (${progress})`),
    "Cards in hand": pairs(state.hand_sizes),
    "In force": pairs(state.effects),
  });
}
