// The part of `diff` that checks requests against the schemas that change.
import {
  createRedactor,
  RequestChanges,
  type Sides,
} from 'api-readiness-engine';
import type { Change } from 'backstage-plugin-api-readiness-common/internal';
import { readDocuments } from '../documents';
import type { NamedReading, ReadOptions } from '../inputs';
import type { Io } from '../io';
import type { EstateOptions } from '../options';

export interface RequestOptions extends EstateOptions {
  requests?: string[];
}

/** Pass `inspectorFor` when reading the estates: each instance's spec is discarded as soon as it is read. */
export async function prepareRequests(
  sides: Sides,
  options: RequestOptions,
  io: Io,
): Promise<{
  inspectorFor: ReadOptions['inspectorFor'];
  changesOn(estates: NamedReading[]): Change[];
}> {
  const documents =
    options.requests &&
    (await readDocuments(options.requests, io)).map(
      ({ file, line, value }) => ({ file, line, value }),
    );
  const checks = new RequestChanges(sides, createRedactor(options.redact));
  return {
    inspectorFor: estate => checks.inspectorFor(estate),
    changesOn: estates => checks.describe(estates, documents),
  };
}

/** Drops the notices that a removal may be harmless, once `--requests` shows that the API or version is in use. */
export function withoutSuperseded(changes: Change[]): Change[] {
  const removals = changes.filter(
    ({ code, effect }) =>
      effect === 'breaks' && ['api-removed', 'version-removed'].includes(code),
  );
  const isSuperseded = (change: Change) =>
    change.effect === 'notice' &&
    removals.some(
      ({ code, api, estate, version }) =>
        [code, 'not-checked'].includes(change.code) &&
        change.api === api &&
        change.estate === estate &&
        change.version === (code === 'api-removed' ? undefined : version),
    );
  return changes.filter(change => !isSuperseded(change));
}
