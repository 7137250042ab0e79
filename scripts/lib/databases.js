// Chooses the database folder for scripts/start. A platform is identified by its repositories, not its estates.
const { createHash } = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');

/** The file in each folder that lists its repositories, and every estate that it has been started with. */
const RECORD = 'platform.json';

const nameOf = ({ repositories, estates }) =>
  createHash('sha256')
    .update(JSON.stringify({ repositories, estates }))
    .digest('hex')
    .slice(0, 12);

const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const pathsOf = ({ repositories }) =>
  repositories.map(repository => repository.path).sort();

/** Undefined if the record is missing or damaged. */
function readPlatform(file) {
  try {
    const platform = JSON.parse(fs.readFileSync(file, 'utf8'));
    return [platform.repositories, platform.estates].every(Array.isArray)
      ? platform
      : undefined;
  } catch {
    return undefined;
  }
}

/**
 * The platforms, by folder name. A folder without a record is found only by its name, a hash of its
 * original options.
 */
function knownPlatforms(data, platform) {
  const known = new Map();
  for (const name of fs.existsSync(data) ? fs.readdirSync(data) : []) {
    const record = readPlatform(path.join(data, name, RECORD));
    if (record) known.set(name, record);
    else if (name === nameOf(platform)) known.set(name, platform);
  }
  return known;
}

/** Finds a platform's folder under `data`. Nothing is written until `claim` is called. */
function findDatabase(data, platform) {
  const known = knownPlatforms(data, platform);
  const isGiven = estate => platform.estates.some(own => isSame(own, estate));
  const shared = ({ estates }) =>
    platform.estates.filter(own =>
      estates.some(({ name }) => name === own.name),
    ).length;
  const related = [...known].filter(
    ([, other]) =>
      isSame(pathsOf(other), pathsOf(platform)) &&
      (platform.repositories.length > 0 || other.estates.some(isGiven)),
  );
  // Older versions made several folders for one platform. The same options still open the same one.
  const exact = nameOf(platform);
  const [[name] = [exact]] = known.has(exact)
    ? []
    : related.toSorted(
        ([, a], [, b]) =>
          shared(b) - shared(a) || a.estates.length - b.estates.length,
      );

  return {
    directory: path.join(data, name),
    hasRead: snapshot =>
      related.some(([, { estates }]) =>
        estates.some(estate => estate.snapshot === snapshot),
      ),
    claim() {
      const before = known.get(name)?.estates ?? [];
      const record = {
        repositories: platform.repositories,
        estates: [
          ...before.filter(estate => !isGiven(estate)),
          ...platform.estates,
        ],
      };
      fs.mkdirSync(path.join(data, name), { recursive: true });
      fs.writeFileSync(path.join(data, name, RECORD), JSON.stringify(record));
    },
  };
}

module.exports = { findDatabase };
