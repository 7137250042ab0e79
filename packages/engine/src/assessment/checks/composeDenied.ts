import { compositeOf } from '../../model/definitions';
import { isSameKind, type GroupKind } from '../../model/kinds';
import { listOf } from '../../strings/phrases';
import type { Check } from '../types';
import { denialDetail, kindsComposedBy } from './controllers';

const VERBS = ['get', 'list', 'watch', 'create', 'patch', 'delete'];

/** Crossplane is granted its own kinds and its providers' by itself, and no others. */
export const composeDenied: Check = context => {
  const { api, access, view, team } = context;
  const user = access?.crossplane;
  if (api.type !== 'xrd' || !access || !user) return [];
  const isComposite = (kind: GroupKind) =>
    view
      .all('definition')
      .some(
        ({ definition }) =>
          definition.type === 'xrd' &&
          isSameKind(compositeOf(definition), kind),
      );
  const denied = kindsComposedBy(context)
    .filter(kind => !view.packageOwning(kind) && !isComposite(kind))
    .flatMap(kind => {
      const target = { group: kind.group, resource: view.pluralOf(kind) };
      const verbs = VERBS.filter(
        verb => !access.allows({ user, verb, ...target }),
      );
      return verbs.length > 0
        ? [{ kind, detail: denialDetail(access, user, target, verbs) }]
        : [];
    });
  if (denied.length === 0) return [];
  return [
    {
      code: 'compose-denied',
      effect: 'notice',
      message: `Crossplane may not manage ${listOf(denied.map(({ kind }) => kind.kind))}, which this API composes.`,
      next: `${team}: add the rule that is in the details, bound as it is there or in a ClusterRole labelled rbac.crossplane.io/aggregate-to-crossplane.`,
      details: denied.map(({ detail }) => detail),
    },
  ];
};
