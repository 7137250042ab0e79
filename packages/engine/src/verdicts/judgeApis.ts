import type { EstateView } from '../model/EstateView';
import type { ApiJudge } from './ApiJudge';
import { inDependencyOrder } from './dependencyOrder';
import type { ApiTrees } from './InstanceIndex';
import type { EstateAssessment } from './types';

type Verdicts = Pick<EstateAssessment, 'apis' | 'verdictBases'>;

interface Options {
  judge: ApiJudge;
  view: EstateView;
  time: number;
  previous?: EstateAssessment;
  isOutdated(apiTrees: ApiTrees): boolean;
}

/** Judges the outdated APIs, and those that compose them. The others keep their objects. */
export function* judgeApis(
  all: ApiTrees[],
  { judge, view, time, previous, isOutdated }: Options,
): Generator<unknown, Verdicts> {
  const { apis, verdictBases }: Verdicts = { apis: {}, verdictBases: {} };
  const judged = new Set<string>();
  for (const apiTrees of all.filter(isOutdated)) apiTrees.composes = undefined;
  for (const [apiTrees, composed] of inDependencyOrder(all, view)) {
    const { id } = apiTrees.api;
    const readiness = previous?.apis[id];
    if (
      readiness &&
      !isOutdated(apiTrees) &&
      !composed.some(({ api }) => judged.has(api.id))
    ) {
      apis[id] = readiness;
      verdictBases[id] = previous.verdictBases[id];
      continue;
    }
    [apis[id], verdictBases[id]] = judge.judge(
      apiTrees,
      time,
      readiness && { ...readiness, observedAt: previous.observedAt },
      composed.map(one => ({ ...one, readiness: apis[one.api.id] })),
    );
    yield judged.add(id);
  }
  return { apis, verdictBases };
}
