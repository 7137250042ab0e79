// What a change to a Composition, or to a kro graph, does to the instances that use it.
import {
  countOf,
  nextStep,
  type Change,
} from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf } from '../ecosystems';
import { compositeOf, type Composition } from '../model/definitions';
import type { EstateView } from '../model/EstateView';
import { isSameKind, kindKey, type GroupKind } from '../model/kinds';
import type { Resource } from '../model/observation';
import { uniqueBy } from '../util/json/values';
import { listOf } from '../util/strings/phrases';
import { compositionChoiceOf } from '../verdicts/instances';
import type { Edit } from './edits';
import { about, AUTHOR, notChecked, type ApiPair, type Sides } from './sides';
import { naming } from './naming';
import { describeLoss, instancesOf } from './users';

type Details = Omit<Change, 'api' | 'estate'>;

/** The instances that use something, on an estate where they could be read. */
interface Usage {
  following: Resource[];
  held: Resource[];
  view: EstateView;
}

const without = (kinds: GroupKind[], others: GroupKind[]) =>
  kinds.filter(kind => !others.some(other => isSameKind(kind, other)));

const kindsOf = ({ before, after }: Edit<Composition>): Sides<GroupKind[]> => ({
  before: before.flatMap(({ composes }) => composes),
  after: after.flatMap(({ composes }) => composes),
});

const graphKindsOf = ({ before, after }: ApiPair): Sides<GroupKind[]> => ({
  before: before?.childKinds ?? [],
  after: after?.childKinds ?? [],
});

/** The kinds that an API visibly starts composing. */
export const startedKinds = (
  pair: ApiPair,
  edits: Edit<Composition>[],
): GroupKind[] =>
  [graphKindsOf(pair), ...edits.map(kindsOf)].flatMap(({ before, after }) =>
    without(after, before),
  );

function describeKinds({ before, after }: Sides<GroupKind[]>): string {
  const [started, stopped] = [
    without(after, before),
    without(before, after),
  ].map(kinds => uniqueBy(kinds, kindKey));
  const moves = stopped.flatMap(from => {
    const to = started.find(({ kind }) => kind === from.kind);
    return to ? { from, to } : [];
  });
  const moved = moves.flatMap(({ from, to }) => [from, to]);
  const say = (verb: string, kinds: GroupKind[]) => {
    const names = without(kinds, moved).map(kindKey);
    return names.length > 0 ? ` It ${verb} ${listOf(names, 6)}.` : '';
  };
  return [
    ...[
      ...Map.groupBy(
        moves,
        ({ from, to }) =>
          `from ${from.group || 'core'} to ${to.group || 'core'}`,
      ),
    ].map(
      ([route, alike]) =>
        ` It moves ${listOf(
          alike.map(({ to }) => to.kind),
          6,
        )} ${route}.`,
    ),
    say('starts composing', started),
    // A function's code may still compose them.
    say(
      after.length > 0
        ? 'stops composing'
        : 'now shows no kinds, so it may stop composing',
      stopped,
    ),
  ].join('');
}

function describeUptake({ following, held }: Usage): string {
  const taken =
    following.length > 0
      ? `${naming(following, 'instance').who} will take it`
      : 'No instance will take it';
  return ` ${taken}${held.length > 0 ? `, and ${countOf(held.length, 'is', 'are')} held at a revision` : ''}.`;
}

function edited(
  lead: string,
  kinds: Sides<GroupKind[]>,
  usage?: Usage,
): Details {
  const { count, requests } = naming(usage?.following ?? [], 'instance');
  const loss =
    usage && kinds.after.length > 0
      ? describeLoss(
          usage.following,
          usage.view,
          without(kinds.before, kinds.after),
        )
      : undefined;
  return {
    // It does not break, since there would be no other way to retire a resource.
    code: loss?.destroys ? 'resources-destroyed' : 'composition-changed',
    effect: 'notice',
    message: `${lead}.${usage ? describeUptake(usage) : ''}${describeKinds(kinds)}${loss?.text ?? ''}`,
    ...(loss?.destroys &&
      nextStep(
        AUTHOR,
        'if they must stay, first leave Delete out of their managementPolicies, in a change of its own.',
      )),
    ...(usage && { count, requests }),
  };
}

