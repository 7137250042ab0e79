import {
  isRange,
  isStuck,
  nextStep,
  shortVersion,
} from 'backstage-plugin-api-readiness-common/internal';
import { deliveryStep } from '../../ecosystems/delivery/wording';
import { compareImages, isPlaceholder, isTemplated } from '../../model/images';
import { listOf } from '../../util/strings/phrases';
import { diagnoseSetup } from '../diagnoseSetup';
import type { PackageState } from '../packages';
import type { Check, CheckContext } from '../types';
import { rolloutStep } from './defectSteps';
import { isStarting, troubleDetails } from './packageSteps';

function pinnedIn(
  state: PackageState['state'],
  { needs, packages }: CheckContext,
) {
  return needs.flatMap(name => {
    const found = packages.find(name);
    return found?.state === state &&
      found.pinned &&
      found.running &&
      packages.isKnown(name)
      ? [{ ...found, pinned: found.pinned, running: found.running }]
      : [];
  });
}

export function describeDrift({
  name,
  running,
  pinned,
}: Record<'name' | 'running' | 'pinned', string>): string {
  if (isRange(pinned))
    return `${name} runs ${shortVersion(running)} where Git requires ${shortVersion(pinned)}`;
  return shortVersion(running) === shortVersion(pinned)
    ? `${name} runs ${running} where Git pins ${pinned}`
    : `${name} runs ${shortVersion(running)} where Git pins ${shortVersion(pinned)}`;
}

function driftStep(drifted: ReturnType<typeof pinnedIn>): string {
  const [first] = drifted
    .filter(({ refusedPin }) => refusedPin)
    .concat(drifted);
  if (drifted.length > 1 && !first.refusedPin)
    return `move these packages to ${drifted.some(({ pinned }) => isRange(pinned)) ? 'versions that Git allows' : 'their pins'}.`;
  const { name, pinned, dependencies, isDependency, refusedPin } = first;
  const required = listOf(
    dependencies.map(({ image, path }) => `${shortVersion(image)} (${path})`),
  );
  if (refusedPin)
    return `change the pin of ${name} in ${refusedPin.path}, since ${shortVersion(refusedPin.image)} does not satisfy ${required}.`;
  return isDependency
    ? `move ${name} to a version that satisfies ${required}. By default, Crossplane leaves an installed dependency at its version.`
    : rolloutStep(first, pinned);
}

/** A sentence about the first package for which no GitOps object was found, or nothing. */
function whyUndelivered(
  drifted: ReturnType<typeof pinnedIn>,
  { deliveries }: CheckContext,
): string {
  // A package that already asks for its pin, or that Crossplane installs as a dependency, needs no delivery.
  const found = drifted.find(
    ({ delivery, pinned, requested, isDependency }) =>
      !delivery &&
      !isDependency &&
      (!requested || compareImages(pinned, requested) === 'drifted'),
  );
  if (!found) return '';
  const { kind, name, installedAs = name } = found;
  return ` ${deliveries.whyNone({ kind, name: installedAs }, drifted.length > 1 ? name : 'it')}`;
}

/** Drift with a stuck delivery is reported by `deliveryStuck`. */
export const pinDrift: Check = context => {
  const drifted = pinnedIn('drifted', context).filter(
    ({ delivery }) => !delivery || !isStuck(delivery),
  );
  if (drifted.length === 0) return [];
  const diagnosed = diagnoseSetup(
    troubleDetails(drifted.filter(state => !isStarting(state, context))),
    {
      otherwise: driftStep(drifted),
    },
    context,
  );
  const names = drifted.map(({ name }) => name);
  const delivery = drifted.every(state => state.delivery?.state === 'under-way')
    ? drifted[0].delivery
    : undefined;
  const waiting = deliveryStep(delivery, context.team, listOf(names));
  return [
    {
      code: 'pin-drift',
      effect: 'notice',
      message: `${listOf(drifted.map(describeDrift))}.${delivery ? ' A rollout is under way.' : whyUndelivered(drifted, context)}`,
      ...(waiting ? { ...waiting, details: diagnosed.details } : diagnosed),
      packages: names,
      delivery,
    },
  ];
};

function whyUnverifiable(
  packages: ReturnType<typeof pinnedIn>,
): [cause: string, step: string] {
  if (packages.some(({ isUnrendered }) => isUnrendered))
    return [
      'its overlay or chart was not rendered',
      'fix the problem that is listed for that overlay or chart.',
    ];
  if (packages.every(({ pinned }) => isPlaceholder(pinned)))
    return [
      'the pin is a placeholder',
      'write the released version in Git, such as in the values for this estate.',
    ];
  if (
    packages.every(
      ({ pinned, isDependency }) =>
        isDependency && !isTemplated(pinned) && !pinned.includes('@'),
    )
  )
    return [
      'the estate runs a digest, or a tag that is not a version',
      'install it by a version tag, such as v1.2.3.',
    ];
  return packages.every(({ pinned }) => isTemplated(pinned))
    ? [
        'the pin is a template',
        'write the version in Git, or in an overlay or chart that is rendered.',
      ]
    : [
        'a tag cannot be compared with a digest',
        'use a digest both in Git and on the estate.',
      ];
}

export const pinUnverifiable: Check = context => {
  const packages = pinnedIn('unverifiable', context);
  if (packages.length === 0) return [];
  const [cause, step] = whyUnverifiable(packages);
  return [
    {
      code: 'pin-unverifiable',
      effect: 'notice',
      message: `The running version of ${listOf(packages.map(({ name }) => name))} cannot be compared with its pin: ${cause}.`,
      ...nextStep(context.team, step),
    },
  ];
};
