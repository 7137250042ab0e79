import { leastRole, withoutRules } from 'api-readiness-engine';
import { stringify } from 'yaml';
import { describeUnreadable, readInputs } from '../inputs';
import { CommandError, printable, printJson, type Io } from '../io';
import type { EstateOptions } from '../options';

export interface RbacOptions extends EstateOptions {
  name: string;
  dryRun?: boolean;
}

export async function rbac(options: RbacOptions, io: Io): Promise<void> {
  const { platform, estates } = await readInputs(options, io, {
    skipsHistory: true,
    narrow: withoutRules,
  });
  const observations = estates.map(estate => {
    if ('error' in estate) throw new CommandError(describeUnreadable(estate));
    return estate.observation;
  });
  const { role, caveats } = leastRole(platform, observations, options);
  if (options.json) printJson(io, role);
  else io.stdout.write(stringify(role, { aliasDuplicateObjects: false }));
  for (const caveat of caveats)
    io.stderr.write(printable(`warning: ${caveat}\n`));
}
