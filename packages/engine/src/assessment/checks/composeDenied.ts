import { nextStep } from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf } from '../../frameworks';
import { compositeOf } from '../../model/definitions';
import { isSameKind, type GroupKind } from '../../model/kinds';
import { listOf } from '../../strings/phrases';
import type { Check } from '../types';
import { denialDetail, kindsComposedBy } from './controllers';

/** A framework grants its controller its own kinds and its packages', and no others. */
export const composeDenied: Check = context => {
  const { api, access, view, team } = context;
  const framework = frameworkOf(api);
  const { controller } = framework;
  const user = access?.controllerOf(framework);
  if (!controller || !access || !user) return [];
  const isComposite = (kind: GroupKind) =>
    view
      .all('definition')
      .some(
        ({ definition }) =>
          definition.type === api.type &&
          isSameKind(compositeOf(definition), kind),
      );
  const kinds = controller.needsEveryGrant
    ? [api, ...(context.installed?.definition.childKinds ?? [])]
    : kindsComposedBy(context).filter(
        kind => !view.packageOwning(kind) && !isComposite(kind),
      );
  const denied = kinds.flatMap(kind => {
    const target = { group: kind.group, resource: view.pluralOf(kind) };
    const verbs = controller.verbs.filter(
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
      message: `${controller.name} may not manage ${listOf(denied.map(({ kind }) => kind.kind))}, which this API composes.`,
      ...nextStep(
        team,
        `add the rule that is in the details, bound as it is there or in a ClusterRole labelled ${controller.aggregationLabel}.`,
      ),
      details: denied.map(({ detail }) => detail),
    },
  ];
};
