/* hotpath: expands a page's short form of its stacks for pprof's viewer. As with
   pprof -diff_base, the stacks of a base are negative, and set the total. */
function drawFlameGraph(graph, base) {
  'use strict';

  // pprof's saved settings and its right-click menu need a server.
  window.initConfigManager = () => {};
  document.addEventListener('contextmenu', (event) => event.stopPropagation(), true);

  function newSource(name, inlined) {
    const short = name.slice(name.lastIndexOf('/') + 1);
    const parts = short.split(/\.(?![.\]])(?<!\[\.)/);
    const importPath = name.slice(0, name.length - short.length) + parts[0];
    return {
      FullName: name,
      UniqueName: name,
      FileName: name,
      Inlined: inlined,
      Display: parts.map((_, i) => parts.slice(i).join('.')),
      Color: [...importPath].reduce((hash, c) => (hash * 31 + c.codePointAt(0)) % 1048573, 0),
      Places: [],
    };
  }

  const sources = [{...newSource('root', false), UniqueName: '', FileName: ''}];
  const indexes = new Map();
  function sourceIndex(name, inlined) {
    const key = `${inlined} ${name}`;
    if (!indexes.has(key)) {
      indexes.set(key, sources.push(newSource(name, inlined)) - 1);
    }
    return indexes.get(key);
  }

  const expand = ({names, stacks}, sign) => stacks.map(([value, ...codes]) => ({
    Value: sign * value,
    Sources: [0, ...codes.map((code) => sourceIndex(names[code >> 1], code % 2 === 1))],
  }));
  const stacks = [...expand(graph, 1), ...(base ? expand(base, -1) : [])];
  stacks.forEach(({Sources: path}, stack) => path.forEach((source, position) => {
    if (path.indexOf(source) === position) { // of a recursion, only the outermost call
      sources[source].Places.push({Stack: stack, Pos: position});
    }
  }));
  const total = (base ?? graph).stacks.reduce((sum, [value]) => sum + value, 0);

  stackViewer(
      {Total: total, Scale: graph.scale, Unit: graph.unit, Stacks: stacks, Sources: sources},
      sources.map((source) => source.UniqueName));
}
