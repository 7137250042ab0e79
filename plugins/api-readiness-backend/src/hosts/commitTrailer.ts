// A trailer in the portal's commits holds a hash of the parent and of every changed file. A commit that a
// person has added, amended or rebased does not match one, so the portal never overwrites it.
import { hash } from 'node:crypto';
import { fingerprint } from 'api-readiness-engine';
import type { NewCommit } from './hostApi';

function trailerOf({ parent, files }: NewCommit): string {
  const contents = files.map(
    ({ path, content }) => `${content && hash('sha256', content)} ${path}`,
  );
  return `Api-Readiness-Change: ${fingerprint([parent, contents.sort()])}`;
}

export const titleOf = ({ message }: NewCommit): string =>
  message.split('\n')[0];

export const withTrailer = (commit: NewCommit): NewCommit => ({
  ...commit,
  message: `${titleOf(commit)}\n\n${trailerOf(commit)}`,
});

export const hasOwnTrailer = (commit: NewCommit): boolean =>
  commit.message.includes(trailerOf(commit));
