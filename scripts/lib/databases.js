// Chooses the database folder for scripts/start. A platform is its repositories: its estates may come and go.
const { createHash } = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');

/** In each folder: its repositories, and every estate that it has been started with. */
const RECORD = 'platform.json';
/** Enough for every choice and order of eight estates. */
const MAX_GUESSES = 250_000;

const nameOf = ({ repositories, estates }) =>
  createHash('sha256')
    .update(JSON.stringify({ repositories, estates }))
    .digest('hex')
    .slice(0, 12);

const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const pathsOf = ({ repositories }) =>
  repositories.map(repository => repository.path).sort();

/** A file that is missing or damaged only means that the folder has to be recognised by its name. */
function readPlatform(file, pick = value => value) {
  try {
    const platform = pick(JSON.parse(fs.readFileSync(file, 'utf8')));
    return [platform.repositories, platform.estates].every(Array.isArray)
      ? platform
      : undefined;
  } catch {
    return undefined;
  }
}

function* arrangements(items, size) {
  if (size === 0) yield [];
  else
    for (const [index, item] of items.entries())
      for (const rest of arrangements(items.toSpliced(index, 1), size - 1))
        yield [item, ...rest];
}

/** What earlier starts may have been given, the likeliest first. */
function* guesses(data, files, platform) {
  for (const file of files.filter(name => name.startsWith('app-config.'))) {
    const last = readPlatform(path.join(data, file), all => all.apiReadiness);
    if (last) yield last;
  }
  const { repositories: given, estates: all } = platform;
  yield platform;
  for (const index of all.keys())
    yield { repositories: given, estates: all.toSpliced(index, 1) };
  for (let size = all.length; size >= 0; size--)
    for (const estates of arrangements(all, size))
      for (const repositories of arrangements(given, given.length))
        yield { repositories, estates };
}

/** By folder name. An older folder has no record, but its name is the hash of the options that made it. */
function knownPlatforms(data, platform) {
  const files = fs.existsSync(data) ? fs.readdirSync(data) : [];
  const known = new Map();
  const unknown = new Set();
  for (const name of files.filter(file => /^[0-9a-f]{12}$/.test(file))) {
    const record = readPlatform(path.join(data, name, RECORD));
    if (record) known.set(name, record);
    else unknown.add(name);
  }
  let tries = 0;
  for (const guess of guesses(data, files, platform)) {
    if (unknown.size === 0 || ++tries > MAX_GUESSES) break;
    const name = nameOf(guess);
    if (unknown.delete(name)) known.set(name, guess);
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
      known.set(name, {
        repositories: platform.repositories,
        estates: [
          ...before.filter(estate => !isGiven(estate)),
          ...platform.estates,
        ],
      });
      // The others too: the config that one was recognised by is about to be overwritten.
      for (const [folder, record] of known) {
        fs.mkdirSync(path.join(data, folder), { recursive: true });
        fs.writeFileSync(
          path.join(data, folder, RECORD),
          JSON.stringify(record),
        );
      }
    },
  };
}

module.exports = { findDatabase };