function removed(name: string, added: string[], usage?: Usage): Details {
  const lead = `The Composition ${name} is removed${added.length > 0 ? `, and ${listOf(added)} added` : ''}`;
  // Its revisions are deleted with it, so held instances fail too.
  const users = usage ? [...usage.following, ...usage.held] : [];
  if (users.length === 0)
    return {
      code: 'composition-removed',
      effect: 'notice',
      message: `${lead}. ${usage ? 'No instance on this estate uses it.' : 'Any instance that uses it would stop reconciling.'}`,
    };
  const { who, ...named } = naming(users, 'instance');
  return {
    code: 'composition-removed',
    effect: 'breaks',
    message: `${lead}. An instance keeps the name that it selected, so ${who} would stop reconciling.`,
    ...nextStep(
      AUTHOR,
      `keep ${name} until each instance's compositionRef names another Composition.`,
    ),
    ...named,
  };
}

const typeOf = ({ composite, version }: Composition) =>
  `${composite.kind} ${composite.group}/${version}`;

function retyped(
  { name, before, after }: Edit<Composition>,
  view: EstateView,
): Details | undefined {
  const installed = view.all('composition').find(item => item.name === name);
  const current = installed?.version ? installed : before[0];
  const [next] = after;
  if (
    after.length > 1 ||
    [current, ...before].some(old => typeOf(old) === typeOf(next))
  )
    return undefined;
  return {
    code: 'update-refused',
    effect: 'breaks',
    message: `The API server would not take the Composition ${name}: spec.compositeTypeRef cannot change from ${typeOf(current)} to ${typeOf(next)}.`,
    ...nextStep(
      AUTHOR,
      `add a Composition under a new name, or have your GitOps tool delete and recreate ${name}, which also deletes its revisions.`,
    ),
  };
}

/**
 * @param edits - The API's Compositions that change.
 * @param view - Without an `estate`, one that runs the base.
 */
export function compositionChanges(
  pair: ApiPair,
  edits: Edit<Composition>[],
  estate: string | undefined,
  view: EstateView,
): Change[] {
  const { api, before, after } = pair;
  const definition = before ?? view.definitionOf(api)?.definition;
  // A new or removed API is reported as a whole.
  if (
    !definition ||
    (before && !pair.successor) ||
    (estate && frameworkOf(api).isAbsent(api, view))
  )
    return [];
  const enforced = (after ?? definition).selection?.enforced;
  const isEnforcedNow = enforced && !definition.selection?.enforced;
  const hasNewGraph =
    before?.graph?.digest !== after?.graph?.digest && before && after;
  if (edits.length === 0 && !isEnforcedNow && !hasNewGraph) return [];

  const isRead =
    estate && !view.errorOf(api) && !view.errorOf(compositeOf(definition));
  const instances = instancesOf(definition, view)
    .filter(({ deleting }) => !deleting)
    .map(root => ({ root, ...compositionChoiceOf(root, api, view) }));
  function usageOf(uses: (name?: string) => boolean): Usage | undefined {
    const users = instances.filter(({ name }) => uses(name));
    const rootsOf = (isHeld: boolean) =>
      users.filter(({ heldAt }) => !!heldAt === isHeld).map(({ root }) => root);
    return isRead
      ? { following: rootsOf(false), held: rootsOf(true), view }
      : undefined;
  }

  const added = edits
    .filter(edit => edit.before.length === 0)
    .map(({ name }) => name);
  const found = edits.flatMap((edit): Details[] => {
    const { name } = edit;
    const lead = `The Composition ${name} is ${edit.before.length > 0 ? 'edited' : 'added'}`;
    // Crossplane moves every instance to the enforced Composition.
    const usage = usageOf(
      used => used === name && (!isEnforcedNow || enforced === name),
    );
    if (edit.after.length === 0) return [removed(name, added, usage)];
    if (edit.before.length > 0)
      return [retyped(edit, view) ?? edited(lead, kindsOf(edit), usage)];
    return edits.some(other => other.after.length === 0)
      ? []
      : [edited(lead, kindsOf(edit))];
  });
  if (hasNewGraph)
    found.push(
      edited(
        'The graph is edited',
        graphKindsOf(pair),
        usageOf(() => true),
      ),
    );
  if (isEnforcedNow) {
    const others = (all: Composition[]) =>
      all.filter(({ name }) => name !== enforced);
    const kinds = kindsOf({
      name: enforced,
      isChanged: true,
      before: others(view.compositionsOf(definition)),
      after: api.compositions.filter(({ name }) => name === enforced),
    });
    found.push(
      edited(
        `The Composition ${enforced} is now enforced`,
        kinds,
        usageOf(used => used !== enforced),
      ),
    );
  }

  const subject = about(api, estate);
  return [
    ...found.map(details => ({ ...details, ...subject })),
    ...(estate && !isRead
      ? [
          notChecked(
            'Its instances could not be read, so which of them the change affects was not checked.',
            subject,
          ),
        ]
      : []),
  ];
}
