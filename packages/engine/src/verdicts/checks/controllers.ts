import type { FindingDetail } from 'backstage-plugin-api-readiness-common';
import { frameworkOf, selectableCompositions } from '../../ecosystems';
import { compositeOf } from '../../model/definitions';
import { isSameKind, kindKey, SECRET, type GroupKind } from '../../model/kinds';
import { unique, uniqueBy } from '../../util/json/values';
import { listOf } from '../../util/strings/phrases';
import { EstateAccess } from '../access/EstateAccess';
import { kubebuilderMarker, leastGrant } from '../access/leastGrant';
import {
  resourcePath,
  userOfServiceAccount,
  type ResourceTarget,
} from '../access/request';
import type { CheckContext } from '../types';

/** One controller, and one kind that it reconciles. */
export interface ReconciledKind {
  /** The controller's name, which anyone may read. */
  controller: string;
  user: string;
  kind: string;
  target: ResourceTarget;
  hasStatus: boolean;
  /** The verbs that it is known to use on status. */
  verbs?: string[];
}

/** The kinds that an API's instances have, or that its Compositions name. */
export function kindsComposedBy({
  api,
  view,
  instances,
}: Pick<CheckContext, 'api' | 'view' | 'instances'>): GroupKind[] {
  const named = selectableCompositions(api, view).flatMap(
    composition => composition.composes,
  );
  const templated = view.definitionOf(api)?.definition.childKinds ?? [];
  return uniqueBy(
    [...instances.composed, ...named, ...templated],
    kindKey,
  ).filter(
    kind => !isSameKind(kind, SECRET) && !isSameKind(kind, compositeOf(api)),
  );
}

function reconciledByProvider(
  kind: GroupKind,
  { view }: CheckContext,
  access: EstateAccess,
): ReconciledKind[] {
  const owner = view.packageOwning(kind);
  const revision = view
    .all('revision')
    .find(({ active, package: name }) => active && name === owner);
  const user = revision && access.providerOf(revision.name);
  if (!user) return [];
  const target = { group: kind.group, resource: view.pluralOf(kind) };
  return [
    {
      controller: `The provider ${owner}`,
      user,
      kind: kind.kind,
      target,
      hasStatus: view.kind(kind)?.hasStatus ?? true,
    },
  ];
}

/** The controllers that write to an API's objects. One whose ServiceAccount is not known is left out. */
export function reconciledKindsOf(
  context: CheckContext,
  access: EstateAccess,
): ReconciledKind[] {
  const { api, installed } = context;
  const framework = frameworkOf(installed?.definition ?? api);
  const { group, kind, plural, compositeKind, compositePlural, offersStatus } =
    installed?.definition ?? api.definition ?? {};
  const { serviceAccount, verbs } = api.settings.controller ?? {};
  const [namespace, name] = serviceAccount?.split('/') ?? [];
  const user = name
    ? userOfServiceAccount(namespace, name)
    : access.controllerOf(framework);
  const reconciled = (
    own: string | undefined,
    resource: string | undefined,
  ): ReconciledKind[] =>
    user && own && resource
      ? [
          {
            controller:
              (!name && framework.controller?.name) || 'Its controller',
            user,
            kind: own,
            target: { group: group ?? '', resource },
            hasStatus: offersStatus ?? true,
            verbs,
          },
        ]
      : [];
  const provided = framework.composes
    ? kindsComposedBy(context)
    : [api].filter(() => !user);
  return [
    ...reconciled(kind, plural),
    ...reconciled(compositeKind, compositePlural),
    ...provided.flatMap(own => reconciledByProvider(own, context, access)),
  ];
}

/** Names the caller and its missing verbs, with the smallest grant that fixes the denial. */
export function denialDetail(
  access: EstateAccess,
  user: string,
  target: ResourceTarget,
  verbs: string[],
): FindingDetail {
  const request = { user, verb: verbs[0], ...target };
  const somewhere = unique(
    access.rbac
      .bindingsWithRule(request)
      .flatMap(({ namespace }) => namespace ?? []),
  );
  const sentences = [
    `${user} may not ${listOf(verbs, verbs.length)} ${resourcePath(target)} in the API group "${target.group}"${somewhere.length > 0 ? `, except in ${listOf(somewhere)}` : ''}.`,
    access.isConfirmed(request)
      ? 'The API server confirms it.'
      : 'This is based on RBAC alone: another authorizer could allow it.',
  ];
  return {
    summary: sentences.join(' '),
    fix: {
      manifest: leastGrant(request, verbs),
      marker: kubebuilderMarker(target, verbs),
    },
  };
}
