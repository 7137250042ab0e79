import type { ApiDefinition } from '../model/definitions';
import type { EstateView } from '../model/EstateView';
import { unique } from '../util/json/values';
import type { Choice, Cohort, InstanceSet } from './InstanceSet';

const proofIn = (cohorts: Cohort[]) =>
  cohorts.reduce((sum, { proof }) => sum + proof, 0);

const isOnAnother = (
  { composition, hasSelector }: Choice,
  named: string | undefined,
) =>
  named !== undefined &&
  composition !== undefined &&
  composition !== named &&
  !hasSelector;

/** Tells the instances that run what a new request would get from those on an older revision, or on a former default Composition. */
export class Revisions {
  /** The healthy instances that run something else. They prove nothing. */
  readonly outdatedHealthy: number;
  /** The healthy instances that run what a new request would get. */
  readonly provenBy: number;
  /** What a new request would get, in words. Empty unless some instance runs something else. */
  readonly latest: string[];
  /** The revisions that a later one has replaced, each with the latest in words. */
  readonly #replaced = new Map<string | undefined, string>();
  /** The default Composition, while only other Compositions have a healthy instance. */
  readonly #unprovenDefault?: string;

  constructor(
    definition: ApiDefinition | undefined,
    { cohorts }: InstanceSet,
    view: EstateView,
  ) {
    const { selection } = definition ?? {};
    const all = selection?.hasRevisionSelector
      ? []
      : view.all('composition-revision');
    for (const { heldAt } of cohorts) {
      const held = heldAt && all.find(({ name }) => name === heldAt);
      if (!held) continue;
      const latest = Math.max(
        ...all
          .filter(({ composition }) => composition === held.composition)
          .map(({ number }) => number),
      );
      if (held.number < latest)
        this.#replaced.set(
          heldAt,
          `revision ${latest} of the Composition ${held.composition}`,
        );
    }

    // An instance with a selector shows what another request with that selector would get.
    const named = selection?.enforced ?? selection?.default;
    const working = cohorts.filter(
      cohort => cohort.proof > 0 && this.isCurrent(cohort),
    );
    if (
      working.length > 0 &&
      working.every(cohort => isOnAnother(cohort, named))
    )
      this.#unprovenDefault = named;

    const outdated = cohorts.filter(cohort => !this.isCurrent(cohort));
    this.outdatedHealthy = proofIn(outdated);
    this.provenBy = proofIn(cohorts) - this.outdatedHealthy;
    this.latest = this.#unprovenDefault
      ? [`the Composition ${this.#unprovenDefault}`]
      : unique([...this.#replaced.values()]).sort();
  }

  isCurrent(choice: Choice): boolean {
    return (
      !this.#replaced.has(choice.heldAt) &&
      !isOnAnother(choice, this.#unprovenDefault)
    );
  }
}
