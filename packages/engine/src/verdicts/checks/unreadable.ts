import {
  nextStep,
  type Finding,
  type NextStep,
  type SourceError,
} from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf } from '../../ecosystems';
import { EVENT, RBAC_KINDS } from '../../estates/kinds';
import { compositeOf } from '../../model/definitions';
import { CRD, kindKey, type GroupKind } from '../../model/kinds';
import { uniqueBy } from '../../util/json/values';
import { listOf } from '../../util/strings/phrases';
import { ruleKey } from '../planFor';
import type { Check, CheckContext, RulingContext } from '../types';

export function unreadableFinding(
  { message, next, step, actor, detail }: SourceError & NextStep,
  lead = '',
): Finding {
  const details = detail
    ? [{ summary: 'The error', error: detail }]
    : undefined;
  return {
    code: 'unreadable',
    effect: 'notice',
    message: `${lead}${message}`,
    next,
    step,
    actor,
    details,
  };
}

function kindFindings(kinds: GroupKind[], { view }: CheckContext): Finding[] {
  const failed = uniqueBy(kinds, kindKey).flatMap(kind => {
    const error = view.errorOf(kind);
    return error ? [{ kind, error }] : [];
  });
  return [...Map.groupBy(failed, ({ error }) => error.message).values()].map(
    group => ({
      ...unreadableFinding(
        group[0].error,
        `${listOf(group.map(({ kind }) => kind.kind))} objects could not be read. `,
      ),
      details: group.slice(0, 20).map(({ kind, error }) => ({
        summary: kindKey(kind),
        error: error.detail,
      })),
    }),
  );
}

/**
 * Unreadable kinds that could hide a block, or hide every instance. With any of these, the verdict is unknown
 * unless it is blocked.
 */
export const blindSpots: Check = context => {
  const { api, installed, needs, packages } = context;
  const fixes = api.registeredDefects.flatMap(({ fixedIn, when }) =>
    fixedIn && !when ? [fixedIn.package] : [],
  );
  const kinds = [
    ...frameworkOf(installed?.definition ?? api).essentialKinds,
    api,
    compositeOf(api),
    ...[...needs, ...fixes].flatMap(name => packages.unreadableKinds(name)),
  ];
  return [
    ...kindFindings(kinds, context),
    ...api.doubts
      .filter(warning => warning.blind)
      .map(warning => unreadableFinding(warning)),
  ];
};

function ruleFindings({ api, view, instances, team }: CheckContext): Finding[] {
  if (instances.size === 0) return [];
  return api.registeredDefects
    .filter(defect => defect.when)
    .flatMap(defect => {
      const lead = `Requests were not checked for the defect "${defect.id}". `;
      if (!view.observation.rules.includes(ruleKey(api, defect))) {
        return unreadableFinding(
          {
            message: 'The snapshot was taken without its rule.',
            ...nextStep(team, 'take the snapshot again, with --repo.'),
          },
          lead,
        );
      }
      if (!instances.couldNotEvaluate(defect.id)) return [];
      return unreadableFinding(
        {
          message: 'Its "when" rule fails on some of them.',
          ...nextStep(team, "correct the rule's types in the register."),
        },
        lead,
      );
    });
}

/** A defect's signature may be in a Warning event alone. */
export function needsEvents({ api, instances }: RulingContext): boolean {
  return (
    instances.counts.failing > 0 &&
    api.registeredDefects.some(({ signature, when }) => signature && !when)
  );
}

/** Unreadable kinds and unevaluated rules that hide only some of the evidence. */
export const partlyUnreadable: Check = context => {
  const unread = context.instances.notable.flatMap(({ nodes }) =>
    nodes.filter(node => node.state === 'unknown' && node.group !== undefined),
  );
  const kinds = unread.map(({ group = '', kind }) => ({ group, kind }));
  if (needsEvents(context)) kinds.push(EVENT);
  const { type, isOptional, essentialKinds } = frameworkOf(context.api);
  // The framework's definitions were unreadable, so the API was judged by its CRD alone.
  if (
    isOptional &&
    context.installed &&
    context.installed.definition.type !== type
  )
    kinds.push(...essentialKinds);
  return [
    ...kindFindings(
      frameworkOf(context.api).composes ? kinds : [CRD, ...kinds],
      context,
    ),
    ...ruleFindings(context),
  ];
};

/** For an API whose access would have been checked. A kubectl snapshot without RBAC leaves it unchecked by choice. */
export const unreadRbac: Check = context => {
  const { api, access } = context;
  const matters =
    frameworkOf(api).controller ||
    api.settings.controller ||
    api.knowledge.narrowings.some(({ exposes }) => exposes);
  return access || !matters
    ? []
    : kindFindings(RBAC_KINDS, context).map(finding => ({
        ...finding,
        message: `Access was not checked. ${finding.message}`,
      }));
};
