import {
  demoFiles,
  listOf,
  NOW,
  type Files,
  type KubeObject,
} from 'api-readiness-test-support';
import { parseSnapshot } from '../estates/snapshots/parse';
import type { Observation } from '../model/observation';
import { buildPlatform } from '../repository/buildPlatform';
import { readRepository } from '../repository/readRepository';
import { renderRepository } from '../repository/rendering/renderRepository';
import type { AssessmentInput } from '../verdicts/Assessor';
import { createRedactor } from '../util/redaction/redact';
import {
  assessEstate,
  definitionsIn,
  type AssessedEstate,
} from '../verdicts/assessEstate';
import { reportApi } from '../verdicts/report';
import { settlePlatform } from '../verdicts/settlePlatform';

export const redact = createRedactor();

export async function readingOf(files: Files, name = 'platform') {
  const sources = Object.entries(files).map(([path, content]) => ({
    path,
    bytes: Buffer.from(content),
  }));
  return {
    name,
    readAt: NOW.toISOString(),
    content: await readRepository(
      name,
      await renderRepository(sources, ['prod']),
      redact,
    ),
  };
}

export const platformOf = async (files: Files) =>
  buildPlatform([await readingOf(files)]);

export function demoWith(file: string, from: string | RegExp, to: string) {
  const files = demoFiles();
  const changed = files[file].replace(from, to);
  if (changed === files[file]) throw new Error(`${file} has no ${from}`);
  return { ...files, [file]: changed };
}

const UNRELATED = {
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name: 'unrelated' },
};

interface Options {
  files?: Files;
  minutesLater?: number;
  previous?: AssessedEstate;
  input?: Pick<AssessmentInput, 'hubs' | 'destinations' | 'requestsUrl'>;
  change?(observation: Observation): Observation;
}

/** Judges objects as the command does a kubectl snapshot, on an estate named `prod`. */
export async function judge(
  objects: KubeObject[],
  {
    files = demoFiles(),
    minutesLater = 0,
    previous,
    input,
    change = seen => seen,
  }: Options = {},
) {
  const reading = await readingOf(files);
  // A snapshot with no objects at all is refused.
  const listed = objects.length > 0 ? objects : [UNRELATED];
  const snapshot = [{ path: 'prod.json', bytes: Buffer.from(listOf(listed)) }];
  let observation!: Observation;
  const platform = await settlePlatform(
    buildPlatform([reading]),
    async plan => {
      observation = change(parseSnapshot(snapshot, NOW.toISOString(), plan));
      return buildPlatform([reading], definitionsIn(observation));
    },
  );
  const assessed = assessEstate({
    ...input,
    estate: 'prod',
    platform,
    observation,
    now: new Date(NOW.getTime() + minutesLater * 60_000),
    previous,
  });
  const api = (kind: string) =>
    reportApi(
      platform.apis.find(candidate => candidate.kind === kind)!,
      platform,
      [{ name: 'prod', source: 'snapshot', ...assessed }],
    );
  return {
    ...assessed,
    observation,
    platform,
    api,
    cell: (kind: string) => api(kind).estates.prod,
  };
}

export const forbid =
  (group: string, kind: string) =>
  (observation: Observation): Observation => ({
    ...observation,
    kinds: [
      ...observation.kinds,
      {
        group,
        kind,
        error: {
          message: 'Denied (403).',
          next: 'Grant it.',
          detail: 'forbidden',
        },
      },
    ],
  });
