import { CRD } from '../../model/kinds';
import { asList, asMapping, at } from '../../util/json/values';
import { readAnnotated } from '../annotations';
import { immutableFrom, readNames, readVersions } from '../definitionParts';
import { notEstablishedFault } from '../established';
import { controllerOf } from '../owners';
import type { Framework } from '../types';
import { promisedCrd, versionsOf } from './promise';

/** APIs defined by a plain CRD, and reconciled by the team's own controller. */
export const plainCrds: Framework = {
  type: 'crd',
  definitionKind: CRD,
  definitionName: 'CRD',
  kinds: [CRD],
  essentialKinds: [],
  mentions:
    /\bkind["']?\s?:\s{0,8}["']?CustomResourceDefinition\b|apiextensions\.k8s\.io\//,
  composes: false,
  installedConditions: ['Established'],

  promisedIn: promisedCrd,

  readDefinition(manifest) {
    const spec = asMapping(manifest.spec);
    const names = readNames(spec, 'names');
    if ('lacks' in names) return names;
    const versions = readVersions(versionsOf(manifest));
    if ('lacks' in versions) return versions;
    return {
      type: 'crd',
      ...names,
      ...versions,
      ...readAnnotated(manifest),
      namespaced: spec.scope === 'Namespaced',
      isLegacy: false,
      immutable: immutableFrom({
        'spec.scope': spec.scope,
        'spec.names.kind': names.kind,
      }),
    };
  },
  project(object, { name }) {
    const stored = asList(at(object, 'status', 'storedVersions')).map(String);
    return [
      {
        type: 'crd',
        name,
        owner: controllerOf(object),
        ...(stored.length > 0 && { storedVersions: stored }),
      },
    ];
  },

  isAbsent(api, view) {
    if (view.definitionOf(api)) return false;
    const reading = view.kind(api);
    if (reading) return reading.served === false;
    const isListed = view.all('crd').some(crd => crd.name === api.id);
    return view.observation.isComplete
      ? view.resourcesOf(api).size === 0
      : !isListed && view.all('crd').length > 0;
  },
  installFault: (installed, view) =>
    notEstablishedFault('CRD', ['Established'], installed, view),
};
