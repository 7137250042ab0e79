import type { ApiType } from 'backstage-plugin-api-readiness-common/internal';
import type { Composition } from '../model/definitions';
import type { EstateView } from '../model/EstateView';
import { isSameKind, type GroupKind } from '../model/kinds';
import { plainCrds } from './crd';
import { crossplane } from './crossplane';
import { kro } from './kro';
import type { Framework } from './types';

const BY_TYPE: Record<ApiType, Framework> = {
  crd: plainCrds,
  xrd: crossplane,
  kro,
};

export const FRAMEWORKS: Framework[] = Object.values(BY_TYPE);

/** Used for an API whose definition is unknown. */
export const DEFAULT_FRAMEWORK: Framework = plainCrds;

export const frameworkOf = ({ type }: { type: ApiType }): Framework =>
  BY_TYPE[type];

/** The framework whose APIs this kind defines. */
export const frameworkDefinedBy = (kind: GroupKind): Framework | undefined =>
  FRAMEWORKS.find(({ definitionKind }) => isSameKind(definitionKind, kind));

/** The kinds whose objects say which version of a package of this kind runs. */
export const revisionKindsOf = (packageKind: string): GroupKind[] =>
  FRAMEWORKS.flatMap(({ kinds }) => kinds).filter(
    ({ kind }) => kind === `${packageKind}Revision`,
  );

/** The API's Compositions on an estate that a request can select. */
export function selectableCompositions(
  api: GroupKind & { compositeKind?: string },
  view: EstateView,
): Composition[] {
  const all = view.compositionsOf(api);
  const definition = view.definitionOf(api)?.definition;
  return (
    (definition && frameworkOf(definition).selectable?.(definition, all)) ?? all
  );
}
