import type {
  Instance,
  NodeState,
} from 'backstage-plugin-api-readiness-common';
import { compareNames } from '../util/strings/phrases';
import { unique } from '../util/json/values';
import type { CheckContext, VerdictBasis, Proof } from './types';

function proofBy({ nodes }: Instance): Proof {
  const kindsIn = (state: NodeState) =>
    unique(
      nodes
        .filter(node => !node.vendor && node.state === state)
        .map(node => node.kind),
    );
  return {
    ready: kindsIn('ready'),
    present: kindsIn('exists'),
    skipped: kindsIn('skipped'),
    vouched: unique(nodes.filter(node => node.vendor).map(node => node.kind)),
  };
}

export function verdictBasisOf({
  api,
  instances,
  packages,
  needs,
}: CheckContext): VerdictBasis {
  const fixes = api.registeredDefects.flatMap(
    ({ fixedIn }) => fixedIn?.package ?? [],
  );
  const names = unique(
    [...needs, ...fixes].map(name => packages.find(name)?.name ?? name),
  );
  const healthy = instances.example;
  return {
    packages: names.sort(compareNames).flatMap(name => {
      const image = packages.find(name)?.running;
      return image ? [{ name, image }] : [];
    }),
    proof: healthy && proofBy(healthy),
  };
}
