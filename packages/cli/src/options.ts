import type { EstateOverlay } from 'api-readiness-engine';
import {
  verdictSchema,
  type Verdict,
} from 'backstage-plugin-api-readiness-common/internal';
import { InvalidArgumentError, Option, type Command } from 'commander';

export interface CommonOptions {
  json?: boolean;
  now?: Date;
  redact?: string[];
}

export interface RepositoryOptions extends CommonOptions {
  repo?: string[];
  exclude?: string[];
}

export interface EstateOptions extends RepositoryOptions {
  estate?: { name: string; snapshot: string }[];
  context?: string[];
  kubeconfig?: string;
  overlay?: EstateOverlay[];
}

export interface ExtensionOptions extends EstateOptions {
  extensions?: string[];
}

export interface HubOptions extends EstateOptions {
  /** Without `snapshot`, the name is a kubeconfig context. */
  hub?: { name: string; snapshot?: string }[];
  destination?: { estate: string; value: string }[];
}

const repeatable =
  <T>(parse: (value: string) => T) =>
  (value: string, earlier: T[] = []): T[] => [...earlier, parse(value)];

const texts = repeatable(String);

function parseEstate(value: string): { name: string; snapshot: string } {
  const [, name, snapshot] = /^([^=]+)=(.+)$/.exec(value) ?? [];
  if (!name)
    throw new InvalidArgumentError(
      'Write it as NAME=SNAPSHOT, such as prod=./prod.yaml.',
    );
  return { name, snapshot };
}

function parseOverlay(value: string): EstateOverlay {
  const [, estate, path] = /^([^=]+)=(.+)$/.exec(value) ?? [];
  if (!estate)
    throw new InvalidArgumentError(
      'Write it as ESTATE=PATH, such as prod=overlays/production.',
    );
  return { estate, path };
}

const parseHub = (value: string) =>
  value.includes('=') ? parseEstate(value) : { name: value };

function parseDestination(text: string): { estate: string; value: string } {
  const [, estate, value] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!estate)
    throw new InvalidArgumentError(
      'Write it as ESTATE=NAME or ESTATE=URL, such as prod=eu-west-1.',
    );
  return { estate, value };
}

function parseTime(value: string): Date {
  const time = new Date(value);
  if (!/^\d{4}-\d\d-\d\d/.test(value) || Number.isNaN(time.getTime())) {
    throw new InvalidArgumentError(
      'Write it as an ISO time, such as 2026-10-01T12:00:00Z.',
    );
  }
  return time;
}

function parsePattern(value: string): string {
  try {
    return new RegExp(value).source;
  } catch {
    throw new InvalidArgumentError('It is not a regular expression.');
  }
}

export function parseVerdicts(
  value: string,
  earlier: Verdict[] = [],
): Verdict[] {
  const verdicts = value.split(',').map(word => {
    const verdict = verdictSchema.safeParse(word.trim().toLowerCase()).data;
    if (!verdict)
      throw new InvalidArgumentError(
        `"${word}" is not one of ${verdictSchema.options.join(', ')}.`,
      );
    return verdict;
  });
  return [...earlier, ...verdicts];
}

export function withRepository(
  command: Command,
  description: string,
  required = true,
): Command {
  return command
    .addOption(
      new Option('--repo <dir>', description)
        .argParser(texts)
        .makeOptionMandatory(required),
    )
    .option(
      '--exclude <glob>',
      "ignore the repository's files that match (repeatable)",
      texts,
    );
}

export function withKubeconfig(command: Command): Command {
  return command.option(
    '--kubeconfig <file>',
    'the kubeconfig to use (default: where kubectl looks)',
  );
}

export function withEstates(command: Command): Command {
  return withKubeconfig(
    command
      .option(
        '--estate <name=snapshot>',
        'an estate from a snapshot file or folder (repeatable)',
        repeatable(parseEstate),
      )
      .option(
        '--context <name>',
        'a live estate, by its kubeconfig context (repeatable)',
        texts,
      )
      .option(
        '--overlay <estate=path>',
        "an estate's overlay or values file in the repository, if its name is not the estate's (repeatable)",
        repeatable(parseOverlay),
      ),
  );
}

export function withHubs(command: Command): Command {
  return command
    .option(
      '--hub <context|name=snapshot>',
      'a cluster whose Argo CD manages the estates (repeatable)',
      repeatable(parseHub),
    )
    .option(
      '--destination <estate=name|url>',
      "what Argo CD calls an estate, if that is not the estate's name or server (repeatable)",
      repeatable(parseDestination),
    );
}

export function withExtensions(command: Command): Command {
  return command.option(
    '--extensions <file>',
    'run this JavaScript or TypeScript file, and use the checks and causes that it exports (repeatable)',
    texts,
  );
}

export function withCommonOptions(command: Command): Command {
  return command
    .option(
      '--redact <regex>',
      'also redact text that matches (repeatable)',
      repeatable(parsePattern),
    )
    .option('--now <iso>', 'use this as the current time', parseTime)
    .option('--json', 'print JSON');
}
