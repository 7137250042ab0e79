import {
  countOf,
  nextStep,
  type Change,
} from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf } from '../ecosystems';
import { compositeOf, type ApiDefinition } from '../model/definitions';
import type { EstateView } from '../model/EstateView';
import type { Resource } from '../model/observation';
import { compareNames, listOf } from '../util/strings/phrases';
import { about, isSetAside, pairApis, type Sides } from './sides';

const MAX_NAMED = 100;

/** An API's instances. For an API with claims, unclaimed composites count too. */
export function instancesOf(
  definition: ApiDefinition,
  view: EstateView,
): Resource[] {
  const requests = [...view.resourcesOf(definition)];
  if (!definition.compositeKind) return requests;
  const claimed = new Set(
    requests.flatMap(({ children }) => children.map(({ name }) => name)),
  );
  const composites = [...view.resourcesOf(compositeOf(definition))];
  return [...requests, ...composites.filter(({ name }) => !claimed.has(name))];
}

function inUse(users: Resource[], lead: string, action: string) {
  const requests = users
    .map(({ name, namespace }) => ({ name, namespace }))
    .sort((a, b) => compareNames(a.name, b.name));
  const names = requests.map(({ name, namespace }) =>
    namespace ? `${namespace}/${name}` : name,
  );
  return {
    effect: 'breaks' as const,
    message: `${lead}, and ${countOf(users.length, 'instance uses', 'instances use')} it: ${listOf(names)}.`,
    ...nextStep('Author of the change', action),
    count: users.length,
    requests: requests.slice(0, MAX_NAMED),
  };
}

/** The APIs and versions that a change removes. Without a `view`, whether they are in use is unknown. */
export function removals(
  sides: Sides,
  estate?: string,
  view?: EstateView,
): Change[] {
  return pairApis(sides, estate).flatMap(({ api, before, after }) => {
    if (!before) return [];
    const versions = Object.keys(before.servedSchemas).filter(
      version => !after?.servedSchemas[version],
    );
    if (after && versions.length === 0) return [];
    const subject = about(api, estate);
    if (!after && isSetAside(api, sides))
      return {
        code: 'api-removed',
        effect: 'notice',
        ...subject,
        message: 'This API is set aside, so it is no longer offered or judged.',
      };

    const isKnown =
      view && (frameworkOf(before).isAbsent(api, view) || !view.errorOf(api));
    const instances = view ? instancesOf(before, view) : [];
    const stored = (view?.definitionOf(api)?.definition ?? before).version;
    return (after ? versions : [undefined]).flatMap((version): Change[] => {
      const code = version ? 'version-removed' : 'api-removed';
      const lead = version
        ? `${version} is no longer served`
        : 'Its definition is removed';
      const users = instances.filter(
        instance =>
          !version ||
          version === stored ||
          instance.appliedAt?.includes(version),
      );
      const action = version
        ? `keep serving ${version} until its requests have moved to another version.`
        : 'keep the definition until its instances are gone, since removing it can delete them.';
      if (users.length > 0)
        return [{ code, ...inUse(users, lead, action), ...subject, version }];
      const notice = { effect: 'notice' as const, ...subject, version };
      return isKnown && instances.every(({ appliedAt }) => appliedAt)
        ? [
            {
              code,
              ...notice,
              message: `${lead}. No instance on this estate uses it.`,
            },
          ]
        : [
            { code, ...notice, message: `${lead}.` },
            {
              code: 'not-checked',
              ...notice,
              message: `Whether instances use ${version ?? 'it'} was not checked, since ${isKnown ? 'some instances do not record which version they were applied with' : 'the instances were not read'}.`,
            },
          ];
    });
  });
}
