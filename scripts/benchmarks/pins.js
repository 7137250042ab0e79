// `check` and `diff` on 2,000 pins against 200, one in each file.
const fs = require('node:fs');
const path = require('node:path');
const { GitRepository, functionPin, listOf, runningPackage } =
  require('./load')('packages/test-support/src');
const { buildCommand, cpuOfEach } = require('./command');
const { reportRatio } = require('./measuring');
const { range, repository } = require('./objects');

const SIZES = [200, 2000];
const PINS_PER_COMMIT = 20;

const imageOf = (n, tag) => `registry.example.org/acme/function-${n}:${tag}`;
const pinsAt = (numbers, tag) =>
  Object.fromEntries(
    numbers.map(n => [
      `packages/${n}.yaml`,
      functionPin(`function-${n}`, imageOf(n, tag)),
    ]),
  );

/** The pins are added a few at a time, and the last commit raises them all. The estate runs the old versions. */
function inputsFor(scratch, size) {
  const all = range(size);
  const git = new GitRepository(scratch.folder(repository(1, 0)));
  for (let start = 0; start < size; start += PINS_PER_COMMIT)
    git.commit(
      'Add pins',
      pinsAt(all.slice(start, start + PINS_PER_COMMIT), 'v1.0.0'),
    );
  git.commit('Raise the pins', pinsAt(all, 'v2.0.0'));
  const snapshot = path.join(scratch.folder(), 'prod.json');
  fs.writeFileSync(
    snapshot,
    listOf(
      all.flatMap(n =>
        runningPackage('Function', `function-${n}`, imageOf(n, 'v1.0.0')),
      ),
    ),
  );
  const plain = scratch.folder({
    ...repository(1, 0),
    ...pinsAt(all, 'v2.0.0'),
  });
  const estate = ['--estate', `prod=${snapshot}`];
  return {
    'check in a plain folder': ['check', '--repo', plain, ...estate],
    'check in a checkout': ['check', '--repo', git.root, ...estate],
    diff: ['diff', '--base', 'HEAD~1', '--repo', git.root, ...estate],
  };
}

function verify(output, index) {
  const found = output.match(/"(?:drifted|pin-changed)"/g)?.length;
  if (found !== SIZES[index])
    throw new Error(`${found} of ${SIZES[index]} pins were reported.`);
}

module.exports = async scratch => {
  buildCommand();
  const inputs = SIZES.map(size => inputsFor(scratch, size));
  for (const name of Object.keys(inputs[0])) {
    const [few, many] = cpuOfEach(
      `Running ${name}`,
      inputs.map(input => input[name]),
      verify,
    );
    reportRatio(`CPU of ${name}, 2,000 pins against 200`, many, few, 3, 's');
  }
};
