import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import {
  createRedactor,
  errorMessage,
  ExtensionRegistry,
  type AssessmentExtensions,
} from 'api-readiness-engine';
import { CommandError } from './io';
import type { ExtensionOptions } from './options';

function addFile(file: string, registry: ExtensionRegistry): void {
  if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new Error('there is no such file.');
  const { checks, causes } = createRequire(file)(file);
  if (!checks && !causes)
    throw new Error('it exports neither "checks" nor "causes".');
  for (const [name, value] of Object.entries({ checks, causes }))
    if (value && !Array.isArray(value))
      throw new Error(`its "${name}" must be an array.`);
  for (const check of checks ?? []) registry.addCheck(check);
  registry.addCauses(causes ?? []);
}

/** Runs the files that `--extensions` names, and collects their checks and causes. */
export function loadExtensions(
  options: ExtensionOptions,
): AssessmentExtensions {
  const registry = new ExtensionRegistry();
  const redact = createRedactor(options.redact);
  for (const file of options.extensions ?? []) {
    try {
      addFile(path.resolve(file), registry);
    } catch (error) {
      throw new CommandError(
        `--extensions ${file}: ${redact(errorMessage(error))}`,
      );
    }
  }
  return {
    checks: registry.checks,
    causes: registry.causes,
  };
}
