import { labelOfApi } from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf } from '../ecosystems';
import { DELIVERY_KINDS, toolOf } from '../ecosystems/delivery/tools';
import {
  BASE_KINDS,
  composedKinds,
  treeKindsOf,
  unusedKinds,
} from '../estates/kinds';
import { DEPLOYMENT, isWorkload, POD } from '../estates/workloads';
import { compositeOf } from '../model/definitions';
import { EstateView } from '../model/EstateView';
import {
  guessPlural,
  isBuiltIn,
  isSameKind,
  kindKey,
  SECRET,
  type GroupKind,
} from '../model/kinds';
import type { Observation } from '../model/observation';
import type { Platform } from '../repository/types';
import { unique, uniqueBy } from '../util/json/values';

/** @public */
export interface LeastRole {
  role: {
    apiVersion: string;
    kind: string;
    metadata: { name: string };
    rules: { apiGroups: string[]; resources: string[]; verbs: string[] }[];
  };
  /** What the role may lack, and why. */
  caveats: string[];
}

/** An expected child is named by its kind alone, so its group is looked for among the CRDs. */
function expectedKinds(expected: string, views: EstateView[]): GroupKind[] {
  const [kind, ...group] = expected.split('.');
  if (group.length > 0) return [{ kind, group: group.join('.') }];
  const prefix = `${guessPlural(kind)}.`;
  return views.flatMap(view => [
    ...view.observation.kinds.filter(
      known => known.kind === kind && !toolOf(known),
    ),
    ...view
      .all('crd')
      .filter(({ name }) => name.startsWith(prefix))
      .map(({ name }) => ({ kind, group: name.slice(prefix.length) })),
  ]);
}

/** The ClusterRole that lets the portal list and watch what it needs on these estates, and confirm a denial. @public */
export function leastRole(
  platform: Platform,
  observations: Observation[],
  { name, dryRun = false }: { name: string; dryRun?: boolean },
): LeastRole {
  const views = observations.map(observation => EstateView.of(observation));
  const plainCrds = platform.apis.filter(api => !frameworkOf(api).composes);
  const inUse = observations.flatMap(({ items }) =>
    composedKinds(treeKindsOf(items, plainCrds)),
  );
  const expected = unique(
    platform.apis.flatMap(api => api.settings.expects ?? []),
  ).filter(kind => kind !== SECRET.kind);
  const unused = unusedKinds(platform.apis).filter(kind =>
    views.every(view => !view.kind(kind)?.served),
  );
  const kinds = uniqueBy(
    [
      ...BASE_KINDS.filter(kind => !unused.includes(kind)),
      ...platform.apis.flatMap(api => [
        api,
        compositeOf(api),
        ...(api.definition?.childKinds ?? []),
        ...api.compositions.flatMap(c => c.composes),
      ]),
      ...views.flatMap(view =>
        view.all('composition').flatMap(c => c.composes),
      ),
      ...inUse,
      ...expected
        .filter(kind => !inUse.some(used => used.kind === kind))
        .flatMap(kind => expectedKinds(kind, views)),
    ],
    kindKey,
  ).filter(kind => !isSameKind(kind, SECRET));

  const caveats = expected
    .filter(kind => !kinds.some(known => known.kind === kind.split('.')[0]))
    .map(
      kind =>
        `The expected kind ${kind} was found on no estate. Write it as ${kind}.<group> in the register.`,
    );

  function pluralOf(kind: GroupKind): string {
    const definitions = platform.apis.flatMap(api => api.definition ?? []);
    const known =
      views.map(view => view.kind(kind)?.plural).find(Boolean) ??
      definitions.find(definition => isSameKind(definition, kind))?.plural ??
      definitions.find(definition => isSameKind(compositeOf(definition), kind))
        ?.compositePlural;
    const guess = guessPlural(kind.kind);
    const isCertain =
      isBuiltIn(kind) ||
      BASE_KINDS.includes(kind) ||
      toolOf(kind) !== undefined ||
      views.some(view =>
        view.all('crd').some(crd => crd.name === `${guess}.${kind.group}`),
      );
    if (!known && !isCertain)
      caveats.push(
        `No estate gave the plural of ${kindKey(kind)}, so "${guess}" is a guess.`,
      );
    return known ?? guess;
  }

  const rulesFor = (granted: GroupKind[], verbs: string[]) =>
    [...Map.groupBy(granted, kind => kind.group)]
      .sort(([a], [b]) => a.localeCompare(b))
      .map(([group, members]) => ({
        apiGroups: [group],
        resources: unique(members.map(pluralOf)).sort(),
        verbs,
      }));
  // Left out only where every estate was asked, and has no such kind.
  const deliverers = DELIVERY_KINDS.filter(
    kind =>
      views.length === 0 ||
      views.some(view => view.kind(kind)?.served !== false),
  );
  // The controllers' Deployments are always looked for. Pods can hold credentials, so only workloads justify them.
  const byLabels = [DEPLOYMENT, ...(kinds.some(isWorkload) ? [POD] : [])];
  // RBAC has no verb for a dry run alone.
  const rules = [
    ...rulesFor([...kinds, ...byLabels, ...deliverers], ['list', 'watch']),
    {
      apiGroups: ['authorization.k8s.io'],
      resources: ['subjectaccessreviews'],
      verbs: ['create'],
    },
    ...rulesFor(dryRun ? platform.apis : [], ['create', 'patch']),
  ];

  for (const kind of uniqueBy(
    observations.flatMap(o => o.kinds).filter(k => k.error && !toolOf(k)),
    kindKey,
  )) {
    caveats.push(
      `${kindKey(kind)} could not be read, so kinds composed beneath it may be left out.`,
    );
  }
  for (const api of platform.apis) {
    const isOpaque =
      frameworkOf(api).composes &&
      !api.settings.expects &&
      !api.definition?.childKinds &&
      api.compositions.every(c => c.composes.length === 0);
    if (isOpaque && views.every(view => view.resourcesOf(api).size === 0)) {
      caveats.push(
        `${labelOfApi(api)} has no instance yet, so its child kinds are not known. List them under "expects", or run this again later.`,
      );
    }
  }
  return {
    role: {
      apiVersion: 'rbac.authorization.k8s.io/v1',
      kind: 'ClusterRole',
      metadata: { name },
      rules,
    },
    caveats: unique(caveats),
  };
}
