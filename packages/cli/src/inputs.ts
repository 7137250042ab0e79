import {
  AccessReviewer,
  assessConfirmed,
  buildPlatform,
  createPatternRedactor,
  createRedactor,
  definitionsBeyondGit,
  definitionsIn,
  hideFreeText,
  loadSnapshot,
  readLiveEstate,
  settlePlatform,
  withUnknownEstates,
  type AssessmentInput,
  type EstateReading,
  type EstateStatus,
  type Platform,
  type ReadPlan,
  type RepositoryReading,
} from 'api-readiness-engine';
import type { Problem } from 'backstage-plugin-api-readiness-common';
import { CommandError, warn, type Io } from './io';
import type { EstateOptions } from './options';
import { createProgress } from './progress';
import { holds, namesOf, readRepositories, type Savings } from './repositories';
import { transportTo } from './transports';

export type NamedReading = EstateReading & {
  name: string;
  /** Only a live estate can confirm a denial. */ reviewer?: AccessReviewer;
};

export function describeProblem({
  path: file,
  line,
  message,
}: Problem): string {
  return `${file}${line ? `:${line}` : ''}: ${message}`;
}

export function checkEstates(options: EstateOptions): void {
  const names = namesOf(options);
  for (const overlay of options.overlay ?? []) {
    const flag = `--overlay ${overlay.estate}=${overlay.path}`;
    if (!names.includes(overlay.estate))
      throw new CommandError(`${flag}: no estate has that name.`);
    if (!options.repo?.some(directory => holds(directory, overlay)))
      throw new CommandError(`${flag}: no repository has that path.`);
  }
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  if (repeated) throw new CommandError(`Two estates are named "${repeated}".`);
}

export interface ReadOptions extends EstateOptions {
  inspectorFor?(estate: string): ReadPlan['inspect'];
}

/** Applies `--redact` to the free text of what is about to be printed or written. */
export function hidden<T>(
  value: T,
  { redact = [] }: Pick<EstateOptions, 'redact'>,
): T {
  return redact.length > 0
    ? hideFreeText(value, createPatternRedactor(redact))
    : value;
}

export async function readEstates(
  options: ReadOptions,
  plan: ReadPlan,
  io: Io,
): Promise<NamedReading[]> {
  const { estate = [], context = [], kubeconfig } = options;

  const progress = createProgress(io.stderr);
  const planOn = (name: string) => ({
    ...plan,
    inspect: options.inspectorFor?.(name),
  });
  const readings: NamedReading[] = [];
  for (const { name, snapshot } of estate) {
    progress.update(`Reading the snapshot of ${name}`);
    readings.push({
      name,
      ...(await loadSnapshot(snapshot, planOn(name))),
    });
  }
  const live = context.map(async name => {
    const transport = transportTo(name, kubeconfig, io);
    const onProgress = ({ objects, kind }: { objects: number; kind: string }) =>
      progress.update(`Reading ${name}: ${objects} objects so far (${kind})`);
    return {
      name,
      reviewer: new AccessReviewer(transport),
      ...(await readLiveEstate({
        transport,
        plan: planOn(name),
        onProgress,
      })),
    };
  });
  readings.push(...(await Promise.all(live)));
  progress.finish();
  return readings.map(reading => {
    if ('error' in reading) return hidden(reading, options);
    const warnings = reading.observation.warnings?.map(
      createRedactor(options.redact),
    );
    return { ...reading, observation: { ...reading.observation, warnings } };
  });
}

export function refuseMistakes(mistakes: Problem[]): void {
  if (mistakes.length > 0)
    throw new CommandError(
      [
        'The register has errors, so nothing was checked.',
        ...mistakes.map(describeProblem),
      ].join('\n'),
    );
}

/** With the APIs that only the estates define. */
export function platformWith(
  repositories: RepositoryReading[],
  estates: NamedReading[],
): Platform {
  const onEstates = estates.flatMap(estate =>
    'observation' in estate ? definitionsIn(estate.observation) : [],
  );
  const platform = buildPlatform(
    repositories,
    definitionsBeyondGit(repositories, onEstates),
    estates.filter(estate => 'error' in estate).map(({ name }) => name),
  );
  return withUnknownEstates(
    platform,
    repositories,
    estates.map(({ name }) => name),
  );
}

export function warnOfSnapshots(estates: NamedReading[], io: Io): void {
  for (const estate of estates)
    if ('observation' in estate)
      estate.observation.warnings?.forEach(text => warn(io, text));
}

/** Reads the repositories, and then the parts of each estate that they need. */
export async function readInputs(
  options: EstateOptions,
  io: Io,
  savings: Savings = {},
): Promise<{ platform: Platform; estates: NamedReading[] }> {
  checkEstates(options);
  const repositories = await readRepositories(options, savings);
  refuseMistakes(
    repositories.flatMap(({ content }) => content?.registerMistakes ?? []),
  );

  let estates: NamedReading[] = [];
  const platform = await settlePlatform(
    buildPlatform(repositories),
    async plan => {
      estates = await readEstates(options, savings.narrow?.(plan) ?? plan, io);
      const found = platformWith(repositories, estates);
      refuseMistakes(found.registerMistakes);
      return found;
    },
  );
  warnOfSnapshots(estates, io);
  return { platform, estates };
}

export function describeUnreadable({
  name,
  error,
}: Extract<NamedReading, { error: unknown }>): string {
  return [`${name} cannot be read. ${error.message}`, error.detail]
    .filter(Boolean)
    .join('\n');
}

export async function statusOf(
  reading: NamedReading,
  platform: Platform,
  now = new Date(),
  input?: Omit<AssessmentInput, 'platform' | 'now'>,
): Promise<EstateStatus> {
  if ('error' in reading)
    return { name: reading.name, source: reading.source, error: reading.error };
  const { name, observation, reviewer } = reading;
  return {
    name,
    source: observation.source,
    assessment: (
      await assessConfirmed(
        { ...input, estate: name, platform, observation, now },
        reviewer,
      )
    ).assessment,
  };
}
