// Makes, in the current folder, the edits that the guide asks its reader to make.
const fs = require('node:fs');
const { snippet } = require('./snippet');

const edit = (file, change) =>
  fs.writeFileSync(file, change(fs.readFileSync(file, 'utf8')));

const prepend = (file, name) => edit(file, text => snippet(name) + text);

/** Replaces the first match, and fails if a newer template has none. */
const replace = (file, pattern, replacer) =>
  edit(file, text => {
    if (!pattern.test(text)) throw new Error(`${file} has no ${pattern}.`);
    return text.replace(pattern, replacer);
  });

const edits = {
  resolutions() {
    const { resolutions } = JSON.parse(fs.readFileSync(0, 'utf8'));
    edit('package.json', text => {
      const manifest = JSON.parse(text);
      manifest.resolutions = { ...manifest.resolutions, ...resolutions };
      return `${JSON.stringify(manifest, null, 2)}\n`;
    });
  },

  backend() {
    replace(
      'packages/backend/src/index.ts',
      /^backend\.start\(\)/m,
      start => snippet('backend') + start,
    );
    edit('app-config.yaml', text => `${text}\n${snippet('config')}`);
  },

  exampleModule() {
    replace(
      'packages/backend/src/index.ts',
      /^backend\.start\(\)/m,
      start => `backend.add(import('./example'));\n${start}`,
    );
  },

  legacy() {
    const app = 'packages/app/src/App.tsx';
    prepend(app, 'app-imports');
    replace(app, /<Route path="\/create".*/, () => snippet('routes'));

    const pages = 'packages/app/src/components/catalog/EntityPage.tsx';
    prepend(pages, 'entity-imports');
    const insertAfter = (pattern, name) =>
      replace(pages, pattern, found => found + snippet(name));
    for (const grid of ['apiPage', 'overviewContent'])
      insertAfter(RegExp(`const ${grid} =.*?<Grid container.*?>`, 's'), 'card');
    for (const page of ['apiPage', 'defaultEntityPage'])
      insertAfter(
        RegExp(`const ${page} =.*?</EntityLayout.Route>`, 's'),
        'tab',
      );
  },
};

edits[process.argv[2]]();
