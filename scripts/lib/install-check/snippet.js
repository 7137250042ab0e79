// Gives the code block that follows `<!-- check-install: NAME -->` in the guide.
const fs = require('node:fs');
const path = require('node:path');

const guide = path.resolve(__dirname, '../../../docs/installing.md');

function snippet(name) {
  const [, after = ''] = fs
    .readFileSync(guide, 'utf8')
    .split(`<!-- check-install: ${name} -->`);
  const block = /^```\w+\n(.*?)^```$/ms.exec(after);
  if (!block) throw new Error(`${guide} has no block marked "${name}".`);
  return block[1];
}

if (require.main === module) process.stdout.write(snippet(process.argv[2]));

module.exports = { snippet };
