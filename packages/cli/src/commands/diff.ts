import { buildPlatform, settleSides } from 'api-readiness-engine';
import { compareOnEstates } from '../comparison';
import { loadExtensions } from '../extensions';
import {
  checkEstates,
  hidden,
  platformWith,
  readEstates,
  refuseMistakes,
  warnOfSnapshots,
  type NamedReading,
} from '../inputs';
import { CommandError, EXIT, printJson, type Io } from '../io';
import type { ExtensionOptions } from '../options';
import {
  changesAsMarkdown,
  createReport,
  formatChanges,
} from '../printing/changes';
import { readTrees } from '../trees';
import {
  prepareRequests,
  withoutSuperseded,
  type RequestOptions,
} from './diffRequests';

export interface DiffOptions extends ExtensionOptions, RequestOptions {
  base: string;
  markdown?: boolean;
}

export async function diff(options: DiffOptions, io: Io): Promise<void> {
  checkEstates(options);
  const extensions = loadExtensions(options);
  const trees = await readTrees(options);
  const inGit = {
    before: buildPlatform(trees.before),
    after: buildPlatform(trees.after),
  };
  const { inspectorFor, changesOn } = await prepareRequests(inGit, options, io);

  let estates: NamedReading[] = [];
  const sides = await settleSides(inGit, async plan => {
    estates = await readEstates({ ...options, inspectorFor }, plan, io);
    const after = platformWith(trees.after, estates);
    refuseMistakes(after.registerMistakes);
    return { before: platformWith(trees.before, estates), after };
  });
  warnOfSnapshots(estates, io);

  const now = options.now ?? new Date();
  const report = createReport(
    hidden(
      withoutSuperseded([
        ...trees.changes,
        ...compareOnEstates(
          { ...sides, support: trees.support, now, extensions },
          estates,
        ),
        ...changesOn(estates),
      ]),
      options,
    ),
    { ref: options.base, commit: trees.commit },
  );
  if (options.json) printJson(io, report);
  else if (options.markdown) io.stdout.write(changesAsMarkdown(report));
  else io.stdout.write(formatChanges(report, io.stdout.columns ?? 100));
  if (report.changes.some(({ effect }) => effect === 'breaks'))
    throw new CommandError(report.summary, EXIT.refused);
}
