import { buildPlatform, planFor } from 'api-readiness-engine/internal';
import {
  countOf,
  type Change,
} from 'backstage-plugin-api-readiness-common/internal';
import { checkEstates, readEstates, refuseMistakes } from '../inputs';
import { CommandError, EXIT, printJson, type Io } from '../io';
import type { ExtensionOptions } from '../options';
import { readTrees } from '../trees';
import { prepareRequests, type RequestOptions } from './diffRequests';

export interface DiffOptions extends ExtensionOptions, RequestOptions {
  base: string;
  markdown?: boolean;
}

export async function diff(options: DiffOptions, io: Io): Promise<void> {
  checkEstates(options);
  const trees = await readTrees(options);
  refuseMistakes(
    trees.after.flatMap(({ content }) => content?.registerMistakes ?? []),
  );
  const sides = {
    before: buildPlatform(trees.before),
    after: buildPlatform(trees.after),
  };
  const { inspectorFor, changesOn } = await prepareRequests(sides, options, io);
  const estates = await readEstates(
    { ...options, inspectorFor },
    planFor(sides.after),
    io,
  );
  const changes: Change[] = changesOn(estates);

  printJson(io, { changes });
  const breaking = changes.filter(({ effect }) => effect === 'breaks').length;
  if (breaking > 0)
    throw new CommandError(
      `${countOf(breaking, 'change breaks', 'changes break')} something.`,
      EXIT.refused,
    );
}
