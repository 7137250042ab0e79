import { domainOf, upstreamDomainOf } from '../../ecosystems/upstreamGroups';
import type { ApiDefinition } from '../../model/definitions';
import type { Located, Promised } from '../types';
import type { Clues } from './clues';
import { foldersAround, type Places } from './places';

/** Where Kratix's own tools put what a Promise installs. */
const DEPENDENCIES = /(?:^|\/)dependencies(?:\/|\.ya?ml$)/i;
const PROMISE_DEPENDENCY =
  "It is a dependency of a Kratix Promise, and not the Promise's own API.";

const plain = (name: string) => name.toLowerCase().replace(/[^a-z\d]/g, '');

/** The organisation in the repository's Go module. */
function organisationOf({ module = '' }: Clues): string {
  const [host, organisation = ''] = module.split('/');
  return plain(
    /^(?:git(?:hub|lab)\.com|bitbucket\.org)$/.test(host)
      ? organisation
      : domainOf(host).split('.')[0],
  );
}

/**
 * Makes a function that returns why a plain CRD belongs to another project. Without evidence, a CRD is the team's own.
 *
 * @param offered - The repository's composed definitions and its plain CRDs, without fixtures.
 */
export function createCrdJudge(
  offered: {
    composing: ApiDefinition[];
    crds: Located<ApiDefinition & Promised>[];
  },
  clues: Clues,
  places: Places,
): (crd: Located<ApiDefinition>) => string | undefined {
  const withSource = new Set(
    clues.sourceGroups
      .filter(({ file }) => !places.fixture(file) && !places.vendored(file))
      .map(({ group }) => group)
      .filter(group => group.includes('.')),
  );
  const promised = offered.crds.filter(({ isPromised }) => isPromised);
  const ownGroups = [
    ...withSource,
    ...[...offered.composing, ...promised].map(api => api.group),
  ];
  const ownDomains = new Set(ownGroups.map(domainOf));
  const organisation = organisationOf(clues);
  const hasOtherSource = [...withSource].some(
    group => !upstreamDomainOf(group),
  );
  const installsOthers = offered.crds.some(({ group }) =>
    upstreamDomainOf(group),
  );
  // A team's own CRDs are in config/crd or apis, all under one domain.
  const inApiFolder = offered.crds.filter(({ location }) =>
    /^(?:config\/crds?\/|apis?[/.])/.test(location.path),
  );
  const apiFolderDomains = new Set(
    inApiFolder.map(({ group }) => domainOf(group)),
  );

  return ({ group, location: { path } }) => {
    const vendored = places.vendored(path);
    if (vendored) return `It is vendored, in ${vendored}.`;

    const isInPromise = ['', ...foldersAround(path)].some(folder =>
      clues.promises.has(folder),
    );
    if (isInPromise && DEPENDENCIES.test(path)) return PROMISE_DEPENDENCY;
    const domain = domainOf(group);
    const upstream = upstreamDomainOf(group);
    const [name] = domain.split('.');
    // Many projects share Kubernetes' own domains.
    const isNamesake = plain(name) === organisation && !name.endsWith('k8s');
    if (!upstream && (isNamesake || ownDomains.has(domain))) return undefined;
    // Operators copy the Go types of the projects that they manage.
    const isCopy =
      hasOtherSource &&
      !plain(clues.module ?? '').includes(plain(name).replace(/^xk8s$/, 'k8s'));
    if (withSource.has(group) && !isCopy) return undefined;

    const dependency = places.dependency(path);
    if (dependency)
      return `It comes with a chart that is fetched from elsewhere, in ${dependency}.`;
    const looksOwn =
      isNamesake ||
      (apiFolderDomains.size === 1 && apiFolderDomains.has(domain));
    // A well-known project's own repository has no other APIs.
    if (looksOwn && (!upstream || ownGroups.length === 0)) return undefined;
    if (isInPromise) return PROMISE_DEPENDENCY;
    if (upstream)
      return `Its group belongs to a well-known project (${upstream}), and this repository does not seem to be that project's.`;

    if (clues.bundles.has(path) && (ownDomains.size > 0 || installsOthers))
      return `It is part of a bundle that installs a controller, and nothing else here is under ${domain}.`;
    if (clues.generated.has(path) && ownDomains.size > 0)
      return `It was generated from Go types that are not in this repository, whose own APIs are not under ${domain}.`;
    return undefined;
  };
}
