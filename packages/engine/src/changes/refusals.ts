// The updates of a definition that the API server or the framework would refuse.
import {
  nextStep,
  type Change,
} from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf } from '../ecosystems';
import type { UpdateFault } from '../ecosystems/types';
import { immutableDifferences, type ApiDefinition } from '../model/definitions';
import type { EstateView } from '../model/EstateView';
import { isSameValue } from '../util/json/fingerprint';
import { listOf } from '../util/strings/phrases';
import { about, AUTHOR, notChecked, type ApiPair } from './sides';

const versionsOf = ({
  servedSchemas,
  unservedVersions = [],
}: ApiDefinition) => [...Object.keys(servedSchemas), ...unservedVersions];

function immutableFault(
  current: ApiDefinition,
  before: ApiDefinition,
  next: ApiDefinition,
): UpdateFault | undefined {
  // Drift that the base already has is not the change's fault.
  const differences = immutableDifferences(current, next).filter(
    ({ path, to }) => before.immutable?.[path] !== to,
  );
  if (differences.length === 0) return undefined;
  const { definitionName } = frameworkOf(current);
  return {
    message: `The API server would not take the new ${definitionName}: ${listOf(differences.map(({ path, from, to }) => `${path} cannot change from ${from} to ${to}`))}.`,
    action: `keep ${listOf(differences.map(({ path }) => path))}, and offer the change as a new API. Do not force it by deleting the ${definitionName} while it has instances.`,
  };
}

function storedVersionFault(
  current: ApiDefinition,
  before: ApiDefinition,
  next: ApiDefinition,
  view: EstateView,
): UpdateFault | undefined {
  const stored = view
    .all('crd')
    .find(({ name, storedVersions }) => name === current.id && storedVersions)
    ?.storedVersions ?? [current.version];
  const lost = stored.filter(
    version =>
      versionsOf(before).includes(version) &&
      !versionsOf(next).includes(version),
  );
  return lost.length === 0
    ? undefined
    : {
        message: `The API server would refuse the new CRD, and keep the old one: objects may be stored at ${listOf(lost)}, which it drops.`,
        action: `keep ${listOf(lost)} in the list, with served: false if nobody uses it. Drop it once every object has been rewritten, and it is out of the CRD's status.storedVersions.`,
      };
}

/** Compares with what the estate runs, so that undoing a refused change is not refused in turn. */
export function refusals(
  { api, before, successor }: ApiPair,
  estate: string | undefined,
  view: EstateView,
): Change[] {
  if (!before || !successor || isSameValue(before, successor)) return [];
  const framework = frameworkOf(before);
  const seen = view.definitionOf(before);
  if (
    seen ? seen.definition.type !== before.type : framework.isAbsent(api, view)
  )
    return [];
  // Git's base stands in for what was not read, or what an earlier release's snapshot left out.
  const current = { ...before, ...seen?.definition };
  const installed = {
    type: 'definition' as const,
    conditions: seen?.conditions ?? [],
    definition: current,
  };

  const fault =
    immutableFault(current, before, successor) ??
    storedVersionFault(current, before, successor, view) ??
    framework.updateFault?.(installed, successor);
  if (!fault) return [];
  const subject = about(api, estate);
  return [
    fault.doubt
      ? notChecked(
          `${fault.message} That is not certain: ${fault.doubt}`,
          subject,
        )
      : {
          code: 'update-refused',
          effect: 'breaks',
          ...subject,
          message: fault.message,
          ...nextStep(AUTHOR, fault.action),
        },
  ];
}
