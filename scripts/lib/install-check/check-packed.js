// Checks that each archive in a folder holds all that its package.json promises.
const assert = require('node:assert');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

const folder = process.argv[2];
const tar = (...args) => execFileSync('tar', args, { encoding: 'utf8' });

for (const name of fs.readdirSync(folder)) {
  const archive = path.join(folder, name);
  const held = tar('-tzf', archive).split('\n');
  const {
    main,
    types,
    configSchema,
    files,
    exports = {},
  } = JSON.parse(tar('-xzOf', archive, 'package/package.json'));
  assert.match(types, /\.d\.ts$/, `${name} names no built types.`);
  const entries = Object.values(exports).flatMap(entry =>
    typeof entry === 'string' ? entry : [entry.types, entry.default],
  );
  const wanted = ['README.md', main, types, configSchema, ...files, ...entries];
  for (const file of wanted.filter(Boolean))
    assert(
      held.some(entry => entry.startsWith(path.posix.join('package', file))),
      `${name} lacks ${file}.`,
    );
}
