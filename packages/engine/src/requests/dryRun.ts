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
import { asMapping, asString, at, type Mapping } from '../json/values';
import { definitionFor } from './identity';
import { conclude, type PreflightContext } from './preflight';
import { refusal, unchecked } from './schema';

function collectionPath(request: Mapping, definition: ApiDefinition): string {
  const isRequested = request.kind === definition.kind;
  const namespace = encodeURIComponent(
    asString(at(request, 'metadata', 'namespace')) ?? 'default',
  );
  const scope =
    isRequested && definition.namespaced ? `/namespaces/${namespace}` : '';
  return `/apis/${request.apiVersion}${scope}/${isRequested ? definition.plural : definition.compositePlural}`;
}

/** A 403 is about the request if admission or a quota gave it, and about the portal if RBAC did. */
function isAboutTheRequest(error: unknown): error is KubeError {
  return (
    hasStatusCode(error, 400, 404, 409, 413, 422) ||
    (hasStatusCode(error, 403) && !/cannot create resource/.test(String(error)))
  );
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
  }: Pick<PreflightContext, 'definitions' | 'redact' | 'previous'>,
): Promise<PreflightResult> {
  const object = asMapping(request);
  const definition = definitionFor(groupKindOf(object), definitions);
  if (!result.allowed || !definition) return result;

  const finish = (reasons: PreflightReason[]) =>
    conclude(request, result.api, reasons, redact);
  try {
    await new KubeClient(transport).dryRun(
      collectionPath(object, definition),
      object,
      new AbortController().signal,
    );
    // The server has now checked the fields and rules that we could not.
    return finish(
      result.reasons.filter(
        reason => reason.code !== 'unchecked' || !reason.path,
      ),
    );
  } catch (error) {
    const reason = isAboutTheRequest(error)
      ? refusal('dry-run', [], `The estate refuses it, with ${error.message}`)
      : unchecked(
          [],
          `The estate's dry run could not be made. ${describeFailure(error, redact).message}`,
        );
    return finish([reason, ...result.reasons]);
  }
}
