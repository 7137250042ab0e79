// The edits of a definition that no request can fail, so that none goes unsaid.
import type { Change } from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf } from '../ecosystems';
import { immutableDifferences, type ApiDefinition } from '../model/definitions';
import { servedSchema } from '../repository/servedSchema';
import { isSameValue } from '../util/json/fingerprint';
import { unique } from '../util/json/values';
import { listOf } from '../util/strings/phrases';
import { compareSchemas, type Difference } from './schemas/compareSchemas';
import { about, pairApis, type ApiPair, type Sides } from './sides';

function differences(from: ApiDefinition, to: ApiDefinition): Difference[] {
  return Object.keys(from.servedSchemas).flatMap(version => {
    const [was, now] = [from, to].map(side =>
      servedSchema(side, version, side.kind),
    );
    return was && now ? compareSchemas(was, now) : [];
  });
}

/** What undoing the change would tighten or remove is what the change eases or adds. */
function easings(forward: Difference[], backward: Difference[]): string[] {
  const reported = new Set(
    forward
      .filter(({ type }) => type === 'tighter' || type === 'removed')
      .map(({ field }) => field),
  );
  return unique(
    backward.flatMap(({ type, field, text }) => {
      const name = field || 'the request';
      if (type === 'removed') return `${name} is new`;
      if (type !== 'tighter' || reported.has(field)) return [];
      if (text === 'is now required') return `${name} is now optional`;
      return /\brules?\b/.test(text)
        ? `${name} loses a rule`
        : `${name} accepts more values`;
    }),
  );
}

/** Each setting that has a name of its own in a notice. */
const SETTINGS: Record<
  string,
  (definition: ApiDefinition) => string | undefined
> = {
  'default Composition': ({ selection }) => selection?.default,
  'storage version': ({ version }) => version,
  'list of deprecated versions': ({ deprecated = {} }) =>
    listOf(Object.keys(deprecated)) || undefined,
};

function editsOf(
  { api, before, after, successor }: ApiPair,
  estate?: string,
): Change[] {
  if (
    !before ||
    !after ||
    !successor ||
    isSameValue([before.digest, before.graph], [after.digest, after.graph])
  )
    return [];
  const notice = (code: Change['code'], message: string): Change => ({
    code,
    effect: 'notice',
    ...about(api, estate),
    message,
  });
  const forward = differences(before, after);
  const eased = easings(forward, differences(after, before));
  const settings = Object.entries(SETTINGS)
    .filter(([, read]) => read(before) !== read(after))
    .map(
      ([name, read]) =>
        `Its ${name} is now ${read(after) ?? 'none'}, and was ${read(before) ?? 'none'}.`,
    );
  const found = [
    ...(eased.length > 0
      ? [
          notice(
            'schema-looser',
            `The schema allows more: ${listOf(eased, 8)}.`,
          ),
        ]
      : []),
    ...(settings.length > 0
      ? [notice('definition-changed', settings.join(' '))]
      : []),
  ];

  const elsewhere = ({ servedSchemas, graph, selection }: ApiDefinition) => [
    Object.keys(servedSchemas),
    graph?.digest,
    graph?.name,
    selection?.enforced,
  ];
  const isReported =
    found.length > 0 ||
    forward.some(({ type }) => type !== 'other') ||
    immutableDifferences(before, after).length > 0 ||
    !isSameValue(elsewhere(before), elsewhere(after));
  return isReported
    ? found
    : [
        notice(
          'definition-changed',
          `The ${frameworkOf(after).definitionName} is edited, in its descriptions, its status or another part that does not limit requests.`,
        ),
      ];
}

/** An estate is reported separately only if its overlay gives it another definition. */
export function definitionEdits(sides: Sides, estates: string[]): Change[] {
  const shared = pairApis(sides);
  return [
    ...shared.flatMap(pair => editsOf(pair)),
    ...estates.flatMap(estate =>
      pairApis(sides, estate)
        .filter(
          ({ before, after }, index) =>
            before !== shared[index].before || after !== shared[index].after,
        )
        .flatMap(pair => editsOf(pair, estate)),
    ),
  ];
}
