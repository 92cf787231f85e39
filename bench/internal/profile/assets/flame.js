/* hotpath: expands a page's short form of its stacks for pprof's viewer. */
function drawFlameGraph(graph) {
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
  function sourceIndex(code) {
    if (!indexes.has(code)) {
      indexes.set(code, sources.push(newSource(graph.names[code >> 1], code % 2 === 1)) - 1);
    }
    return indexes.get(code);
  }

  const stacks = graph.stacks.map(([value, ...codes], stack) => {
    const path = [0, ...codes.map(sourceIndex)];
    path.forEach((source, position) => {
      if (path.indexOf(source) === position) { // of a recursion, only the outermost call
        sources[source].Places.push({Stack: stack, Pos: position});
      }
    });
    return {Value: value, Sources: path};
  });

  stackViewer(
      {Total: graph.total, Scale: graph.scale, Unit: graph.unit, Stacks: stacks, Sources: sources},
      sources.map((source) => source.UniqueName));
}
