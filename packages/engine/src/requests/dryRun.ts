import type {
  PreflightReason,
  PreflightResult,
} from 'backstage-plugin-api-readiness-common';
import {
  describeFailure,
  hasStatusCode,
  KubeError,
} from '../estates/live/errors';
import { KubeClient } from '../estates/live/KubeClient';
import type { KubeTransport } from '../estates/live/transport';
import type { ApiDefinition } from '../model/definitions';
import { groupKindOf } from '../model/kinds';
import {
  asMapping,
  asString,
  at,
  isMapping,
  unique,
  type Mapping,
} from '../util/json/values';
import { listOf } from '../util/strings/phrases';
import { definitionFor } from './identity';
import { conclude, type PreflightContext } from './preflight';
import { refusal, unchecked } from './schema';
import { variablesIn } from './variables';

function collectionPath(request: Mapping, definition: ApiDefinition): string {
  const isRequested = request.kind === definition.kind;
  const namespace = encodeURIComponent(
    asString(at(request, 'metadata', 'namespace')) ?? 'default',
  );
  const scope =
    isRequested && definition.namespaced ? `/namespaces/${namespace}` : '';
  return `/apis/${request.apiVersion}${scope}/${isRequested ? definition.plural : definition.compositePlural}`;
}

/** A 403 from admission or a quota is the request's fault. One from RBAC means that the portal lacks permission. */
function isAboutTheRequest(error: unknown): error is KubeError {
  return (
    hasStatusCode(error, 400, 404, 409, 413, 422) ||
    (hasStatusCode(error, 403) &&
      !/cannot (?:create|patch) resource/.test(String(error)))
  );
}

/** A merge patch with the whole request, and null for each removed field. Fields that controllers set are left alone. */
function mergePatch(request: Mapping, previous: Mapping): Mapping {
  return Object.fromEntries([
    ...Object.keys(previous).map(key => [key, null]),
    ...Object.entries(request)
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => [
        key,
        isMapping(value)
          ? mergePatch(value, asMapping(at(previous, key)))
          : value,
      ]),
  ]);
}

const ADMISSION = /admission webhook "[^"]*"|ValidatingAdmissionPolicy '[^']*'/;

/** An update's error can quote the live object, so keep only the field paths, or the admission webhook or policy. */
function withoutLiveValues({ status, message, fields }: KubeError): KubeError {
  const named = unique(fields).filter(
    field => !['patch', '<nil>'].includes(field),
  );
  const by = fields.length === 0 && ADMISSION.exec(message)?.[0];
  const where = named.length > 0 ? `, at ${listOf(named)}` : '';
  return new KubeError(
    status,
    by ? `The ${by} denies the change.` : `The change is invalid${where}.`,
  );
}

/** False if the instance is not on the estate, where the edited file would then be a create. */
async function tryUpdate(
  client: KubeClient,
  path: string,
  patch: Mapping,
  signal: AbortSignal,
): Promise<boolean> {
  try {
    await client.dryRunUpdate(path, patch, signal);
    return true;
  } catch (error) {
    if (hasStatusCode(error, 404)) return false;
    throw isAboutTheRequest(error) ? withoutLiveValues(error) : error;
  }
}

/**
 * Adds what the estate's API server says to an allowed request. A refused one is not sent, since it
 * may hold a credential. Nor is a kind without a CRD: an aggregated API, such as a vendor's, may
 * ignore `dryRun` and create it.
 *
 * @public
 */
export async function withDryRun(
  result: PreflightResult,
  request: unknown,
  transport: KubeTransport,
  {
    definitions,
    redact,
    previous,
    standalone,
    mayReadNamespace = true,
  }: Pick<
    PreflightContext,
    'definitions' | 'redact' | 'previous' | 'standalone'
  > & {
    /** If false, the result does not reveal the namespace's existing names or quotas. */
    mayReadNamespace?: boolean;
  },
): Promise<PreflightResult> {
  const object = asMapping(request);
  const definition = definitionFor(groupKindOf(object), definitions);
  if (!result.allowed || !definition) return result;
  // The server would judge a variable's name, and not its value.
  if (variablesIn(object, standalone, previous).length > 0) return result;

  const finish = (reasons: PreflightReason[]) =>
    conclude(request, result.api, reasons, redact);
  try {
    const client = new KubeClient(transport);
    const { signal } = new AbortController();
    const path = collectionPath(object, definition);
    const name = asString(at(object, 'metadata', 'name'));
    const isUpdate =
      name &&
      isMapping(previous) &&
      (await tryUpdate(
        client,
        `${path}/${encodeURIComponent(name)}`,
        mergePatch(object, previous),
        signal,
      ));
    if (!isUpdate) await client.dryRun(path, object, signal);
    // The server has now checked the fields and rules that we could not.
    return finish(
      result.reasons.filter(
        reason => reason.code !== 'unchecked' || !reason.path,
      ),
    );
  } catch (error) {
    // Do not reveal that the name is in use. Publishing, which is audited, refuses it later.
    if (!mayReadNamespace && hasStatusCode(error, 409)) return result;
    const refused = ({ message }: KubeError) =>
      !mayReadNamespace && message.includes('exceeded quota')
        ? 'The estate refuses it, since a quota of the namespace is used up.'
        : `The estate refuses it, with ${message}`;
    const reason = isAboutTheRequest(error)
      ? refusal('dry-run', [], refused(error))
      : unchecked(
          [],
          `The estate's dry run could not be made. ${describeFailure(error).message}`,
        );
    return finish([reason, ...result.reasons]);
  }
}
