// The things that an estate's APIs are made of, each with its version and what dates its changes.
import type {
  EstatePackage,
  SetupChange,
} from 'backstage-plugin-api-readiness-common';
import {
  frameworkOf,
  revisionKindsOf,
  selectableCompositions,
} from '../../ecosystems';
import { objectKey, type EstateView } from '../../model/EstateView';
import type { ObservedOf } from '../../model/observation';
import { PinHistoryIndex } from '../../model/pinHistory';
import type { Platform, PlatformApi } from '../../repository/types';
import { fingerprint } from '../../util/json/fingerprint';
import { compareNames } from '../../util/strings/phrases';
import { InstalledPackages, packageKey } from '../InstalledPackages';
import { pinsFor } from '../packageState';

/** A version's arrival, as an object or a commit dates it. It has no `from` if nothing shows an earlier version. */
type Step = Pick<SetupChange, 'to' | 'at' | 'url'> & { from?: string };

export interface Part extends Pick<SetupChange, 'type' | 'name'> {
  /** The API that it belongs to. A package belongs to each API that needs it. */
  api?: string;
  version: string;
  /** Oldest first. */
  steps?: Step[];
  /** The latest time on its objects, if that may be later than its last step. */
  datedUpTo?: string;
  /** For a version that is a hash: the uid and generation of the object that was hashed. */
  source?: string;
}

const revisionObject = (view: EstateView, kind: string, name: string) =>
  view.resource(objectKey({ ...revisionKindsOf(kind)[0], name }));

function packagePart(
  { kind, name, installedAs = name, running }: EstatePackage,
  installed: InstalledPackages,
): Part[] {
  if (!running) return [];
  const [newest, before] = installed
    .revisions({ kind, name: installedAs })
    .map(({ name: revision, image }) => ({
      image,
      at: revisionObject(installed.view, kind, revision)?.createdAt ?? '',
    }))
    .sort((a, b) => compareNames(b.at, a.at));
  // A rollback reactivates an old revision, whose creation does not date it.
  const isDated = newest?.image === running && newest.at > (before?.at ?? '');
  return [
    {
      type: 'package',
      name,
      version: running,
      steps: isDated
        ? [{ from: before?.image, to: running, at: newest.at }]
        : [],
      datedUpTo: newest?.at,
    },
  ];
}

function pinParts(
  estate: string,
  packages: EstatePackage[],
  platform: Platform,
): Part[] {
  const histories = new PinHistoryIndex(platform.pinHistories);
  const pins = Map.groupBy(platform.pins, packageKey);
  return packages.flatMap(item => {
    const pin = pinsFor(estate, pins.get(packageKey(item)) ?? []).find(
      ({ image }) => image === item.pinned,
    );
    const steps = ((pin && histories.of(pin)?.changes) ?? [])
      .toReversed()
      .flatMap(({ image, mergedAt, url }, index, all) =>
        mergedAt
          ? {
              from: all[index - 1]?.image,
              to: image,
              at: new Date(mergedAt).toISOString(),
              url,
            }
          : [],
      );
    const version = steps.at(-1)?.to;
    return version ? { type: 'pin', name: item.name, version, steps } : [];
  });
}

function compositionSteps(
  revisions: ObservedOf<'composition-revision'>[],
  view: EstateView,
): Step[] {
  let latest = '';
  return revisions.flatMap(({ name, number }) => {
    const { createdAt: at = '', generation = 1 } =
      revisionObject(view, 'Composition', name) ?? {};
    // A rollback renumbers an old revision, whose creation does not date it.
    if (generation > 1 || at <= latest) return [];
    latest = at;
    const from = number > 1 ? String(number - 1) : undefined;
    return { from, to: String(number), at };
  });
}

function definitionParts(api: PlatformApi, view: EstateView): Part[] {
  const { name, definition } = view.definitionOf(api) ?? {};
  if (!definition) return [];
  const { uid, generation } =
    view.resource(
      objectKey({ ...frameworkOf(definition).definitionKind, name }),
    ) ?? {};
  const own = {
    api: api.id,
    source: generation ? `${uid} ${generation}` : undefined,
  };
  const { graph, servedSchemas } = definition;
  const parts: Part[] = [
    {
      ...own,
      type: 'schema',
      name: api.kind,
      version: fingerprint(servedSchemas),
    },
  ];
  if (graph)
    parts.push({
      ...own,
      type: 'graph',
      name: graph.name,
      version: graph.digest,
    });
  return parts;
}

/** It leaves out what cannot be read. */
export function partsOn(
  estate: string,
  view: EstateView,
  platform: Platform,
  packages: EstatePackage[],
): Part[] {
  const installed = new InstalledPackages(view);
  const revisionsOf = Map.groupBy(
    view.all('composition-revision').toSorted((a, b) => a.number - b.number),
    ({ composition }) => composition,
  );
  const compositionParts = (api: PlatformApi) =>
    selectableCompositions(api, view).flatMap(({ name }): Part | [] => {
      const revisions = revisionsOf.get(name);
      if (!revisions) return [];
      return {
        type: 'composition',
        name,
        api: api.id,
        version: String(revisions.at(-1)?.number),
        steps: compositionSteps(revisions, view),
      };
    });
  return [
    ...pinParts(estate, packages, platform),
    ...packages.flatMap(item => packagePart(item, installed)),
    ...platform.apis.flatMap(compositionParts),
    ...platform.apis.flatMap(api => definitionParts(api, view)),
  ];
}
