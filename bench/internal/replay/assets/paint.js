// A painter draws one frame of one problem into an empty <svg>. It is given a
// function that animates an element into its place, or does nothing after a jump.

function add(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

const same = (a, b) => a[0] === b[0] && a[1] === b[1];
const at = ([x, y], scale = 1) => `translate(${x}px, ${y}px) scale(${scale})`;
const cell = (parent, x, y, kind, side = 1) => add(parent, "rect", { x: x - .5, y: y - .5, width: side, height: side, class: kind });
const line = (parent, points, kind) => add(parent, "polyline", { points: points.join(" "), class: `line ${kind}` });

function piece(parent, place, colour, label, scale = 1) {
  const group = add(parent, "g", { class: `piece ${colour}`, style: `transform: ${at(place, scale)}` });
  add(group, "circle", { r: .34 });
  add(group, "text", {}, label);
  return group;
}

// grid draws an empty board, with the cell (x, y) centred on that point.
function grid(svg, cols, rows) {
  svg.setAttribute("viewBox", `-1.1 -1.1 ${cols + .7} ${rows + .7}`);
  for (let x = 0; x < cols; x++) add(svg, "text", { x, y: -.8, class: "axis" }, x + 1);
  for (let y = 0; y < rows; y++) {
    add(svg, "text", { x: -.8, y, class: "axis" }, y + 1);
    for (let x = 0; x < cols; x++) cell(svg, x, y, "floor");
  }
}

function paintMaze(svg, { side }, { walls, exit, runners, from, square, turned }, animate) {
  grid(svg, side, side);
  const [left, top, size] = square ?? [0, 0, 0];
  const still = add(svg, "g");
  const turning = add(svg, "g", { style: `transform-origin: ${left + (size - 1) / 2}px ${top + (size - 1) / 2}px` });
  const layer = ([x, y]) => turned && x >= left && x < left + size && y >= top && y < top + size ? turning : still;

  [...walls].forEach((strength, i) => {
    if (strength === "0") return;
    const x = i % side, y = Math.floor(i / side);
    cell(layer([x, y]), x, y, "wall").style.opacity = .15 + .05 * strength;
    add(layer([x, y]), "text", { x, y }, strength);
  });
  runners.forEach((to, i) => from && !same(from[i], to) && line(still, [from[i], to], "blue"));
  piece(layer(exit), exit, "green", "E", 1.25);
  runners.forEach((to, i) => {
    const count = runners.filter(other => same(other, to)).length, gone = same(to, exit);
    const runner = piece(layer(to), to, "blue", count > 1 ? count : "", gone ? 0 : 1);
    if (from) animate(runner, [{ transform: at(from[i]) }, { transform: at(to), offset: .7 }]);
  });
  if (square) cell(turning, left, top, turned ? "line amber" : "line amber dashed", size);
  if (turned) animate(turning, [{ transform: "rotate(-90deg)", offset: 0 }]);
  return "Blue: runners, with their number if they share a cell. E: the exit. Grey: walls, with their strength. Framed: the square that turns.";
}

function paintMarble(svg, { rows, cols, cells }, { red, blue }, animate) {
  grid(svg, cols, rows);
  const place = i => [i % cols, Math.floor(i / cols)];
  [...cells].forEach((kind, i) => kind === "#" && cell(svg, ...place(i), "wall"));
  const hole = place(cells.indexOf("O"));
  add(svg, "circle", { cx: hole[0], cy: hole[1], r: .46, class: "hole" });
  line(svg, red, "red");
  line(svg, blue, "blue dashed");
  for (const [[from, to], colour, label, side] of [[red, "red", "R", -1], [blue, "blue", "B", 1]]) {
    // A marble that has dropped lies small in its half of the hole.
    const marble = same(to, hole) ? piece(svg, [to[0] + .2 * side, to[1]], colour, label, .55) : piece(svg, to, colour, label);
    animate(marble, [{ transform: at(from) }, { transform: at(to), offset: .8 }]);
  }
  return "R and B: the red and blue marbles. Black: the hole. Grey: walls.";
}

function paintOutline(svg, scene, state, animate) {
  const [width, height] = scene.size, span = Math.max(width, height), unit = span / 36;
  const [left, top] = scene.origin, margin = unit * (2.5 + .8 * Math.max(`${top}`.length, `${top - height}`.length));
  svg.setAttribute("viewBox", `${-margin} ${-2 * unit} ${width + margin + 2 * unit} ${height + 5.5 * unit}`);
  const terrain = add(svg, "g", { class: "terrain", style: `--unit: ${unit}px` });

  const digits = Math.max(2, `${left}`.length, `${left + width}`.length);
  const every = [1, 2, 5, 10, 20, 50, 100].find(n => n >= digits * 1.2 * unit);
  for (let x = 0; x <= width; x++) {
    add(terrain, "path", { d: `M${x} 0V${height}`, class: "grid" });
    if ((left + x) % every === 0) add(terrain, "text", { x, y: height + 2.2 * unit, class: "axis" }, left + x);
  }
  for (let y = 0; y <= height; y++) {
    add(terrain, "path", { d: `M0 ${y}H${width}`, class: "grid" });
    if ((top - y) % every === 0) add(terrain, "text", { x: -(margin + unit) / 2, y, class: "axis" }, top - y);
  }

  const rectangles = scene.rectangles.slice(0, state.rectangles).map(([[x, y], [right, bottom]]) =>
    add(terrain, "rect", { x, y, width: right - x, height: bottom - y, class: "rectangle" }));
  if (state.outline) {
    add(terrain, "path", { d: scene.edges.map(([a, b]) => `M${a}L${b}`).join(""), class: "line" });
    scene.ways.slice(0, state.ways).forEach((way, i) => {
      const walk = line(terrain, way, ["way green", "way amber"][i]), length = way.length;
      if (i === state.ways - 1) animate(walk, [{ strokeDasharray: `0 ${length}` }, { strokeDasharray: `${length} ${length}` }]);
    });
    piece(terrain, scene.item, "red", "I", 3.2 * unit);
    piece(terrain, scene.character, "blue", "C", 3.2 * unit);
  } else {
    animate(rectangles.at(-1), [{ opacity: 0, offset: 0 }]);
  }
  return "C: the character. I: the item. Thick green: the shortest walk. Amber: the other way round.";
}

const painters = { maze: paintMaze, marble: paintMarble, outline: paintOutline };
