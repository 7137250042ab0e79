import {
  deliveryObjectName,
  isStuck,
  type Delivery,
  type Finding,
} from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf } from '../../ecosystems';
import {
  deliveryStep,
  describeDelivery,
} from '../../ecosystems/delivery/wording';
import { unique } from '../../util/json/values';
import { listOf } from '../../util/strings/phrases';
import { diagnoseSetup } from '../diagnoseSetup';
import type { PackageState } from '../packages';
import type { Check, CheckContext } from '../types';
import { describeDrift } from './pins';
import { schemaDifferences } from './schemaDrift';

/** Something that Git has and the estate lacks. */
interface Lack {
  delivery?: Delivery;
  text: string;
  package?: string;
}

const lackOf = ({ name, pinned, running, delivery }: PackageState): Lack => ({
  delivery,
  package: name,
  text:
    pinned && running
      ? describeDrift({ name, pinned, running })
      : `${name} is pinned in Git and does not run`,
});

function packageLacks({ api, needs, packages }: CheckContext): Lack[] {
  const fixes = api.registeredDefects
    .filter(defect => !defect.when && !packages.runsFixOf(defect))
    .flatMap(({ fixedIn }) => fixedIn?.package ?? []);
  return unique(
    [...needs, ...fixes].flatMap(name => packages.find(name) ?? []),
  ).map(lackOf);
}

/** One finding for each stuck GitOps object, however many packages and definitions wait on it. */
function findingsFor(lacks: Lack[], context: CheckContext): Finding[] {
  const stuck = lacks.flatMap(({ delivery, ...lack }) =>
    delivery && isStuck(delivery) ? [{ ...lack, delivery }] : [],
  );
  return [
    ...Map.groupBy(stuck, ({ delivery }) =>
      deliveryObjectName(delivery.cause ?? delivery),
    ).values(),
  ].flatMap(group => {
    const [{ delivery }] = group;
    const cargo = group.map(lack => lack.package ?? 'the definition');
    const step = deliveryStep(delivery, context.team, listOf(cargo))?.step;
    if (!step) return [];
    const packages = group.flatMap(lack => lack.package ?? []);
    const { state, since, revision, message } = delivery;
    const summary = [
      describeDelivery(delivery),
      since && `, since ${since.slice(0, 16).replace('T', ' ')} UTC`,
      revision && state !== 'held' && `. Last applied: ${revision}`,
    ];
    const details = [
      { summary: summary.filter(Boolean).join(''), error: message },
    ];
    const advice = {
      otherwise: step.action,
      outcome: `${deliveryObjectName(delivery)} can then apply ${listOf(cargo)}.`,
    };
    // In any other state, the message is left over from an earlier attempt.
    const isError = state === 'failing' || state === 'waiting-on-dependency';
    return {
      code: 'delivery-stuck',
      effect: 'notice',
      message: `${describeDelivery(delivery)}: ${listOf(group.map(({ text }) => text))}.`,
      ...diagnoseSetup(isError ? details : [], advice, context),
      ...(!isError && { details }),
      packages: packages.length > 0 ? packages : undefined,
      delivery,
    };
  });
}

export const deliveryStuck: Check = context => {
  const { api, deliveries } = context;
  const lacks = packageLacks(context);
  const differences = schemaDifferences(context);
  if (differences.length > 0)
    lacks.push({
      delivery: deliveries.ofDefinition(api),
      text: `the estate's schema differs from the one in Git (${listOf(differences)})`,
    });
  return findingsFor(lacks, context);
};

/** For an API that is not installed. Its file may be left out on purpose, so the finding states its evidence. */
export const installStuck: Check = context => {
  const { api, deliveries, packages } = context;
  return findingsFor(
    [
      ...packages.configurationsOf(api).map(lackOf),
      {
        delivery: deliveries.ofDefinition(api),
        text: `it lists this API's ${frameworkOf(api).definitionName} or applies the folder that holds it, and the estate lacks it`,
      },
    ],
    context,
  );
};
