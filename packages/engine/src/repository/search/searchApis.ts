import { unique } from '../../util/json/values';
import { yieldToEventLoop } from '../../util/runtime/timeSlices';
import type { Platform, PlatformApi } from '../types';
import { PassageIndex, type Hit } from './PassageIndex';
import {
  passagesOfApi,
  passagesOfFindings,
  passagesOfRecord,
  type Match,
} from './passages';
import { hitsOf, parseQuery, runTogether } from './query';
import { quote } from './quote';

/** An API that scores less than this share of the best is noise, unless it has every word. */
const MIN_SHARE = 0.2;
/** What a word's second-best passage adds. */
const SECOND_SHARE = 0.25;
/** What it is worth to have the words in the order that they were typed. */
const IN_A_ROW = 2;

export interface FoundApi {
  api: PlatformApi;
  match?: Match;
}

export interface SearchScope {
  /** Which APIs may be found. By default, all. */
  isListed?(api: PlatformApi): boolean;
  /** The messages of an API's findings. */
  findingsOf?(api: PlatformApi): string[];
}

async function indexOf({ apis, records }: Platform): Promise<PassageIndex> {
  const index = new PassageIndex();
  for (const api of apis) {
    index.add(passagesOfApi(api));
    await yieldToEventLoop();
  }
  for (const record of records) {
    index.add(passagesOfRecord(record));
    await yieldToEventLoop();
  }
  return index;
}

// A platform is the same object until something in it changes. Findings change more often, so they are indexed apart.
const indexes = new WeakMap<Platform, Promise<PassageIndex>>();
const findings = new WeakMap<Platform, { key: string; index: PassageIndex }>();

async function indexesFor(
  platform: Platform,
  { findingsOf }: SearchScope,
): Promise<PassageIndex[]> {
  const index = indexes.get(platform) ?? indexOf(platform);
  indexes.set(platform, index);
  const messages = platform.apis.map(
    api => [api.id, unique(findingsOf?.(api) ?? [])] as const,
  );
  const key = JSON.stringify(messages);
  let known = findings.get(platform);
  if (known?.key !== key) {
    known = {
      key,
      index: new PassageIndex().add(passagesOfFindings(messages)),
    };
    findings.set(platform, known);
  }
  return [await index, known.index];
}

/** Each API's hits, the best first. */
function byApi(hits: Hit[]): Map<string, Hit[]> {
  const grouped = new Map<string, Hit[]>();
  for (const hit of hits.toSorted((a, b) => b.score - a.score))
    for (const id of hit.passage.apis)
      if (grouped.get(id)?.push(hit) === undefined) grouped.set(id, [hit]);
  return grouped;
}

function scoreOf([best, ...rest]: Hit[]): number {
  const second = rest.find(({ passage }) => passage !== best.passage);
  return best.score + (second?.score ?? 0) * SECOND_SHARE;
}

/** The passage that best explains the words that the API's own names lack. */
function matchOf(words: Hit[][]): Match | undefined {
  const rest = words.filter(hits => hits.every(hit => hit.passage.source));
  const passages = Map.groupBy(
    rest.flatMap((hits, word) => hits.map(hit => ({ ...hit, word }))),
    ({ passage }) => passage,
  );
  const [best] = [...passages]
    .map(([passage, hits]) => ({
      passage,
      hits,
      count: new Set(hits.map(({ word }) => word)).size,
    }))
    .sort((a, b) => b.count - a.count || b.hits[0].score - a.hits[0].score);
  if (!best?.passage.source) return undefined;
  const { source, lines, place } = best.passage;
  const terms = unique(best.hits.flatMap(hit => hit.terms));
  return {
    ...source,
    text: quote(place === 'heading' ? lines.slice(0, 1) : lines, terms),
  };
}

/** Whether a passage that `count` of the words were found in has this phrase. */
function hasPhrase(words: Hit[][], phrase: string, count = 1): boolean {
  const passages = words.flatMap(hits => unique(hits.map(hit => hit.passage)));
  return [...Map.groupBy(passages, passage => passage)].some(
    ([{ lines }, { length }]) =>
      length >= count && lines.some(line => runTogether(line).includes(phrase)),
  );
}

/** The APIs that meet a need, the best first. Without a query, all of them in their usual order. */
export async function searchApis(
  platform: Platform,
  query: string,
  scope: SearchScope = {},
): Promise<FoundApi[]> {
  const listed = platform.apis.filter(api => scope.isListed?.(api) ?? true);
  if (query.trim() === '') return listed.map(api => ({ api }));
  const { words, phrases } = parseQuery(query);
  const searched = await indexesFor(platform, scope);
  const hits = words.map(word =>
    byApi(
      hitsOf(word, (term, options) =>
        searched.flatMap(index => index.find(term, options)),
      ),
    ),
  );

  let found = listed
    .map(api => ({
      api,
      own: hits.map(ofWord => ofWord.get(api.id) ?? []).filter(h => h.length),
    }))
    .filter(({ own }) => own.length > 0);
  // A phrase that no API has is taken as separate words.
  for (const phrase of phrases) {
    const exact = found.filter(({ own }) => hasPhrase(own, phrase));
    if (exact.length > 0) found = exact;
  }

  const name = runTogether(query);
  const ranked = found
    .map(({ api, own }) => ({
      api,
      own,
      isNamed: [api.kind, api.id].map(runTogether).includes(name),
      score:
        own.length *
        own.reduce((sum, h) => sum + scoreOf(h), 0) *
        (words.length > 1 && hasPhrase(own, name, words.length) ? IN_A_ROW : 1),
    }))
    .sort((a, b) => Number(b.isNamed) - Number(a.isNamed) || b.score - a.score);
  return ranked
    .filter(
      ({ own, score }) =>
        own.length === words.length ||
        (!ranked[0].isNamed && score >= ranked[0].score * MIN_SHARE),
    )
    .map(({ api, own }) => ({ api, match: matchOf(own) }));
}
