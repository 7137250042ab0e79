import { groupKindOf } from '../../../model/kinds';
import type { Mapping } from '../../../util/json/values';
import { readApplication } from './application';
import { readApplicationSet } from './applicationSet';
import { readKustomization } from './fluxKustomization';
import { readHelmRelease } from './helmRelease';
import type { Reader } from './types';

const READERS = new Map<string, Reader>([
  ['Kustomization.kustomize.toolkit.fluxcd.io', readKustomization],
  ['HelmRelease.helm.toolkit.fluxcd.io', readHelmRelease],
  ['Application.argoproj.io', readApplication],
  ['ApplicationSet.argoproj.io', readApplicationSet],
]);

export function readerOf(object: Mapping): Reader | undefined {
  const { group, kind } = groupKindOf(object);
  return READERS.get(`${kind}.${group}`);
}
