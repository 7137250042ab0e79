import { EstateView } from '../model/EstateView';
import type { ObservedOf } from '../model/observation';
import type { InstallFault } from './types';

/** The fault of a definition that lacks a required condition, or whose kind is not served. */
export function notEstablishedFault(
  name: string,
  required: string[],
  { definition, conditions }: ObservedOf<'definition'>,
  view: EstateView,
): InstallFault | undefined {
  const unmet = required.find(
    type => !conditions.some(c => c.type === type && c.status === 'True'),
  );
  // A definition can keep a stale Established=True when its CRD can no longer be created.
  if (!unmet && view.kind(definition)?.served !== false) return undefined;
  return {
    message: unmet
      ? `Its ${name} is installed but not ${unmet}, so the estate accepts no requests.`
      : `Its ${name} is installed, but the estate does not serve ${definition.kind}.`,
    action: `read the ${name}'s conditions and Warning events, and correct it.`,
    conditions: conditions.filter(
      ({ status, type }) => status !== 'True' && type !== 'Terminating',
    ),
  };
}
