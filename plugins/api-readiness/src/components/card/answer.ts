import {
  oldDataAge,
  refusesRequests,
  type Api,
  type Finding,
  type Readiness,
  type Verdict,
} from 'backstage-plugin-api-readiness-common/internal';
import { describeEstates } from '../common/names';
import { BEST_FIRST } from '../common/urgency';

export interface Answer {
  headline: string;
  /** What a reader who needs another estate should know. */
  notes: string[];
  /** Whether any estate accepts a request. */
  isOpen: boolean;
}

type Subject = Pick<
  Api,
  'estates' | 'owner' | 'defects' | 'cautions' | 'internal'
>;
type Place = Readiness & { name: string };

const namesOf = (places: Place[]) =>
  describeEstates(places.map(({ name }) => name));

/** Anyone can read the answer, so it names a team and never a person. */
function teamOf({ owner }: Subject): string {
  if (!owner) return 'the platform team';
  return /^user:/i.test(owner) ? 'its owner' : owner.replace(/^.*[:/]/, '');
}

const BLOCKS: Partial<Record<Finding['code'], string>> = {
  'controller-down': 'its controller is down',
  'dependency-blocked': 'an API that it needs is blocked',
  'common-cause': 'its instances fail, and a new one would too',
};

function whyBlocked({ name, findings }: Place, api: Subject): string {
  const team = teamOf(api);
  const finding = findings.find(({ isDeciding }) => isDeciding);
  const defect = api.defects.find(({ id }) => id === finding?.defect);
  if (defect?.fixPinnedOn?.includes(name))
    return `${team} is rolling out a fix`;
  if (finding?.code === 'marked-unusable')
    return `${team} has marked it unusable`;
  if (defect) return `${team} has recorded a problem that blocks it`;
  return (finding && BLOCKS[finding.code]) ?? `${team} has a problem to fix`;
}

function whyDegraded(places: Place[]): string {
  const sum = (state: 'failing' | 'healthy' | 'silent') =>
    places.reduce((total, { instances }) => total + (instances[state] ?? 0), 0);
  const failing = sum('failing');
  const all = failing + sum('healthy') + sum('silent');
  if (failing === 0) return 'it has a known problem';
  return all === 1
    ? 'one instance is failing, and none is healthy'
    : `${failing} of ${all} instances ${failing === 1 ? 'is' : 'are'} failing`;
}

/** The blocked estates, by the reason in a requester's words. */
const blocksOf = (places: Place[], api: Subject) => [
  ...Map.groupBy(places, place => whyBlocked(place, api)),
];

function usableHeadline(places: Place[], { cautions = [] }: Subject): string {
  const fresh = places.filter(place => !oldDataAge(place));
  if (fresh.length === 0)
    return `It worked on ${namesOf(places)} when last seen, ${oldDataAge(places[0])}`;
  return cautions.some(({ field }) => !field)
    ? `It works on ${namesOf(fresh)}, but read the caution first`
    : `Use it on ${namesOf(fresh)}`;
}

const HEADLINES: Record<Verdict, (places: Place[], api: Subject) => string> = {
  usable: usableHeadline,
  unproven: places =>
    `You can try it on ${namesOf(places)}, where it is not proven yet`,
  degraded: places =>
    `You can request it on ${namesOf(places)}, but ${whyDegraded(places)}`,
  blocked(places, api) {
    const blocks = blocksOf(places, api);
    return blocks.length === 1 ? `Not yet: ${blocks[0][0]}` : 'Not yet';
  },
  unknown: places =>
    `Not now: the portal cannot tell whether it works on ${namesOf(places)}`,
  'not-installed': () => 'Not yet: no estate has it installed',
};

/** The answer to "Can I use it?", for someone who wants to request the API. */
export function answerOf(api: Subject): Answer {
  const byVerdict = Map.groupBy(
    Object.entries(api.estates).map(([name, one]) => ({ ...one, name })),
    ({ verdict }) => verdict,
  );
  const on = (verdict: Verdict) => byVerdict.get(verdict) ?? [];
  const best = BEST_FIRST.find(verdict => byVerdict.has(verdict));
  if (api.internal)
    return {
      headline: 'Not directly: it is internal to the platform',
      notes: [],
      isOpen: false,
    };
  if (!best)
    return {
      headline: 'No estate is configured, so it is not known where this works',
      notes: [],
      isOpen: false,
    };

  const blocks = blocksOf(on('blocked'), api);
  const notes =
    best === 'blocked' && blocks.length === 1
      ? []
      : blocks.map(([why, places]) => `Not yet on ${namesOf(places)}: ${why}.`);
  if (best !== 'degraded' && byVerdict.has('degraded'))
    notes.push(
      `You can request it on ${namesOf(on('degraded'))} too, but ${whyDegraded(on('degraded'))}.`,
    );
  return {
    headline: HEADLINES[best](on(best), api),
    notes,
    isOpen: !refusesRequests(best),
  };
}
