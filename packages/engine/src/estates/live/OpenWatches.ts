// An API server checks a permission only when a watch starts, and a watch lasts minutes.
import { asList, asMappings, at, type Mapping } from '../../util/json/values';
import { RenewalPlan } from './RenewalPlan';
import type { Timing } from './timing';

/** How many watches that no rule explains are renewed at each check. */
const SAMPLE_SIZE = 8;
const COLLECTION_PATH = /^\/(?:api|apis\/([^/]+))\/.*\/([^/]+)$/;

/** The review must name a namespace, which need not exist. Only rules for the whole cluster apply in this one. */
const RULES_REVIEW = {
  apiVersion: 'authorization.k8s.io/v1',
  kind: 'SelfSubjectRulesReview',
  spec: { namespace: 'api-readiness-cluster-wide' },
};

export interface OpenWatch {
  path: string;
  endsAt: number;
  /** Ends the watch without an error, so that it is asked for again. */
  renew(): void;
}

function allowsWatch(rules: Mapping[], path: string): boolean {
  const [, group = '', resource] = COLLECTION_PATH.exec(path) ?? [];
  const has = (values: unknown, wanted: string) =>
    asList(values).some(value => value === wanted || value === '*');
  return rules.some(
    rule =>
      has(rule.resources, resource) &&
      has(rule.apiGroups, group) &&
      has(rule.verbs, 'watch') &&
      asList(rule.resourceNames).length === 0,
  );
}

/**
 * The open watches of one estate. It asks for our rules, and renews each watch that they no longer allow. The
 * server's answer to that renewal decides, so a review that is incomplete raises no false alarm.
 *
 * A cloud's IAM lists no rules. Of the watches that work without one, the few that would end next are renewed each
 * time, and all of them once any is refused.
 */
export class OpenWatches {
  readonly plan: RenewalPlan;
  readonly #open = new Set<OpenWatch>();
  /** The paths that no rule allowed at the last check. */
  #unexplained = new Set<string>();
  readonly #accepted = new Set<string>();
  #isSuspect = false;
  #timer?: NodeJS.Timeout;

  constructor(
    private readonly review: (request: Mapping) => Promise<Mapping>,
    private readonly timing: Timing,
  ) {
    this.plan = new RenewalPlan(timing.watchTime);
  }

  add(watch: OpenWatch): void {
    this.#open.add(watch);
    this.#schedule();
  }

  delete(watch: OpenWatch): void {
    this.#open.delete(watch);
  }

  noteAnswer({ path }: OpenWatch, status: number): void {
    if (status === 200) this.#accepted.add(path);
    else if (status === 403 && this.#accepted.delete(path))
      this.#isSuspect ||= this.#unexplained.has(path);
  }

  #schedule(): void {
    this.#timer ??= setTimeout(
      () => this.#check(),
      this.timing.reviewInterval * (0.8 + 0.2 * Math.random()),
    ).unref();
  }

  async #check(): Promise<void> {
    // After a review that fails, no rule is trusted, so all watches are renewed once.
    const rules = this.#open.size > 0 ? await this.#askForRules() : [];
    const open = [...this.#open];
    const unexplained = open.filter(({ path }) => !allowsWatch(rules, path));
    const due = new Set([
      ...unexplained.filter(
        ({ path }) => this.#isSuspect || !this.#unexplained.has(path),
      ),
      ...unexplained
        .toSorted((a, b) => a.endsAt - b.endsAt)
        .slice(0, SAMPLE_SIZE),
    ]);
    this.#unexplained = new Set(unexplained.map(({ path }) => path));
    this.#isSuspect = false;
    this.#timer = undefined;
    if (open.length > 0) this.#schedule();
    for (const watch of due) watch.renew();
  }

  #askForRules(): Promise<Mapping[]> {
    return this.review(RULES_REVIEW).then(
      answer => asMappings(at(answer, 'status', 'resourceRules')),
      () => [],
    );
  }
}
