// kro names a CRD by English inflection, which differs from Kubernetes' usual guess:
// the plural of Redis is "redis", and that of Repo is "repoes".

/** Whole kinds that the endings would get wrong. */
const WORDS = new Map([
  ['alias', 'aliases'],
  ['axis', 'axes'],
  ['die', 'dice'],
  ['ox', 'oxen'],
]);

/** Endings that have no plural of their own. */
const INVARIANT =
  /(?:aircraft|chassis|deer|equipment|fish|information|media|money|police|rice|sheep)$/;

/** An ending, and what replaces it. The first that fits decides. */
const ENDINGS: [RegExp, string][] = [
  [/(human|quota|agenda|formula|bureau|stadium|curriculum|dwarf)$/, '$1s'],
  [/child$/, 'children'],
  [/person$/, 'people'],
  [/man$/, 'men'],
  [/foot$/, 'feet'],
  [/goose$/, 'geese'],
  [/mouse$/, 'mice'],
  [/(criteri|lexic|phenomen|tax|hedr)on$/, '$1a'],
  [/(cact|foc|loc|nucle|radi|syllab)us$/, '$1i'],
  [/corpus$/, 'corpora'],
  [/octopus$/, 'octupuses'],
  [/(ap|cod|ind|lat|vert|vort)ex$/, '$1ices'],
  [/(append|rad|hel|tr)ix$/, '$1ices'],
  [/(bas|cris|genes|oas|thes|ias|mes|kines|res|gnos|ops|ys)is$/, '$1es'],
  [/(ea|oa|ar|l)f$/, '$1ves'],
  [/rf$/, 'rves'],
  [/fe$/, 'ves'],
  [/(qu|[^aeou])y$/, '$1ies'],
  [/eau$/, 'eaux'],
  [/([bnlv]ula)$/, '$1e'],
  [/seum$/, 'seums'],
  [/([ieod]|[eiouly]l|im|gn|[bct]r|[ts]er|[ae]nt|[aeiouc]t|ov)um$/, '$1a'],
  [/([ei]z)$/, '$1zes'],
  [/(io|ano|lo|to|oo)$/, '$1s'],
  [/(us|ch|sh|ss|tz|zz|o|x)$/, '$1es'],
];

/** Plurals that do not end in "s", and stay as they are. */
const PLURAL =
  /(?:children|people|men|feet|mice|ia|[eo]a|da|[eiouly]la|ima|gna|[bct]ra|[ts]era|[ae]nta|[aeiouc]ta|ova)$/;

export function pluralOf(kind: string): string {
  const word = kind.toLowerCase();
  if (INVARIANT.test(word)) return word;
  const rule = ENDINGS.find(([ending]) => ending.test(word));
  if (rule) return WORDS.get(word) ?? word.replace(...rule);
  return (
    WORDS.get(word) ??
    (word.endsWith('s') || PLURAL.test(word) ? word : `${word}s`)
  );
}
