// A large folder: read once, again unchanged, and again with one file changed.
const fs = require('node:fs');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const YAML = require('yaml');
const {
  measure,
  progress,
  report,
  reportRatio,
  round,
} = require('./measuring');
const { range, repository } = require('./objects');

const MANIFESTS = 30_000;
const BUNDLE_BYTES = 10 * 2 ** 20;

const manifest = index => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: app-${index}
  namespace: team-${index % 300}
spec:
  replicas: 2
  selector:
    matchLabels:
      app: app-${index}
  template:
    metadata:
      labels:
        app: app-${index}
    spec:
      containers:
        - name: app
          image: registry.example.org/app-${index}:v1.0.0
`;

/** About 50 KB, most of it descriptions, as controller-gen writes them. */
function crd(index) {
  const fields = (count, make) => ({
    type: 'object',
    properties: Object.fromEntries(
      range(count).map(n => [`field${n}`, make(n)]),
    ),
  });
  const spec = fields(12, group =>
    fields(15, field => ({
      type: 'string',
      description: `Setting ${field} of group ${group} in Vendored${index}. It is optional, and the controller chooses a value where none is given. A change takes effect at the next reconciliation.`,
    })),
  );
  const openAPIV3Schema = { type: 'object', properties: { spec } };
  return YAML.stringify({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `vendored${index}s.bundle.example.org` },
    spec: {
      group: 'bundle.example.org',
      scope: 'Namespaced',
      names: { kind: `Vendored${index}`, plural: `vendored${index}s` },
      versions: [
        {
          name: 'v1',
          served: true,
          storage: true,
          schema: { openAPIV3Schema },
        },
      ],
    },
  });
}

module.exports = async scratch => {
  progress('Writing the folder');
  const folder = scratch.folder();
  function write(file, text) {
    fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    fs.writeFileSync(path.join(folder, file), text);
  }
  let bundle = '';
  for (let index = 0; bundle.length < BUNDLE_BYTES; index++)
    bundle += `---\n${crd(index)}`;
  write('crds/bundle.yaml', bundle);
  for (const [file, text] of Object.entries(repository(20, 20)))
    write(file, text);
  for (const index of range(MANIFESTS))
    write(`apps/team-${index % 300}/app-${index}.yaml`, manifest(index));
  // A very recently written file is always reread, because its timestamps might not show the next edit.
  await sleep(2500);

  const { firstCpu, firstStall, againCpu, againStall, changedCpu } =
    await measure({
      job: 'repository',
      folder,
      database: scratch.folder(),
      changed: path.join(folder, 'apps/team-0/app-0.yaml'),
    });
  reportRatio(
    'Reading an unchanged folder again: CPU',
    againCpu,
    firstCpu,
    0.1,
    'ms',
  );
  report(
    "The event loop's longest stall in either read, ms",
    Math.max(firstStall, againStall),
    100,
    `${round(firstStall)} in the first, ${round(againStall)} in the second`,
  );
  console.log(
    `       With one file changed: ${round(changedCpu)} ms of CPU, ${round(changedCpu / firstCpu)} of the first read`,
  );
};
