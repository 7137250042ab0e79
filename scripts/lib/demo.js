// Makes a copy of the demo that tells its story as of today, with a Git history for its pins.
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { parse } = require('yaml');

const DAY = 24 * 60 * 60 * 1000;
const DATE = /\b\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\dZ)?/g;

/** A date without a time moves by whole days, so that it never lands in the future. */
const movedOn = (text, by) =>
  text.replace(DATE, (date, time) =>
    time
      ? new Date(Date.parse(date) + by).toISOString().replace(/\.\d+/, '')
      : new Date(Date.parse(date) + by - (by % DAY)).toISOString().slice(0, 10),
  );

/** The portal remembers when an object began to fail, so each day's copy has objects of its own. */
const withNewUids = (text, by) =>
  text.replace(
    /(?<=\b[\da-f]{8}-)[\da-f]{4}(?=(?:-[\da-f]{4}){2}-[\da-f]{12}\b)/g,
    Math.floor(by / DAY)
      .toString(16)
      .padStart(4, '0'),
  );

/** Without Git nothing is committed, and the portal says that the order of versions is not known. */
function commitHistory(platform, commits) {
  const file = path.join(platform, 'packages/pins.yaml');
  const pins = fs.readFileSync(file, 'utf8');
  const git = (args, date) =>
    spawnSync(
      'git',
      [
        '-c',
        'user.name=Platform team',
        '-c',
        'user.email=platform@example.org',
        ...args,
      ],
      {
        cwd: platform,
        // The user's own hooks, signing and GIT_DIR are not for this copy.
        env: {
          PATH: process.env.PATH,
          GIT_CONFIG_NOSYSTEM: '1',
          GIT_AUTHOR_DATE: date,
          GIT_COMMITTER_DATE: date,
        },
      },
    );
  // Otherwise the commits would go to the checkout around the copy.
  if (git(['init']).status !== 0) return;
  for (const { date, subject, versions = {} } of commits) {
    fs.writeFileSync(
      file,
      pins.replace(/\/([\w-]+)([@:])\S+$/gm, (image, name, mark) =>
        versions[name] ? `/${name}${mark}${versions[name]}` : image,
      ),
    );
    git(['add', '--all']);
    git(['commit', '--message', subject], date);
  }
}

/** Replaces `target`, and returns the portal's config for it. */
function copyDemo(examples, target, now = Date.now()) {
  const read = file => fs.readFileSync(path.join(examples, file), 'utf8');
  const by = now - Date.parse(parse(read('history.yaml')).today);
  fs.rmSync(target, { recursive: true, force: true });
  for (const file of fs.readdirSync(examples, { recursive: true })) {
    if (!fs.statSync(path.join(examples, file)).isFile()) continue;
    fs.mkdirSync(path.dirname(path.join(target, file)), { recursive: true });
    fs.writeFileSync(
      path.join(target, file),
      withNewUids(movedOn(read(file), by), by),
    );
  }
  const platform = path.join(target, 'platform');
  commitHistory(platform, parse(movedOn(read('history.yaml'), by)).commits);
  return {
    repositories: [{ path: platform }],
    estates: fs.readdirSync(path.join(target, 'estates')).map(file => ({
      name: path.parse(file).name,
      snapshot: path.join(target, 'estates', file),
    })),
  };
}

module.exports = { copyDemo };
