// Fails if files or folders import each other. ESLint's import/no-cycle sees neither folders nor type imports.
const fs = require('node:fs');
const path = require('node:path');
const ts = require('typescript');

const SOURCES = '{packages,plugins}/*/src/**/*.{ts,tsx}';
const TEST_CODE = /\.test\.|__testUtils__/;
const RESOLUTION = { moduleResolution: ts.ModuleResolutionKind.Bundler };

function relativeImportsOf(file) {
  return ts
    .preProcessFile(fs.readFileSync(file, 'utf8'))
    .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
    .flatMap(
      ({ fileName }) =>
        ts.resolveModuleName(fileName, path.resolve(file), RESOLUTION, ts.sys)
          .resolvedModule ?? [],
    )
    .map(({ resolvedFileName }) => path.relative('.', resolvedFileName));
}

/** The two entries of one folder that an import joins: `a/b/x.ts` and `a/c.ts` give `a/b` and `a/c.ts`. */
function siblingsOf(...files) {
  const [from, to] = files.map(file => file.split(path.sep));
  const depth = from.findIndex((part, index) => part !== to[index]) + 1;
  return [from, to].map(parts => path.join(...parts.slice(0, depth)));
}

/** For each file or folder, the siblings that it imports, each with one import as an example. */
function buildGraph(files) {
  const graph = new Map();
  for (const file of files) {
    for (const imported of relativeImportsOf(file)) {
      const [from, to] = siblingsOf(file, imported);
      if (!graph.has(from)) graph.set(from, new Map());
      graph.get(from).set(to, `${file} imports ${imported}`);
    }
  }
  return graph;
}

function findCycles(graph) {
  const cycles = [];
  const visited = new Set();
  function visit(node, trail) {
    if (trail.includes(node))
      cycles.push([...trail.slice(trail.indexOf(node)), node]);
    if (visited.has(node)) return;
    visited.add(node);
    for (const next of graph.get(node)?.keys() ?? [])
      visit(next, [...trail, node]);
  }
  for (const node of graph.keys()) visit(node, []);
  return cycles;
}

const graph = buildGraph(
  fs.globSync(SOURCES).filter(file => !TEST_CODE.test(file)),
);
for (const cycle of findCycles(graph)) {
  const names = cycle.map(node => path.basename(node)).join(' → ');
  console.error(`Import cycle in ${path.dirname(cycle[0])}: ${names}`);
  for (const [index, to] of cycle.slice(1).entries())
    console.error(`  ${graph.get(cycle[index]).get(to)}`);
  process.exitCode = 1;
}
