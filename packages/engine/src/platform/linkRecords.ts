import { LRUCache } from 'lru-cache';
import { fingerprint } from '../json/fingerprint';
import { unique } from '../json/values';
import type { ApiIdentity } from './apiIdentity';
import { createMentionFinder } from './records/mentions';
import type { ParsedRecord } from './records/types';
import { selectApis } from './register/selectors';

export interface LinkableApi extends ApiIdentity {
  /** The files that define or compose it. */
  paths: string[];
}

export interface RecordLinks {
  /** Every API that the record belongs to. */
  all: string[];
  /** Those that it is mainly about. */
  main: string[];
  /** The APIs that a criterion or a passage of the record goes to. */
  ownersOf(passage: string): string[];
}

const TITLE_WEIGHT = 10;
const REGISTER_WEIGHT = 2;

/** What a record itself says of the APIs, whatever the register adds. */
interface Scan {
  labelled: string[];
  inTitle: string[];
  inBody: string[];
  byPath: string[];
  namedIn(passage: string): string[];
}

/** Lists the APIs whose files a record refers to, without trying each API on it. */
function createPathFinder(
  apis: LinkableApi[],
): (references: string[], body: string) => string[] {
  const byPath = Map.groupBy(
    apis.flatMap(({ paths }, index) => paths.map(path => ({ path, index }))),
    ({ path }) => path,
  );
  const lengths = unique([...byPath.keys()].map(path => path.length));
  const pathsEndingAt = (text: string, end: number) =>
    lengths
      .filter(length => length <= end)
      .map(length => text.slice(end - length, end))
      .filter(path => byPath.has(path));

  return (references, body) => {
    const referenced = references.flatMap(reference => {
      const file = `/${reference.replace(/(?:#.*|:\d[\d-]*)$/, '')}`;
      return pathsEndingAt(file, file.length).filter(path =>
        file.endsWith(`/${path}`),
      );
    });
    const named = [...body.matchAll(/\.(?:ya?ml|json)/gi)]
      .flatMap(found => pathsEndingAt(body, found.index + found[0].length))
      // A bare file name, such as definition.yaml, could belong to any API.
      .filter(path => path.includes('/'));
    const entries = [...referenced, ...named].flatMap(
      path => byPath.get(path) ?? [],
    );
    return unique(entries.map(({ index }) => index))
      .sort((a, b) => a - b)
      .map(index => apis[index].id);
  };
}

function createScanner(apis: LinkableApi[]): (record: ParsedRecord) => Scan {
  const mentionsIn = createMentionFinder(apis);
  const referredTo = createPathFinder(apis);
  const scans = new WeakMap<ParsedRecord, Scan>();

  function scan({ labels, title, body, references }: ParsedRecord): Scan {
    const passages = new Map<string, string[]>();
    return {
      labelled: labels
        .flatMap(label => /^api ?: ?(.+)/i.exec(label)?.[1] ?? [])
        .flatMap(selector => selectApis(apis, selector).map(api => api.id)),
      inTitle: mentionsIn(title),
      inBody: mentionsIn(body),
      byPath: referredTo(references, body),
      namedIn(passage) {
        const named = passages.get(passage) ?? unique(mentionsIn(passage));
        passages.set(passage, named);
        return named;
      },
    };
  }

  return record => {
    const found = scans.get(record) ?? scan(record);
    scans.set(record, found);
    return found;
  };
}

const scanners = new LRUCache<string, (record: ParsedRecord) => Scan>({
  max: 4,
});

/** The platform is built again whenever an estate changes, mostly from the same records and APIs. */
function scannerFor(apis: LinkableApi[]): (record: ParsedRecord) => Scan {
  const identities = apis.map(
    ({ id, kind, group, plural, type, compositeKind, paths }) => ({
      id,
      kind,
      group,
      plural,
      type,
      compositeKind,
      paths,
    }),
  );
  const key = fingerprint(identities);
  const scanner = scanners.get(key) ?? createScanner(identities);
  scanners.set(key, scanner);
  return scanner;
}

export function createLinker(
  apis: LinkableApi[],
): (record: ParsedRecord, registered: string[]) => RecordLinks {
  const scan = scannerFor(apis);

  return (record, registered) => {
    const { labelled, inTitle, inBody, byPath, namedIn } = scan(record);

    // A Map keeps insertion order, so a tie goes to the API that was named first.
    const scores = new Map<string, number>();
    const score = (ids: string[], weight: number) =>
      ids.forEach(id => scores.set(id, (scores.get(id) ?? 0) + weight));
    score(inTitle, TITLE_WEIGHT);
    score(inBody, 1);
    score(registered, REGISTER_WEIGHT);
    score(byPath, 1);

    const [top] = [...scores].sort(([, a], [, b]) => b - a);
    const main = labelled.length > 0 || !top ? unique(labelled) : [top[0]];
    return {
      all: unique([...main, ...scores.keys()]),
      main,
      ownersOf(passage) {
        const named = namedIn(passage);
        return named.length > 0 ? named : main;
      },
    };
  };
}
