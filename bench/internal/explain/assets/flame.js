// Draws the flame graphs of a page. A graph is {unit, scale, root, samples, names,
// stacks}, and a stack is a value followed by its frames: twice the index of a
// name, plus one if the call was inlined.
function drawFlameGraphs(graph, base) {
  'use strict';
  const ROW = 20; // pixels
  const NARROWEST = 0.002; // of the page; less would not show
  const SIGMAS = 3; // standard errors that a difference must span to be coloured

  function newNode(name, parent) {
    return {name, parent, value: 0, self: 0, children: new Map()};
  }

  function buildTree({names, stacks, scale, samples}) {
    const root = newNode(graph.root, null);
    root.samples = samples;
    root.byName = new Map(); // each function's cost with its callees, a recursion counted once
    for (const [count, ...codes] of stacks) {
      const value = count * scale;
      let node = root;
      root.value += value;
      for (const code of codes) {
        const name = names[code >> 1];
        if (!node.children.has(name)) node.children.set(name, newNode(name, node));
        node = node.children.get(name);
        node.value += value;
        node.inlined = code % 2 === 1;
      }
      node.self += value;
      for (const name of new Set(codes.map((code) => names[code >> 1]))) {
        root.byName.set(name, (root.byName.get(name) ?? 0) + value);
      }
    }
    return root;
  }

  function amount(value) {
    if (graph.unit === '%') return `${value.toFixed(1)}%`;
    const [step, units] = graph.unit === 'B' ? [1024, ['B', 'KiB', 'MiB', 'GiB']] : [1000, ['ns', 'µs', 'ms', 's']];
    while (units.length > 1 && value >= step - 0.5) {
      value /= step;
      units.shift();
    }
    return `${value >= 100 ? Math.round(value) : value.toPrecision(3)} ${units[0]}`;
  }
  const percent = (part, whole) => `${(100 * part / whole).toFixed(1)}%`;
  const shortName = (name) => name.slice(name.lastIndexOf('/') + 1).replaceAll('%2e', '.');

  const panels = [graph, base].filter(Boolean).map((g, i) => ({root: buildTree(g), element: document.querySelectorAll('.graph')[i]}));
  const widest = Math.max(...panels.map((panel) => panel.root.value)); // both are drawn to one scale
  const search = document.getElementById('search');
  const details = document.getElementById('details');
  const rivalOf = (panel) => panels.find((other) => other !== panel);

  // A search is a regular expression if it is one, and in any case plain text: (*T) is no pattern.
  // It looks at what a box shows, and at the import path only if it has a slash.
  function matcher(text) {
    if (text === '') return null;
    let pattern = null;
    try {
      pattern = new RegExp(text, 'i');
    } catch {}
    const isIn = (name) => name.toLowerCase().includes(text.toLowerCase()) || Boolean(pattern?.test(name));
    return (name) => isIn(text.includes('/') ? name : shortName(name));
  }

  function matchedValue(node, matches) {
    if (node.parent && matches(node.name)) return node.value;
    return [...node.children.values()].reduce((sum, child) => sum + matchedValue(child, matches), 0);
  }

  // In a differential a function is orange where it clearly costs more than in the other graph, and blue where less.
  function colour(node, panel) {
    const rival = rivalOf(panel);
    if (!rival) {
      const name = shortName(node.name);
      const hash = [...name.slice(0, name.indexOf('.'))].reduce((sum, c) => (sum * 31 + c.codePointAt(0)) % 360, 40);
      return `hsl(${hash} 60% 80%)`;
    }
    const cost = ({root}) => (node.parent ? root.byName.get(node.name) ?? 0 : root.value);
    const error = ({root}) => root.value / root.samples * Math.sqrt(cost({root}) / root.value * root.samples + 1);
    const gap = cost(panels[0]) - cost(panels[1]);
    const sure = panels.every(({root}) => root.samples > 0) && Math.abs(gap) > SIGMAS * Math.hypot(...panels.map(error));
    const change = sure ? gap / Math.max(...panels.map(cost)) : 0;
    return `color-mix(in srgb, ${change > 0 ? '#f5a742' : '#6db7ec'} ${Math.round(100 * Math.abs(change))}%, #ddd)`;
  }

  function describe(node, panel) {
    const rival = rivalOf(panel);
    let text = `${node.name}${node.inlined ? ' (inlined)' : ''}: ${amount(node.value)}`;
    if (graph.unit !== '%') text += `, ${percent(node.value, panel.root.value)}`;
    if (node.self > 0) text += `; itself ${amount(node.self)}`;
    if (rival && node.parent) {
      text += `. In all ${amount(panel.root.byName.get(node.name))}, against ${amount(rival.root.byName.get(node.name) ?? 0)} in the other graph`;
    }
    return text;
  }

  function draw(panel) {
    const matches = matcher(search.value.trim());
    const zoom = panel.zoom ?? panel.root;
    const full = zoom === panel.root ? widest : zoom.value;
    const boxes = [];
    let rows = 0;
    function addBox(node, depth, left, width) {
      const box = document.createElement('button');
      box.textContent = node.parent ? shortName(node.name) : `${node.name}: ${amount(node.value)}`;
      box.title = describe(node, panel);
      box.className = !matches ? '' : node.parent && matches(node.name) ? 'match' : 'dim';
      box.style.cssText = `left:${100 * left}%;width:${100 * width}%;top:${depth * ROW}px;--colour:${colour(node, panel)}`;
      box.onmouseenter = box.onfocus = () => details.textContent = box.title;
      box.onclick = () => zoomTo(panel, node);
      boxes.push(box);
      rows = Math.max(rows, depth + 1);
    }
    function addTree(node, depth, left) {
      addBox(node, depth, left, node.value / full);
      for (const child of [...node.children.values()].sort((a, b) => b.value - a.value)) {
        if (child.value / full >= NARROWEST) addTree(child, depth + 1, left);
        left += child.value / full;
      }
    }
    const callers = [];
    for (let node = zoom.parent; node; node = node.parent) callers.unshift(node);
    callers.forEach((node, depth) => addBox(node, depth, 0, 1));
    addTree(zoom, callers.length, 0);

    const chart = panel.element.querySelector('.boxes');
    chart.style.height = `${rows * ROW}px`;
    chart.replaceChildren(...boxes);
    const matched = matches && matchedValue(panel.root, matches);
    panel.element.querySelector('output').textContent = amount(panel.root.value) +
        (!matches ? '' : matched > 0 ? `; ${amount(matched)} (${percent(matched, panel.root.value)}) matches` : '; nothing matches');
    if (base) {
      const zoomed = panels.some((p) => p.zoom && p.zoom !== p.root);
      document.getElementById('scale').textContent = zoomed ? 'While zoomed, each graph has its own scale.' : 'Both graphs are drawn to one scale.';
    }
  }

  // Zooming adds nothing to the history, so the browser's Back leads to the report where it was left.
  function zoomTo(panel, node) {
    panel.zoom = node;
    draw(panel);
  }

  search.oninput = () => panels.forEach(draw);
  document.onkeydown = (event) => {
    if (event.key === 'Escape') {
      search.value = '';
      panels.forEach((panel) => zoomTo(panel, panel.root));
    }
  };
  panels.forEach(draw);
}
