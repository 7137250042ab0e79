import type { SetupChange } from './schemas/setupChange';
import { shortVersion } from './wording';

/** "Composition bucket changed from revision 1 to 2". */
export function describeChange({ type, name, from, to }: SetupChange): string {
  const versions = `from ${shortVersion(from)} to ${shortVersion(to)}`;
  return {
    pin: `The pin of ${name} changed in Git ${versions}`,
    package: `Package ${name} changed ${versions}`,
    composition: `Composition ${name} changed from revision ${from} to ${to}`,
    graph: `The resources of ${name} changed`,
    schema: `The schema of ${name} changed`,
  }[type];
}
