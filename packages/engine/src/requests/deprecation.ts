import {
  nextStep,
  type PreflightReason,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Mapping } from '../util/json/values';
import type { ApiDefinition } from '../model/definitions';
import { deprecationsOf, preferredVersion } from '../repository/servedSchema';

export function deprecationReasons(
  request: Mapping,
  definition: ApiDefinition,
): PreflightReason[] {
  const kind = String(request.kind);
  const deprecations = deprecationsOf(definition, kind);
  const message = deprecations.get(
    String(request.apiVersion).slice(definition.group.length + 1),
  );
  if (!message) return [];
  const preferred = preferredVersion(definition, kind);
  const action = `use \`apiVersion: ${definition.group}/${preferred}\`.`;
  return [
    {
      code: 'version-deprecated',
      effect: 'warns',
      path: 'apiVersion',
      message,
      next: deprecations.has(preferred)
        ? undefined
        : nextStep('Requester', action).next,
    },
  ];
}
