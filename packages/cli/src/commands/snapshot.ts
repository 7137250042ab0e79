import fs from 'node:fs/promises';
import {
  assessConfirmed,
  buildPlatform,
  definitionsIn,
  errorMessage,
  HUB_PLAN,
  toSnapshot,
  withMistakes,
  type ReadPlan,
} from 'api-readiness-engine';
import { describeUnreadable, hidden, readEstates, readInputs } from '../inputs';
import { CommandError, printable, type Io } from '../io';
import type { RepositoryOptions } from '../options';

export interface SnapshotOptions extends RepositoryOptions {
  context: string;
  kubeconfig?: string;
  hub?: boolean;
  output?: string;
}

async function writeAtomically(file: string, text: string): Promise<void> {
  // A portal that is watching the file must never see half of it.
  const partial = `${file}.${process.pid}.partial`;
  try {
    await fs.writeFile(partial, text);
    await fs.rename(partial, file);
  } catch (error) {
    await fs.rm(partial, { force: true });
    throw new CommandError(
      `${file} could not be written: ${errorMessage(error)}`,
    );
  }
}

export async function snapshot(
  options: SnapshotOptions,
  io: Io,
): Promise<void> {
  if (options.hub && options.repo)
    throw new CommandError('--hub reads no APIs, so it takes no --repo.');
  const plan: ReadPlan = options.hub ? HUB_PLAN : { crds: 'all', rules: [] };
  const estateOptions = { ...options, context: [options.context] };
  const inputs = options.repo && (await readInputs(estateOptions, io));
  const [estate] =
    inputs?.estates ?? (await readEstates(estateOptions, plan, io));
  if ('error' in estate) throw new CommandError(describeUnreadable(estate));

  // The snapshot must store what only a live estate can tell: the answers of access reviews, and requesters' mistakes.
  const { instances } = await assessConfirmed(
    {
      estate: estate.name,
      platform:
        inputs?.platform ??
        buildPlatform([], definitionsIn(estate.observation)),
      observation: estate.observation,
      now: options.now ?? new Date(),
    },
    estate.reviewer,
  );
  const observation = hidden(
    {
      ...estate.observation,
      items: withMistakes(estate.observation.items, instances),
      answers: estate.reviewer?.answers,
    },
    options,
  );
  const text = `${JSON.stringify(toSnapshot({ ...observation, observedAt: options.now?.toISOString() ?? observation.observedAt }), null, 1)}\n`;
  if (options.output) await writeAtomically(options.output, text);
  else io.stdout.write(text);

  const unread = observation.kinds
    .filter(kind => kind.error)
    .map(({ kind }) => kind);
  if (unread.length > 0)
    io.stderr.write(
      printable(
        `warning: these kinds could not be read, and the snapshot says so: ${unread.join(', ')}\n`,
      ),
    );
  if (options.output) io.stderr.write(`Wrote ${options.output}.\n`);
}
