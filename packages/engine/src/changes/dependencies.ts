// What a change to a Configuration's `dependsOn`, or to a project's embedded functions, does on an estate.
import {
  shortVersion,
  type Change,
  type Pin,
} from 'backstage-plugin-api-readiness-common/internal';
import type { EstateView } from '../model/EstateView';
import { compareDependency, installedNameOf } from '../model/images';
import { projectEmbedding, sourceOf } from '../repository/pins/dependencies';
import type { Platform } from '../repository/types';
import { unique, uniqueBy } from '../util/json/values';
import { listOf } from '../util/strings/phrases';
import { InstalledPackages, packageKey } from '../verdicts/InstalledPackages';
import { PackageIndex } from '../verdicts/packages';
import { dependencyEdits } from './edits';
import { about, type Sides } from './sides';

/** Whether a Configuration in Git brings the package with it, so that it needs no pin of its own. */
export const isBrought = (
  name: string,
  { pins, configurations }: Platform,
): boolean =>
  pins.some(pin => pin.dependencyOf && pin.name === name) ||
  projectEmbedding(name, configurations) !== undefined;

/**
 * The packages that a change adds to a Configuration which the estate has installed. Crossplane installs those that are
 * absent, under names of its own.
 */
export function arrivingPackages(
  sides: Sides,
  view: EstateView,
): Pick<Pin, 'kind' | 'name' | 'image'>[] {
  const installed = new InstalledPackages(view);
  const pinned = new Set(
    sides.before.pins.filter(pin => !pin.dependencyOf).map(sourceOf),
  );
  const required = dependencyEdits(sides)
    // Crossplane also replaces a dependency whose own pin is removed.
    .flatMap(({ before, after }) =>
      after.filter(pin => before.length === 0 || pinned.has(sourceOf(pin))),
    )
    .filter(pin => installed.hasConfiguration(pin.dependencyOf ?? ''))
    .filter(
      pin => !installed.package({ ...pin, name: installed.nameOf(pin, [pin]) }),
    )
    .map(({ kind, image }) => ({ kind, image, name: installedNameOf(image) }));
  const callsOf = ({ apis }: Platform) =>
    apis.flatMap(api => api.compositions.flatMap(c => c.functions));
  const called = new Set(callsOf(sides.before));
  const embedded = callsOf(sides.after)
    .filter(
      name =>
        !called.has(name) &&
        installed.hasConfiguration(
          projectEmbedding(name, sides.after.configurations) ?? '',
        ),
    )
    .map(name => ({ kind: 'Function' as const, name, image: name }))
    .filter(item => !installed.package(item));
  return uniqueBy([...required, ...embedded], packageKey);
}

export function dependencyChanges(
  sides: Sides,
  estate?: { name: string; view: EstateView },
): Change[] {
  const edits = dependencyEdits(sides).filter(edit => edit.isChanged);
  const index =
    estate && edits.length > 0
      ? new PackageIndex(
          estate.name,
          sides.after.pins,
          estate.view,
          sides.after,
        )
      : undefined;
  return edits.map(({ before, after }) => {
    const [{ name, dependencyOf }] = [...after, ...before];
    const [from, to] = [before, after].map(pins =>
      listOf(unique(pins.map(({ image }) => shortVersion(image)))),
    );
    const { running, dependencies = [] } = index?.find(name) ?? {};
    const isOutside =
      running &&
      after.some(
        pin =>
          dependencies.includes(pin) &&
          compareDependency(pin.image, running) === 'drifted',
      );
    const sentences = [
      to
        ? `${dependencyOf} now requires ${name} at ${to}${from && `, instead of ${from}`}.`
        : `${dependencyOf} no longer depends on ${name}.`,
      ...(isOutside
        ? [
            `This estate runs ${shortVersion(running)}. Move it first: by default, Crossplane leaves it there, and the new version of ${dependencyOf} does not become healthy.`,
          ]
        : []),
    ];
    return {
      code: 'pin-changed',
      effect: 'notice',
      ...about(undefined, estate?.name),
      message: sentences.join(' '),
    };
  });
}
