import { z } from 'zod';
import { groupKindSchema, isSameKind } from '../model/kinds';
import type { RecordSource } from '../repository/records/RecordSourceReader';
import { validate } from '../util/json/validate';
import { asString, at } from '../util/json/values';
import { causeSchema, type Cause } from './causes/moduleCauses';
import { slugSchema } from './moduleChecks/runCheck';
import type { ReadinessCheck } from './moduleCheckTypes';
import type { VendorObserver } from './vendors/types';

const method = z.custom(
  value => typeof value === 'function',
  'It must be a function',
);

const checkSchema = z.object({ id: slugSchema, run: method });
const observerSchema = z.object({
  vendor: z.string().min(1).max(50),
  kinds: z.array(groupKindSchema).min(1),
  fields: z.record(z.string(), z.array(z.array(z.string()))).optional(),
  refresh: method,
  viewFrom: method,
});
const sourceSchema = z.object({
  name: z.string().min(1).max(255),
  hint: z.string().max(200).optional(),
  read: method,
});

function subjectOf(what: string, value: unknown, key: string): string {
  const name = asString(at(value, key));
  return name ? `The ${what} "${name}"` : `A ${what}`;
}

/** Collects extensions, for the portal and for the command. One that is malformed or a duplicate is refused with an Error. */
export class ExtensionRegistry {
  readonly checks: ReadinessCheck[] = [];
  readonly causes: Cause[] = [];
  readonly observers: VendorObserver[] = [];
  readonly recordSources: RecordSource[] = [];

  addCheck(check: ReadinessCheck): void {
    const subject = subjectOf('check', check, 'id');
    validate(checkSchema, check, subject);
    if (this.checks.some(({ id }) => id === check.id))
      throw new Error(`${subject} is added twice.`);
    this.checks.push(check);
  }

  addCauses(causes: readonly Cause[]): void {
    for (const given of validate(
      z.array(z.unknown()),
      causes,
      'The list of causes',
    )) {
      const subject = subjectOf('cause', given, 'id');
      const cause = validate(causeSchema, given, subject);
      if (this.causes.some(({ id }) => id === cause.id))
        throw new Error(`${subject} is added twice.`);
      this.causes.push(cause);
    }
  }

  addVendorObserver(observer: VendorObserver): void {
    const subject = subjectOf('vendor observer', observer, 'vendor');
    validate(observerSchema, observer, subject);
    // A resource has one vendor node, so a second observer's report would be lost.
    for (const other of this.observers) {
      const shared = other.kinds.find(kind =>
        observer.kinds.some(own => isSameKind(own, kind)),
      );
      if (shared)
        throw new Error(
          `${subject} reports on ${shared.kind}, which "${other.vendor}" already does.`,
        );
    }
    this.observers.push(observer);
  }

  addRecordSource(source: RecordSource): void {
    const subject = subjectOf('record source', source, 'name');
    validate(sourceSchema, source, subject);
    if (this.recordSources.some(({ name }) => name === source.name))
      throw new Error(`${subject} is added twice.`);
    this.recordSources.push(source);
  }
}
