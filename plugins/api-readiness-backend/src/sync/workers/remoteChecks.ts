// A module's check is a function in the main thread, so a worker sends its view there.
import type {
  CheckFinding,
  CheckView,
  InstanceView,
  ReadinessCheck,
} from 'api-readiness-engine';

type Instances = NonNullable<CheckView['instances']>;

/** The unhealthy instances may be many, so they are copied only for a check that reads them. */
export type SentView = Omit<CheckView, 'instances'> & {
  instances?: Pick<Instances, 'counts'> & Partial<Instances>;
};

/** The findings name instances by their places in the view. They are not validated yet. */
export type CheckAnswer = { findings: unknown } | 'needs-instances';

function deepFreeze<T>(value: T): T {
  if (typeof value === 'object' && value && !Object.isFrozen(value))
    Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

/** Leaves what is malformed as it is, for the engine to refuse. */
function mapInstances<T>(findings: unknown, map: (given: T) => unknown) {
  if (!Array.isArray(findings)) return findings;
  return findings.map(finding =>
    Array.isArray(finding?.instances)
      ? { ...finding, instances: finding.instances.map(map) }
      : finding,
  );
}

/** Runs in the main thread. */
export function answerCheck(
  check: ReadinessCheck,
  sent: SentView,
): CheckAnswer {
  const { instances, ...rest } = deepFreeze(sent);
  let needsInstances = false;
  const view = Object.freeze({
    ...rest,
    instances:
      instances &&
      Object.freeze({
        counts: instances.counts,
        get unhealthy() {
          needsInstances = !instances.unhealthy;
          return instances.unhealthy ?? [];
        },
      }),
  });
  try {
    const findings = check.run(view);
    const places = new Map(instances?.unhealthy?.map((one, i) => [one, i]));
    if (!needsInstances)
      return {
        findings: mapInstances(findings, (one: InstanceView) =>
          places.get(one),
        ),
      };
  } catch (error) {
    if (!needsInstances) throw error;
  }
  return 'needs-instances';
}

/** Stands for a check in a worker. */
export function remoteCheck(
  id: string,
  ask: (id: string, view: SentView) => CheckAnswer,
): ReadinessCheck {
  return {
    id,
    run(view) {
      const { instances } = view;
      const { healthy, ...others } = instances?.counts ?? {};
      const mayBeMany = instances && Object.values(others).some(Boolean);
      let answer = mayBeMany
        ? ask(id, { ...view, instances: { counts: instances.counts } })
        : 'needs-instances';
      if (answer === 'needs-instances') answer = ask(id, view);
      return mapInstances(
        answer === 'needs-instances' ? undefined : answer.findings,
        (place: number) => instances?.unhealthy[place],
      ) as CheckFinding[];
    },
  };
}
