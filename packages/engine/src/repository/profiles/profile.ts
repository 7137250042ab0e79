import type { ApiProfile } from 'backstage-plugin-api-readiness-common/internal';
import { compositeOf } from '../../model/definitions';
import { isSameKind, kindKey, type GroupKind } from '../../model/kinds';
import { asString, at, unique, uniqueBy } from '../../util/json/values';
import { listOf } from '../../util/strings/phrases';
import { wordsOf } from '../links/words';
import type { PlatformApi } from '../types';
import { fieldsIn } from './fields';
import { kindInWords, summaryIn } from './prose';

/** Kinds that carry or support what a requester came for. */
const PLUMBING =
  /^(?:Object|(?:Cluster)?(?:ProviderConfig|Usage)|EnvironmentConfig)$/;
const SUPPORTING = /Secret|^ConfigMap$|^Namespace$|Role|^ServiceAccount$/;

/** Fields that most APIs have. */
const COMMON_FIELD =
  /^(?:parameters|forProvider|managementPolicies|deletionPolicy|name|namespace)$|provider|Ref$/i;

/** What an API composes, as far as Git and its definition show. */
export function composedKindsOf(api: PlatformApi): GroupKind[] {
  const { definition, compositions, surroundings } = api;
  const kinds = [
    ...compositions.flatMap(found => [
      ...found.composes,
      ...(found.mentions ?? []),
    ]),
    ...(definition?.childKinds ?? []),
    ...(definition?.composedKinds ?? []),
    ...(surroundings?.kinds ?? []),
  ];
  return uniqueBy(kinds, kindKey).filter(
    kind => !isSameKind(kind, compositeOf(api)) && !PLUMBING.test(kind.kind),
  );
}

export const withGroup = ({ kind, group }: GroupKind): string =>
  group ? `${kind} (${group})` : kind;

/** The last resort: a sentence from what the API composes, or else from its fields. */
function derivedSummary(api: PlatformApi, title: string): string {
  const own = new Set(wordsOf(api.kind));
  const nearness = ({ kind, group }: GroupKind) =>
    unique(wordsOf(`${kind} ${group}`)).filter(word => own.has(word)).length -
    Number(SUPPORTING.test(kind));
  const [main, ...others] = uniqueBy(
    composedKindsOf(api).sort((a, b) => nearness(b) - nearness(a)),
    ({ kind }) => kind,
  );
  if (main) {
    const rest = listOf(others.map(({ kind }) => kind));
    return `Creates ${withGroup(main)}${rest && `, with ${rest}`}.`;
  }
  const fields = unique(
    fieldsIn(api.definition?.schema)
      .filter(({ path }) => path.length === 1 || COMMON_FIELD.test(path[0]))
      .flatMap(({ path }) => path.slice(-1))
      .filter(name => !COMMON_FIELD.test(name)),
  );
  return fields.length > 0
    ? `${title}, with settings for ${listOf(fields)}.`
    : `${title}, in the API group ${api.group}.`;
}

function writtenSummary(api: PlatformApi): string | undefined {
  const { kind, definition, surroundings } = api;
  const spec = at(definition?.schema, 'properties', 'spec');
  return (
    summaryIn(asString(definition?.schema.description), kind) ??
    summaryIn(definition?.annotated?.description, kind) ??
    summaryIn(asString(at(spec, 'description')), kind) ??
    surroundings?.description
  );
}

function describe(api: PlatformApi): ApiProfile {
  const { kind, definition, settings, surroundings } = api;
  const { summary, tags, links, system, lifecycle, internal } = settings;
  const title =
    settings.title ??
    definition?.annotated?.title ??
    asString(definition?.schema.title) ??
    surroundings?.title ??
    kindInWords(kind);
  return {
    title,
    description: summary ?? writtenSummary(api) ?? derivedSummary(api, title),
    tags,
    links,
    system,
    lifecycle,
    internal: internal || undefined,
  };
}

// Every page of the overview asks for every API.
const profiles = new WeakMap<PlatformApi, ApiProfile>();

/** How an API is presented to a developer. It always has a title and a description. */
export function profileOf(api: PlatformApi): ApiProfile {
  const profile = profiles.get(api) ?? describe(api);
  profiles.set(api, profile);
  return profile;
}
