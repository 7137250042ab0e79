import {
  countOf,
  nextStep,
  type Finding,
  type InstanceCounts,
} from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf } from '../../ecosystems';
import { isServed } from '../../ecosystems/served';
import { compositeOf } from '../../model/definitions';
import { isSameKind, type GroupKind } from '../../model/kinds';
import { listOf } from '../../util/strings/phrases';
import { isProof } from '../InstanceSet';
import type { Check } from '../types';
import { isAlwaysComposed } from './composedKinds';
import { denialDetail, kindsComposedBy } from './controllers';

/** Without any of these verbs, the controller cannot create an object or see it become ready. */
const NEEDED_TO_CREATE = ['get', 'list', 'watch', 'create', 'patch'];

/** Two or more timeouts block if no instance works. */
function effectOf(
  timedOut: number,
  { healthy, failing, silent }: Required<InstanceCounts>,
): Finding['effect'] {
  if (timedOut === 0) return 'notice';
  return timedOut > 1 && timedOut === healthy + failing + silent
    ? 'blocks'
    : 'degrades';
}

/** A framework grants its controller its own kinds and its packages', and no others. */
export const composeDenied: Check = context => {
  const { api, access, view, instances, team } = context;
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
        // A provider that is yet to serve a kind brings its RBAC too.
        kind =>
          !view.packageOwning(kind) &&
          !isComposite(kind) &&
          isServed(kind, view, framework.essentialKinds) !== false,
      );
  const hasHealthyWith = (kind: GroupKind) =>
    isSameKind(kind, api)
      ? instances.hasProofSince('')
      : instances.countWith(kind) >
        instances.notable.filter(
          instance =>
            !isProof(instance) &&
            instance.nodes.some(
              node => node.group === kind.group && node.kind === kind.kind,
            ),
        ).length;
  const denied = kinds.flatMap(kind => {
    const target = { group: kind.group, resource: view.pluralOf(kind) };
    const verbs = controller.verbs.filter(
      verb => !access.allows({ user, verb, ...target }),
    );
    const fatal = verbs.filter(verb => NEEDED_TO_CREATE.includes(verb));
    // Another authorizer may allow what RBAC denies. A healthy instance with that kind is a sign of that.
    const isCertain =
      fatal.some(verb => access.isConfirmed({ user, verb, ...target })) ||
      (fatal.length > 0 && !hasHealthyWith(kind));
    const blocks =
      isCertain && (isSameKind(kind, api) || isAlwaysComposed(kind, context));
    return verbs.length > 0
      ? [
          {
            kind,
            verbs,
            blocks,
            detail: denialDetail(access, user, target, verbs),
          },
        ]
      : [];
  });
  if (denied.length === 0) return [];
  const cannotWatch = denied.some(
    ({ verbs }) => verbs.includes('list') || verbs.includes('watch'),
  );
  const timedOut = instances.notable.filter(
    ({ state, nodes }) =>
      cannotWatch &&
      state === 'failing' &&
      nodes.some(({ message = '' }) => controller.cacheTimeout?.test(message)),
  ).length;
  const consequence =
    timedOut > 0
      ? ` That missing RBAC permission is why ${countOf(timedOut, 'instance fails', 'instances fail')} with an informer timeout.`
      : '';
  return [
    {
      code: 'compose-denied',
      effect: denied.some(({ blocks }) => blocks)
        ? 'blocks'
        : effectOf(timedOut, instances.counts),
      message: `${controller.name} may not manage ${listOf(denied.map(({ kind }) => kind.kind))}, which this API composes.${consequence}`,
      ...nextStep(
        team,
        `add the rule that is in the details, bound as it is there or in a ClusterRole labelled ${controller.aggregationLabel}.`,
      ),
      details: denied.map(({ detail }) => detail),
    },
  ];
};
