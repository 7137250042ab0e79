import {
  countOf,
  nextStep,
  REQUESTERS,
} from 'backstage-plugin-api-readiness-common/internal';
import {
  deprecationsOf,
  preferredVersion,
} from '../../repository/servedSchema';
import { groupEvidence } from '../details';
import type { Check, CheckContext } from '../types';

/** Says that nobody uses a version only if every instance was seen to be applied at another. */
function usageOf(
  count: number,
  { api, view, instances }: CheckContext,
): { usage: string; isUnused: boolean } {
  const { appliedAtUnknown: unknown } = instances;
  const isUnread = Boolean(view.errorOf(api));
  const sentences = [
    count > 0 &&
      `${countOf(count, 'instance is', 'instances are')} still applied at it.`,
    unknown > 0 &&
      `For ${countOf(unknown, 'instance')}, the applied version is not known.`,
    isUnread && 'Its instances could not be read.',
  ].filter(Boolean);
  return {
    usage: sentences.join(' ') || 'No instance is applied at it.',
    isUnused: sentences.length === 0,
  };
}

export const versionDeprecated: Check = context => {
  const { api, installed, instances, team } = context;
  if (!installed?.definition.deprecated) return [];
  const { definition } = installed;
  const deprecations = deprecationsOf(definition, api.kind);
  const preferred = preferredVersion(definition, api.kind);

  function stepFor(version: string, isUsed: boolean, isUnused: boolean) {
    if (deprecations.has(preferred))
      return nextStep(
        team,
        'serve a version that is not deprecated, or say in the warning which API replaces this one.',
      );
    if (isUsed)
      return nextStep(
        REQUESTERS,
        `move each manifest from ${version} to \`apiVersion: ${api.group}/${preferred}\`.`,
      );
    if (!isUnused)
      return nextStep(
        team,
        `search the requests' manifests for \`${api.group}/${version}\` before you stop serving it.`,
      );
    return nextStep(
      team,
      version === definition.version
        ? `store ${preferred} in place of ${version}, so that it can be retired.`
        : `set \`served: false\` on ${version} once no estate uses it.`,
    );
  }

  return [...deprecations].map(([version, deprecation]) => {
    const users = instances.appliedAt(version);
    const { usage, isUnused } = usageOf(users.length, context);
    const summary = `Applied at ${version}`;
    return {
      code: 'version-deprecated',
      effect: 'notice',
      message: `${deprecation} ${usage}`,
      ...stepFor(version, users.length > 0, isUnused),
      ...(users.length > 0 &&
        groupEvidence(users.map(instance => ({ instance, summary })))),
    };
  });
};
