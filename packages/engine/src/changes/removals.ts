import {
  nextStep,
  type Change,
} from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf } from '../ecosystems';
import { objectNameOf, type ApiDefinition } from '../model/definitions';
import type { EstateView } from '../model/EstateView';
import type { Resource } from '../model/observation';
import { about, AUTHOR, isSetAside, type ApiPair, type Sides } from './sides';
import { naming } from './naming';
import { describeLoss, instancesOf } from './users';

/** Something that an API loses, and what that does to the instances that use it. */
interface Removal {
  version?: string;
  lead: string;
  uses(instance: Resource): boolean;
  /** @param loss - What becomes of the resources that they compose. */
  harm(who: string, loss: string): string;
  action: string;
}

function definitionRemoval(
  before: ApiDefinition,
  replacement?: ApiDefinition,
): Removal {
  const { definitionName, keepsInstances, composes } = frameworkOf(before);
  const successor =
    replacement &&
    `${frameworkOf(replacement).definitionName} ${objectNameOf(replacement)}`;
  const removal = {
    lead: `The ${definitionName} ${objectNameOf(before)} is ${successor ? `replaced by another object, the ${successor}` : 'removed'}`,
    uses: () => true,
  };
  if (keepsInstances)
    return {
      ...removal,
      harm: who =>
        `Nothing would reconcile ${who} any more. If the controller may delete CRDs, they would be deleted.`,
      action: 'keep the definition until its instances are gone.',
    };
  // Crossplane 2.3 tries to delete them outside any namespace, and then waits.
  const wait =
    composes && before.namespaced && !before.isLegacy
      ? ' Until they are gone, the XRD may stay terminating, which cannot be undone.'
      : '';
  return {
    ...removal,
    harm: (who, loss) =>
      composes
        ? `That deletes ${who}, and all that they compose.${loss}${wait}`
        : `That deletes ${who}, and whatever their controller removes with them.`,
    action: replacement
      ? 'offer the new API under another kind or group, and keep the old definition until its instances have moved.'
      : 'keep the definition until its instances are gone.',
  };
}

const claimRemoval = ({ kind }: ApiDefinition): Removal => ({
  lead: `The XRD no longer offers the claim ${kind}`,
  uses: instance => instance.kind === kind,
  harm: who => `Once Crossplane restarts, nothing would reconcile ${who}.`,
  action: 'keep claimNames until the claims are gone.',
});

const versionRemoval = (version: string, stored: string): Removal => ({
  version,
  lead: `${version} is no longer served`,
  uses: ({ appliedAt = [] }) =>
    version === stored || appliedAt.includes(version),
  harm: who => `It is used by ${who}.`,
  action: `keep serving ${version} until its requests have moved to another version.`,
});

function removalsOf(
  before: ApiDefinition,
  pair: ApiPair,
  sides: Sides,
  view?: EstateView,
): Removal[] {
  const { api, after, successor } = pair;
  if (!successor) {
    const moved = sides.after.apis.find(
      other =>
        other.kind === api.kind &&
        other.location &&
        !sides.before.apis.some(({ id }) => id === other.id),
    );
    return [definitionRemoval(before, after ?? moved?.definition)];
  }
  const stored = (view?.definitionOf(api)?.definition ?? before).version;
  return [
    ...(before.compositeKind && !successor.compositeKind
      ? [claimRemoval(before)]
      : []),
    ...Object.keys(before.servedSchemas)
      .filter(version => !successor.servedSchemas[version])
      .map(version => versionRemoval(version, stored)),
  ];
}

/** The definition, claim or versions that a change takes from an API. Without a `view`, whether they are in use is unknown. */
export function removals(
  pair: ApiPair,
  sides: Sides,
  estate?: string,
  view?: EstateView,
): Change[] {
  const { api, before, after } = pair;
  if (!before) return [];
  const subject = about(api, estate);
  if (!after && isSetAside(api, sides))
    return [
      {
        code: 'api-removed',
        effect: 'notice',
        ...subject,
        message: 'This API is set aside, so it is no longer offered or judged.',
      },
    ];

  return removalsOf(before, pair, sides, view).flatMap(
    ({ version, lead, uses, harm, action }): Change[] => {
      const code = version ? 'version-removed' : 'api-removed';
      const instances = view ? instancesOf(before, view) : [];
      const users = instances.filter(uses);
      if (view && users.length > 0) {
        const { who, ...named } = naming(users, 'instance');
        const message = `${lead}. ${harm(who, version ? '' : describeLoss(users, view).text)}`;
        return [
          {
            code,
            effect: 'breaks',
            ...subject,
            message,
            ...nextStep(AUTHOR, action),
            version,
            ...named,
          },
        ];
      }

      const notice = { effect: 'notice' as const, ...subject, version };
      const isKnown =
        view && (frameworkOf(before).isAbsent(api, view) || !view.errorOf(api));
      if (
        isKnown &&
        (!version || instances.every(({ appliedAt }) => appliedAt))
      )
        return [
          {
            code,
            ...notice,
            message: `${lead}. No instance on this estate uses it.`,
          },
        ];
      const risk = version ? '' : ` ${harm('any instances', '')}`;
      return [
        { code, ...notice, message: `${lead}.${risk}` },
        {
          code: 'not-checked',
          ...notice,
          message: `Whether instances use ${version ?? 'it'} was not checked, since ${isKnown ? 'some instances do not record which version they were applied with' : 'the instances were not read'}.`,
        },
      ];
    },
  );
}
