import { Command, CommanderError, Option } from 'commander';
import { version } from '../package.json';
import { check } from './commands/check';
import { diff } from './commands/diff';
import { explainFiles } from './commands/explain';
import { init } from './commands/init';
import { preflightFiles } from './commands/preflight';
import { rbac } from './commands/rbac';
import { snapshot } from './commands/snapshot';
import { CommandError, EXIT, printable, type Io } from './io';
import {
  parseVerdicts,
  withCommonOptions,
  withEstates,
  withExtensions,
  withHubs,
  withKubeconfig,
  withRepository,
} from './options';

const REPOSITORY = "a checkout of the platform's repository (repeatable)";

const examples = (...lines: string[]) =>
  `\nExamples:\n${lines.map(line => `  api-readiness ${line}`).join('\n')}`;

function createProgram(io: Io): Command {
  const program = new Command('api-readiness')
    .description(
      'Says whether each self-service Kubernetes API is usable on each estate. It is read-only.',
    )
    .version(version)
    .exitOverride()
    .configureOutput({
      writeOut: text => io.stdout.write(text),
      writeErr: text => io.stderr.write(text),
    })
    .addHelpText('after', '\nExit status: 0 done, 1 refused, 2 bad input.');

  const checkCommand = program
    .command('check')
    .description('print a verdict for every API on every estate')
    .addHelpText(
      'after',
      examples(
        'check --repo . --context prod --context lab',
        'check --repo . --estate airgap=airgap.json --fail-on blocked,degraded',
      ),
    )
    .action(options => check(options, io));
  withEstates(withRepository(checkCommand, REPOSITORY))
    .option(
      '--fail-on <verdicts>',
      'exit 1 on these verdicts (such as blocked,degraded), and on unknown',
      parseVerdicts,
    )
    .option('--verbose', 'print every estate, package, next step and detail');

  const preflightCommand = program
    .command('preflight')
    .description('check whether an estate would accept these requests')
    .argument('<files...>', 'YAML or JSON files, or folders of them')
    .addHelpText(
      'after',
      examples(
        'preflight estates/prod --repo ../platform --context prod',
        'preflight estates/prod --base origin/main --repo ../platform --context prod',
      ),
    )
    .action((files, options) => preflightFiles(files, options, io));
  withEstates(withRepository(preflightCommand, REPOSITORY))
    .option(
      '--dry-run',
      "also ask the estate's API server, which needs create and patch permission",
    )
    .option(
      '--base <ref>',
      'check only the requests that changed since this commit, and treat edits as updates',
    );

  const diffCommand = program
    .command('diff')
    .description('say what a change to the platform would do on each estate')
    .requiredOption(
      '--base <ref>',
      'the commit to compare the working tree with',
    )
    .option(
      '--requests <path...>',
      'also check the requests in these folders or files',
    )
    .addHelpText(
      'after',
      examples(
        'diff --repo . --base origin/main --context prod',
        'diff --repo . --base HEAD~1 --estate airgap=airgap.json --markdown',
      ),
    )
    .action(options => diff(options, io));
  withEstates(
    withRepository(
      diffCommand,
      'the checkout that has the change; further repositories are the same on both sides',
    ),
  ).addOption(
    new Option('--markdown', 'print a comment for a pull request').conflicts(
      'json',
    ),
  );

  const explainCommand = program
    .command('explain')
    .description('explain an access-denied error, and suggest a fix')
    .argument(
      '[files...]',
      'files with one error message each (default: standard input)',
    )
    .addHelpText(
      'after',
      examples(
        'explain error.txt',
        'explain --context prod --repo ../platform < error.txt',
      ),
    )
    .action((files, options) => explainFiles(files, options, io));
  withEstates(
    withRepository(
      explainCommand,
      "also look for this repository's known defects",
      false,
    ),
  ).option('--note', 'print an evidence note, in Markdown');

  const initCommand = program
    .command('init')
    .description('draft a register from what the records say')
    .addHelpText(
      'after',
      examples('init --repo .', 'init --repo . --output api-readiness.yaml'),
    )
    .action(options => init(options, io));
  withRepository(initCommand, REPOSITORY).option(
    '-o, --output <file>',
    'write the draft to this new file, instead of printing it',
  );

  const snapshotCommand = program
    .command('snapshot')
    .description(
      'write a redacted snapshot, for an estate that the portal cannot reach',
    )
    .requiredOption('--context <name>', "the estate's kubeconfig context")
    .option('--hub', "read only Argo CD's objects, for a hub")
    .addHelpText(
      'after',
      examples('snapshot --context airgap --repo . --output airgap.json'),
    )
    .action(options => snapshot(options, io));
  withRepository(
    withKubeconfig(snapshotCommand),
    'read only what this repository needs, and evaluate its "when" rules',
    false,
  ).option('-o, --output <file>', 'write to this file, instead of printing it');

  const rbacCommand = program
    .command('rbac')
    .description('print the minimal ClusterRole that the portal needs')
    .addHelpText(
      'after',
      examples(
        'rbac --repo . --context prod | kubectl --context prod apply -f -',
      ),
    )
    .action(options => rbac(options, io));
  withEstates(withRepository(rbacCommand, REPOSITORY))
    .option('--name <name>', "the role's name", 'api-readiness')
    .option(
      '--dry-run',
      'add create and patch on each API, which dry runs of requests need',
    );

  [checkCommand, preflightCommand, diffCommand, explainCommand].forEach(
    withExtensions,
  );
  [checkCommand, preflightCommand].forEach(withHubs);
  program.commands.forEach(withCommonOptions);
  return program;
}

/** Runs the command, and returns its exit status. */
export async function run(args: string[], io: Io): Promise<number> {
  try {
    await createProgram(io).parseAsync(args, { from: 'user' });
    return EXIT.done;
  } catch (error) {
    if (error instanceof CommanderError)
      return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
    if (!(error instanceof CommandError)) throw error;
    io.stderr.write(
      printable(
        `${error.exitCode === EXIT.refused ? 'refused' : 'error'}: ${error.message}\n`,
      ),
    );
    return error.exitCode;
  }
}
