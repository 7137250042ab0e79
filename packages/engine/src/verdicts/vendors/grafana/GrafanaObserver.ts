import type { FieldPick } from '../../../estates/plan';
import type { VendorView } from '../../trees/vendor';
import type { VendorObserver } from '../types';
import {
  GrafanaStack,
  type GrafanaCollection,
  type GrafanaStackOptions,
} from './GrafanaStack';

/** A stack, and the managed resources that belong to it. An absent list matches every resource. @public */
export interface ObservedStack extends GrafanaStackOptions {
  estates?: string[];
  namespaces?: string[];
  providerConfigs?: string[];
}

const GROUPS = ['oss.grafana.m.crossplane.io', 'oss.grafana.crossplane.io'];
const KINDS = new Map<string, { collection: GrafanaCollection; label: string }>(
  [
    [
      'ConnectionV0Alpha1',
      { collection: 'connections', label: 'Grafana connection' },
    ],
    [
      'RepositoryV0Alpha1',
      { collection: 'repositories', label: 'Grafana repository' },
    ],
  ],
);

const inProviders = (...path: string[]) =>
  ['forProvider', 'initProvider'].map(section => ['spec', section, ...path]);

const PICK: FieldPick = {
  kinds: GROUPS.flatMap(group =>
    [...KINDS.keys()].map(kind => ({ group, kind })),
  ),
  fields: {
    uid: inProviders('metadata', 'uid'),
    intervalSeconds: inProviders('spec', 'sync', 'intervalSeconds'),
    providerConfig: [['spec', 'providerConfigRef', 'name']],
  },
};

function describeInterval(
  asked: unknown,
  running: number | undefined,
): string[] {
  if (running === undefined) return [];
  return [
    typeof asked === 'number' && asked !== running
      ? `asked for ${asked} seconds, running at ${running}`
      : `syncs every ${running} seconds`,
  ];
}

const isAmong = (wanted: string[] | undefined, value: unknown) =>
  !wanted || wanted.some(one => one === value);

/** Adds the health that Grafana reports for Git Sync connections and repositories to their trees. @public */
export class GrafanaObserver implements VendorObserver {
  readonly vendor: string = 'Grafana';
  readonly kinds = PICK.kinds;
  readonly fields = PICK.fields;
  readonly #stacks: { scope: ObservedStack; stack: GrafanaStack }[];

  constructor(stacks: ObservedStack[]) {
    this.#stacks = stacks.map(scope => ({
      scope,
      stack: new GrafanaStack(scope),
    }));
  }

  async refresh(estate: string): Promise<void> {
    await Promise.all(
      this.#stacksOf(estate).map(({ stack }) => stack.refresh()),
    );
  }

  viewFrom(estate: string): VendorView {
    const stacks = this.#stacksOf(estate);
    return {
      revision: stacks.map(({ stack }) => stack.revision).join(),
      reportOn({ group, kind, namespace, picked }) {
        const known = GROUPS.includes(group) ? KINDS.get(kind) : undefined;
        if (!known || !picked) return undefined;
        const { uid, intervalSeconds, providerConfig = 'default' } = picked;
        const found = stacks.find(
          ({ scope }) =>
            isAmong(scope.namespaces, namespace) &&
            isAmong(scope.providerConfigs, providerConfig),
        );
        if (!found) return undefined;

        const node = {
          vendor: 'Grafana',
          kind: known.label,
          name: uid?.toString(),
        };
        const listing = found.stack.listing(known.collection);
        if ('error' in listing)
          return {
            ...node,
            state: 'unknown',
            summary: 'Grafana could not be read',
            message: listing.error,
          };
        if (!node.name)
          return {
            ...node,
            state: 'unknown',
            summary: 'The managed resource has no uid to look for',
          };
        const object = listing.reports.get(node.name);
        if (!object)
          return {
            ...node,
            state: 'missing',
            summary: 'Grafana does not have it',
          };
        const summary = [
          ...object.facts,
          ...describeInterval(intervalSeconds, object.intervalSeconds),
        ].join('; ');
        return {
          ...node,
          state: object.state,
          summary,
          message: object.message,
        };
      },
    };
  }

  #stacksOf(estate: string) {
    return this.#stacks.filter(({ scope }) => isAmong(scope.estates, estate));
  }
}
