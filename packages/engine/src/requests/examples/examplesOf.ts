import type {
  PreflightReason,
  RequestExample,
} from 'backstage-plugin-api-readiness-common/internal';
import type { PlatformApi, StoredExample } from '../../repository/types';
import { fingerprint } from '../../util/json/fingerprint';
import { asMapping, type Mapping } from '../../util/json/values';
import { MARK } from '../../util/redaction/mark';
import { screenRequest } from '../credentials';
import { parseRequests, renderManifest } from '../manifest';
import { preflight } from '../preflight';
import { unfixedDefects } from '../readiness';
import type { ServedApi } from '../servedApi';
import { generateExample } from './generateExample';

/** The reasons that are about a request's content. The others are about the estate, and no example could mend them. */
const ABOUT_CONTENT = new Set<PreflightReason['code']>([
  'schema',
  'rule',
  'defect',
  'credential-literal',
  'composition',
  'caution',
  'version-deprecated',
  'unchecked',
]);

const blocks = ({ effect }: PreflightReason) => effect === 'blocks';

/** The repository's examples, those that pass first. If none passes, the smallest request leads. */
export function examplesOf(
  api: PlatformApi,
  { context, apiVersion, namespaced, schema }: ServedApi,
  stored: StoredExample[],
): RequestExample[] {
  const reasonsOf = (request: unknown) =>
    preflight(request, context).reasons.filter(({ code }) =>
      ABOUT_CONTENT.has(code),
    );

  const own = stored.flatMap(({ text, location: { path, url } }) => {
    // A pattern may have been configured since the example was stored.
    if (text.includes(MARK)) return [];
    const request = asMapping(parseRequests(text).requests.at(0)?.value);
    const reasons = reasonsOf(request);
    if (reasons.some(({ code }) => code === 'credential-literal')) return [];
    return {
      id: fingerprint([path, text]).slice(0, 12),
      source: { path, url },
      manifest: renderManifest(request),
      complete: !reasons.some(blocks),
      reasons,
    };
  });
  if (own.some(({ complete }) => complete))
    return own.sort((a, b) => Number(b.complete) - Number(a.complete));

  const request: Mapping = generateExample({
    apiVersion,
    kind: api.kind,
    namespaced,
    schema,
    conditions: unfixedDefects(api, context.estate, context.now).flatMap(
      ({ when, effect }) => (when && effect === 'blocks' ? when : []),
    ),
    refusalsOf: candidate => reasonsOf(candidate).filter(blocks),
  });
  const reasons = reasonsOf(request);
  const { screened } = screenRequest(
    request,
    context.redact,
    context.definitions,
  );
  const smallest = {
    id: 'smallest',
    manifest: renderManifest(screened),
    // Its values are made up, so a rule that could not be run is likely to refuse them.
    complete: !reasons.some(one => blocks(one) || one.code === 'unchecked'),
    reasons,
  };
  return [smallest, ...own];
}
