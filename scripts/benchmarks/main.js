const os = require('node:os');
const { Scratch } = require('./load')('packages/test-support/src');

const PARTS = {
  sync: require('./sync'),
  estate: require('./estate'),
  sockets: require('./sockets'),
  unrelated: require('./unrelated'),
  scaling: require('./scaling'),
  repository: require('./repository'),
  footprint: require('./footprint'),
  fleet: require('./fleet'),
  preview: require('./preview'),
  viewers: require('./viewers'),
  live: require('./live'),
  requests: require('./requests'),
  report: require('./report'),
  routes: require('./routes'),
  diff: require('./diff'),
  pins: require('./pins'),
};

async function main(names) {
  if (!names.every(name => Object.hasOwn(PARTS, name))) {
    console.error(
      `Usage: scripts/bench ${Object.keys(PARTS)
        .map(name => `[${name}]`)
        .join(' ')}`,
    );
    process.exit(2);
  }
  console.log(
    `${os.availableParallelism()} cores (${os.cpus()[0].model}), ${Math.round(os.totalmem() / 2 ** 30)} GB, Node ${process.version}`,
  );
  const scratch = new Scratch();
  try {
    for (const name of names.length > 0 ? names : Object.keys(PARTS))
      await PARTS[name](scratch);
  } finally {
    scratch.remove();
  }
}

main(process.argv.slice(2));
