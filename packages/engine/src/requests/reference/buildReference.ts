import {
  refusesRequests,
  type ApiReference,
} from 'backstage-plugin-api-readiness-common/internal';
import type { PlatformApi, StoredExample } from '../../repository/types';
import { fingerprint } from '../../util/json/fingerprint';
import { readinessOn } from '../../verdicts/report';
import { examplesOf } from '../examples/examplesOf';
import type { PreflightContext } from '../preflight';
import { servedApi, type ServedApi } from '../servedApi';
import { withDifferences } from './differences';
import { fieldsOf, rulesOf } from './fields';
import { notesByPath } from './notes';

interface ReferenceInput extends Pick<
  PreflightContext,
  'platform' | 'redact' | 'now'
> {
  estates: Pick<PreflightContext, 'estate' | 'definitions'>[];
  /** The estate whose schema to show. By default, the first that accepts requests. */
  estate?: string;
  examples: StoredExample[];
}

const nameOf = ({ context }: ServedApi) => context.estate.name;

/**
 * An API's fields and examples. They are from Git's schema while no estate serves the API. Undefined if the schema
 * is not known.
 */
export function buildReference(
  api: PlatformApi,
  { estates, estate: wanted, examples, ...shared }: ReferenceInput,
): ApiReference | undefined {
  const verdictOn = ({ context }: ServedApi) =>
    readinessOn(context.estate, api.id).verdict;
  const served = estates
    .flatMap(estate => servedApi(api, { ...shared, ...estate }) ?? [])
    .filter(one => verdictOn(one) !== 'not-installed');
  const inGit = () =>
    servedApi(api, {
      ...shared,
      estate: { name: '', source: 'snapshot' },
      definitions: api.definition ? [api.definition] : [],
    });
  const shown = wanted
    ? served.find(one => nameOf(one) === wanted)
    : (served.find(one => !refusesRequests(verdictOn(one))) ??
      served.at(0) ??
      inGit());
  if (!shown) return undefined;

  // Most estates share a schema, so each distinct one is walked once.
  const all = [shown, ...served.filter(one => one !== shown)];
  const [own, ...others] = [
    ...Map.groupBy(all, ({ schema }) => fingerprint(schema)).values(),
  ].map(group => ({
    estates: group.map(nameOf),
    fields: fieldsOf(api, group[0]),
  }));
  const fields = withDifferences(own, others);
  const notes = notesByPath(api, all, fields);
  return {
    apiVersion: shown.apiVersion,
    kind: api.kind,
    estate: nameOf(shown) || undefined,
    estates: served.map(nameOf),
    rules: rulesOf(shown.schema),
    notes: notes.get('') ?? [],
    fields: fields.map(field => ({ ...field, notes: notes.get(field.path) })),
    examples: examplesOf(api, shown, examples),
  };
}
