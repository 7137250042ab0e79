import type { Api } from 'backstage-plugin-api-readiness-common/internal';
import type { Platform, PlatformApi } from './types';

type Match = NonNullable<Api['match']>;

/** One thing that is written about an API. */
interface Passage extends Omit<Match, 'text'> {
  title: string;
  body?: string;
}

/** How many characters are quoted on each side of what was found. */
const CONTEXT = 45;

const PARAGRAPH_BREAK = /\n[ \t]*(?:\r?\n|[-*] |\d+\. )/;

const joined = (...parts: (string | undefined)[]) =>
  parts.filter(Boolean).join(' ');

function passagesOf(
  { definition, settings, knowledge }: PlatformApi,
  bodies: Map<string, string | undefined>,
): Passage[] {
  return [
    { type: 'description', title: '', body: definition?.description },
    {
      type: 'owner',
      title: settings.owner?.replace(/^\w+:(?:default\/)?/, '') ?? '',
    },
    ...knowledge.records
      .filter(({ relation }) => relation === 'about')
      .map(({ id, key, title }) => ({
        type: 'record' as const,
        id,
        title,
        body: bodies.get(key),
      })),
    ...knowledge.defects.map(entry => ({
      type: 'defect' as const,
      id: entry.id,
      title: entry.title,
      body: joined(
        entry.explanation,
        entry.quote,
        entry.vendor,
        entry.signature,
      ),
    })),
    ...knowledge.narrowings.map(entry => ({
      type: 'narrowing' as const,
      id: entry.id,
      title: entry.title,
      body: joined(
        entry.summary,
        entry.quote,
        entry.rule,
        entry.revisit,
        ...(entry.rejected ?? []),
      ),
    })),
  ];
}

/** Finds words that follow each other, from the start of a word: "git" is not in "digit". */
function patternOf(...words: string[]): RegExp {
  const text = words
    .map(word => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
    .join('[\\s_-]+');
  return new RegExp(/^\w/.test(text) ? `(?<![a-z0-9])${text}` : text, 'i');
}

function quote(body: string, pattern: RegExp): string | undefined {
  const found = pattern.exec(body);
  if (!found) return undefined;
  const end = found.index + found[0].length;
  const [before, after] = [body.slice(0, found.index), body.slice(end)];
  return [
    before.length > CONTEXT
      ? `…${before.slice(-CONTEXT).replace(/^\S*\s+/, '')}`
      : before,
    found[0],
    after.length > CONTEXT
      ? `${after.slice(0, CONTEXT).replace(/\s+\S*$/, '')}…`
      : after,
  ]
    .join('')
    .replace(/\s+/g, ' ')
    .trim();
}

/** The passage that has every word. A title is better than a body, and the words in a row better than apart. */
function bestMatch(passages: Passage[], words: string[]): Match | undefined {
  const patterns = words.map(word => patternOf(word));
  const phrase = patternOf(...words);
  let best: { match: Match; isPhrase: boolean } | undefined;
  for (const { title, body = '', ...source } of passages) {
    const heading = joined(source.id, title);
    const rest = patterns.filter(word => !word.test(heading));
    if (rest.length === 0) return { ...source, text: title };
    const hasRest = (text: string) => rest.every(word => word.test(text));
    if (best?.isPhrase || !hasRest(body)) continue;

    const inRow = quote(body, phrase);
    // Any two common words are somewhere in a long record, so they must share a paragraph.
    const text =
      inRow ??
      (best
        ? undefined
        : quote(body.split(PARAGRAPH_BREAK).find(hasRest) ?? '', rest[0]));
    if (text) best = { match: { ...source, text }, isPhrase: text === inRow };
  }
  return best?.match;
}

/** The APIs that have every word: each in the kind or the id, or else all the rest in one passage. */
export function searchApis(
  { apis, records }: Platform,
  query: string,
): { api: PlatformApi; match?: Match }[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return apis.map(api => ({ api }));
  const bodies = new Map(records.map(({ key, body }) => [key, body]));
  return apis.flatMap(api => {
    const name = `${api.kind}.${api.group} ${api.id}`.toLowerCase();
    const rest = words.filter(word => !name.includes(word));
    if (rest.length === 0) return [{ api }];
    const match = bestMatch(passagesOf(api, bodies), rest);
    return match ? [{ api, match }] : [];
  });
}
