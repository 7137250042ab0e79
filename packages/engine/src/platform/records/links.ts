import { unique } from '../../text/values';
import { selectApis } from '../register/selectors';
import type { ApiIdentity } from '../types';
import { createMentionFinder } from './mentions';
import type { ParsedRecord } from './types';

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

function refersTo(record: ParsedRecord, path: string): boolean {
  const isReferenced = record.references.some(reference =>
    `/${reference.replace(/(?:#.*|:\d[\d-]*)$/, '')}`.endsWith(`/${path}`),
  );
  // A bare file name, such as definition.yaml, could be anyone's.
  return isReferenced || (path.includes('/') && record.body.includes(path));
}

export function createLinker(
  apis: LinkableApi[],
): (record: ParsedRecord, registered: string[]) => RecordLinks {
  const mentionsIn = createMentionFinder(apis);

  return (record, registered) => {
    const labelled = record.labels
      .flatMap(label => /^api ?: ?(.+)/i.exec(label)?.[1] ?? [])
      .flatMap(selector => selectApis(apis, selector).map(api => api.id));

    // A Map keeps insertion order, so a tie goes to the API that was named first.
    const scores = new Map<string, number>();
    const score = (ids: string[], weight: number) =>
      ids.forEach(id => scores.set(id, (scores.get(id) ?? 0) + weight));
    score(mentionsIn(record.title), TITLE_WEIGHT);
    score(mentionsIn(record.body), 1);
    score(registered, REGISTER_WEIGHT);
    score(
      apis
        .filter(api => api.paths.some(path => refersTo(record, path)))
        .map(api => api.id),
      1,
    );

    const [top] = [...scores].sort(([, a], [, b]) => b - a);
    const main = labelled.length > 0 || !top ? unique(labelled) : [top[0]];
    return {
      all: unique([...main, ...scores.keys()]),
      main,
      ownersOf(passage) {
        const named = unique(mentionsIn(passage));
        return named.length > 0 ? named : main;
      },
    };
  };
}
