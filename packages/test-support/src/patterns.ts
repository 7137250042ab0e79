import { createHash } from 'node:crypto';

/** Overly broad `redact` patterns, which also match names and ids. */
export const CARELESS_PATTERNS = [
  '.*',
  '[a-z]{3}',
  '[A-Za-z0-9_-]{20,}',
  'acme_.*|[a-z]{3}',
];

const ATOMS = [
  '[a-z]',
  '[A-Z]',
  '\\d',
  '\\w',
  '\\S',
  '\\s',
  '.',
  'e',
  'a',
  '[.:/-]',
];
const REPEATS = ['', '+', '*', '{2}', '{4,}'];

/** The careless patterns, and `count` more that follow from the seed. */
export function seededPatterns(seed: number, count: number): string[] {
  const generated = Array.from({ length: count }, (_, index) => {
    const [length, ...bytes] = createHash('sha256')
      .update(`${seed} ${index}`)
      .digest();
    return bytes
      .slice(0, 1 + (length % 3))
      .map(
        (byte, at) =>
          ATOMS[byte % ATOMS.length] + REPEATS[bytes[at + 3] % REPEATS.length],
      )
      .join('');
  });
  return [...CARELESS_PATTERNS, ...generated];
}

const NAME_KEYS =
  /^(?:id|key|api|apis|kind|group|name|namespace|estate|estates|type|verdict|code|effect|state|stage|status|incident|causeId|actor|defect|image|pinned|running|owner|owners|signature|when|path|enum|required|pattern|default|from|firstSeen)$/;

/** Every name, id and verdict in a response, each with its path. */
export function namesIn(value: unknown, path = '', key = ''): string[] {
  if (typeof value !== 'object' || value === null)
    return NAME_KEYS.test(key) ? [`${path}=${value}`] : [];
  return Object.entries(value).flatMap(([step, item]) =>
    namesIn(item, `${path}/${step}`, Array.isArray(value) ? key : step),
  );
}

/** Removes the fields of an API that are inferred from records' text. */
export function withoutGuesses<T extends Record<string, unknown>>(
  api: T,
): object {
  const {
    records,
    decisions,
    cautions,
    openCriteria,
    defects,
    narrowings,
    ...rest
  } = api;
  const entries = [defects, narrowings].flat() as { source?: string }[];
  return {
    ...rest,
    entries: entries.filter(entry => entry?.source === 'register'),
  };
}
