import { LRUCache } from 'lru-cache';
import { fingerprint } from '../../util/json/fingerprint';
import { unique } from '../../util/json/values';
import { createMentionFinder } from '../records/mentions';
import type { ParsedRecord } from '../records/types';
import { selectApis } from '../register/selectors';
import { createTargetFinder, type CautionTarget } from './cautionTargets';
import { Describer, type Description } from './describedApis';
import { createPathFinder } from './paths';
import {
  termsOf,
  vocabularyOf,
  type ApiTerms,
  type LinkableApi,
  type Vocabulary,
} from './terms';

/** The APIs to which the registers link one record. */
export interface LinkRulings {
  /** Named by a defect, a narrowing or a proof. */
  named: string[];
  added: string[];
  removed: string[];
}

export interface RecordLinks {
  /** Every API that the record belongs to. */
  all: string[];
  /** Those that it is mainly about. */
  main: string[];
  /** The APIs that a criterion or a passage of the record belongs to. */
  ownersOf(passage: string): string[];
  /** What its cautions are about. */
  cautioned: CautionTarget[];
  explain(api: string): { reason: string; guessed?: boolean };
}

const TITLE_WEIGHT = 10;
const TITLE_WORDS_WEIGHT = 5;
const REGISTER_WEIGHT = 2;
/** An API that scores at least this fraction of the best score is a main API too. */
const NEAR_TIE = 0.8;

const CHORE_LABEL =
  /(?:^|[:/] ?)(?:chore|ci|deps|dependencies|housekeeping|tooling|lint)$/i;
const CHORE_TITLE =
  /^\W?(?:(?:chore|ci|build|style)(?:\([^)]*\))?[:\]]|bump\b|(?:fix|correct) (?:an? |the )?(?:typo|lint|spelling)|(?:update|upgrade) (?:the |all )?dependenc)/i;
const NEW_API_TITLE =
  /^(?:add|build|consider|create|design|introduce|model|offer|propose)\b.{0,200}?\b(?:an?|new) (?:(?!(?:to|on|in|for|of|the) )[\w-]+ ){0,5}(?:API|XRD|CRD)\b(?! (?:field|key|token|version))/i;

const isChore = ({ title, labels, category = '' }: ParsedRecord) =>
  CHORE_TITLE.test(title) ||
  [category, ...labels].some(label => CHORE_LABEL.test(label));

/** What a record itself says of the APIs, whatever the register adds. */
interface Scan {
  labelled: string[];
  inTitle: string[];
  inBody: string[];
  byPath: string[];
  described: Description[];
  namedIn(passage: string): string[];
}

function createScanner(apis: ApiTerms[], vocabulary: Vocabulary) {
  const mentionsIn = createMentionFinder(apis);
  const referredTo = createPathFinder(apis);
  const describer = new Describer(apis, vocabulary);
  const scans = new WeakMap<ParsedRecord, Scan>();

  function describedIn(record: ParsedRecord): Description[] {
    const { title, body } = record;
    if (isChore(record)) return [];
    // A proposal for a new API mentions the others only for comparison.
    const isProposal = NEW_API_TITLE.test(title);
    return describer
      .describe(title, body)
      .map(found => ({ ...found, isAbout: found.isAbout && !isProposal }));
  }

  function read(record: ParsedRecord): Scan {
    const { labels, title, body, references } = record;
    const passages = new Map<string, string[]>();
    return {
      labelled: labels
        .flatMap(label => /^api ?: ?(.+)/i.exec(label)?.[1] ?? [])
        .flatMap(selector => selectApis(apis, selector).map(api => api.id)),
      inTitle: mentionsIn(title),
      inBody: mentionsIn(body),
      byPath: referredTo(references, body),
      described: describedIn(record),
      namedIn(passage) {
        const named = passages.get(passage) ?? unique(mentionsIn(passage));
        passages.set(passage, named);
        return named;
      },
    };
  }

  return {
    targetsOf: createTargetFinder(apis, mentionsIn, describer),
    scan(record: ParsedRecord): Scan {
      const found = scans.get(record) ?? read(record);
      scans.set(record, found);
      return found;
    },
  };
}
type Scanner = ReturnType<typeof createScanner>;

