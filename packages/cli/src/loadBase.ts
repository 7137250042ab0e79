import { errorMessage, HistoryError, loadCommit } from 'api-readiness-engine';
import { CommandError } from './io';

/** Reads the commit that `--base` names. */
export const loadBase: typeof loadCommit = (directory, base, ...rest) =>
  loadCommit(directory, base, ...rest).catch(error => {
    const remedy = error instanceof HistoryError ? `; ${error.remedy}` : '';
    throw new CommandError(`--base ${base}: ${errorMessage(error)}${remedy}`);
  });