const scanners = new LRUCache<string, Scanner>({ max: 4 });

/** Cached, because the platform is rebuilt whenever an estate changes, mostly from the same records and APIs. */
function* scannerFor(apis: LinkableApi[]): Generator<void, Scanner> {
  const terms: ApiTerms[] = [];
  const prints: string[] = [];
  for (const api of apis) {
    const own = termsOf(api);
    terms.push(own);
    prints.push(fingerprint(own));
    yield;
  }
  const key = fingerprint(prints);
  const scanner =
    scanners.get(key) ?? createScanner(terms, yield* vocabularyOf(terms));
  scanners.set(key, scanner);
  return scanner;
}

/** The labelled APIs, or else the one that is named most, or else those that are described best. */
function mainOf(record: ParsedRecord, scan: Scan, named: string[]): string[] {
  const { labelled, inTitle, inBody, byPath } = scan;
  if (labelled.length > 0) return labelled;
  const described = scan.described.filter(({ isAbout }) => isAbout);

  // A Map keeps insertion order, so a tie goes to the API that was named first.
  const scores = new Map<string, number>();
  const score = (ids: string[], weight: number) =>
    ids.forEach(id => scores.set(id, (scores.get(id) ?? 0) + weight));
  // A chore touches APIs without being about them.
  const inPassing = isChore(record) ? 0 : 1;
  score(inTitle, TITLE_WEIGHT);
  score(inBody, inPassing);
  score(named, REGISTER_WEIGHT);
  score(byPath, inPassing);
  score(
    described.filter(found => found.inTitle).map(({ api }) => api),
    TITLE_WORDS_WEIGHT,
  );
  const [top] = [...scores].sort(([, a], [, b]) => b - a);
  if (top?.[1]) return [top[0]];
  return described
    .filter(found => found.score >= described[0].score * NEAR_TIE)
    .map(({ api }) => api);
}

export function* createLinker(
  apis: LinkableApi[],
): Generator<
  void,
  (record: ParsedRecord, rulings: LinkRulings) => RecordLinks
> {
  const scanner = yield* scannerFor(apis);

  return (record, { named, added, removed }) => {
    const scan = scanner.scan(record);
    const isKept = (api: string) => !removed.includes(api);
    const stated: [string[], string][] = [
      [added, 'The register links it.'],
      [scan.labelled, "It has this API's label."],
      [scan.inTitle, 'Its title names this API.'],
      [scan.inBody, 'It names this API.'],
      [named, 'The register names it for this API.'],
      [scan.byPath, "It refers to this API's files."],
    ];
    // Removing the main API does not promote one that is only mentioned.
    const main = unique([...added, ...mainOf(record, scan, named)]).filter(
      isKept,
    );
    const all = unique([
      ...main,
      ...stated.flatMap(([ids]) => ids),
      ...scan.described.map(({ api }) => api),
    ]).filter(isKept);
    return {
      all,
      main,
      ownersOf(passage) {
        const inPassage = scan.namedIn(passage).filter(isKept);
        return inPassage.length > 0 ? inPassage : main;
      },
      cautioned: (record.cautions ?? [])
        .flatMap(caution =>
          scanner.targetsOf(caution, { title: record.title, main, all }),
        )
        .filter(({ api }) => isKept(api)),
      explain(api) {
        const reason = stated.find(([ids]) => ids.includes(api))?.[1];
        if (reason) return { reason };
        const described = scan.described.find(found => found.api === api);
        return {
          reason: described?.reason ?? 'It has a caution about this API.',
          guessed: true,
        };
      },
    };
  };
}
