import { z } from 'zod';
import {
  projectLine,
  projectText,
} from '../../ecosystems/health/projectStatus';
import { unlessAborted } from '../../estates/live/waiting';
import type { FieldPick } from '../../estates/plan';
import { kindKey } from '../../model/kinds';
import { validate } from '../../util/json/validate';
import { errorMessage } from '../../util/json/values';
import type { VendorReport, VendorView } from '../trees/vendor';
import type { VendorObserver } from './types';

const REFRESH_TIMEOUT = 3 * 60_000;
const MAX_TEXT_LENGTH = 500;

const viewSchema = z.object({ revision: z.string() });
const reportSchema = z
  .object({
    kind: z.string().min(1),
    name: z.string().optional(),
    state: z.enum(['ready', 'not-ready', 'error', 'missing', 'unknown']),
    summary: z.string().min(1),
    message: z.string().optional(),
  })
  .optional();

/** What must be read of an estate's objects, for these observers. */
export const picksOf = (observers: readonly VendorObserver[]): FieldPick[] =>
  observers.map(({ kinds, fields = {} }) => ({ kinds, fields }));

/** All vendor observers, for one estate. When one fails, only the resources of its own kinds become unknown. */
export class EstateObservers {
  readonly #refreshErrors = new Map<VendorObserver, unknown>();

  constructor(
    private readonly estate: string,
    private readonly observers: readonly VendorObserver[],
  ) {}

  /** Never rejects. A failure shows in the observer's reports until a refresh works. */
  async refresh(observer: VendorObserver): Promise<void> {
    const signal = AbortSignal.timeout(REFRESH_TIMEOUT);
    try {
      await unlessAborted(
        Promise.resolve(observer.refresh(this.estate, signal)),
        signal,
      );
      this.#refreshErrors.delete(observer);
    } catch (error) {
      this.#refreshErrors.set(observer, error);
    }
  }

  view(): VendorView {
    const views = this.observers.map(observer => this.#viewOf(observer));
    const byKind = new Map(
      this.observers.flatMap(({ kinds }, index) =>
        kinds.map(kind => [kindKey(kind), views[index]] as const),
      ),
    );
    return {
      revision: JSON.stringify(views.map(view => view.revision)),
      reportOn: resource => byKind.get(kindKey(resource))?.reportOn(resource),
    };
  }

  #viewOf(observer: VendorObserver): VendorView {
    const { vendor } = observer;
    try {
      if (this.#refreshErrors.has(observer))
        throw this.#refreshErrors.get(observer);
      const view = observer.viewFrom(this.estate);
      const { revision } = validate(viewSchema, view, 'Its view');
      return {
        revision,
        reportOn: ({ group, kind, namespace, name, picked }) => {
          const copy = { group, kind, namespace, name, picked: { ...picked } };
          try {
            return this.#clean(vendor, view.reportOn(copy));
          } catch (error) {
            return this.#failure(vendor, error);
          }
        },
      };
    } catch (error) {
      const report = this.#failure(vendor, error);
      return { revision: `failed: ${report.message}`, reportOn: () => report };
    }
  }

  #clean(vendor: string, given: unknown): VendorReport | undefined {
    const report = validate(reportSchema, given, 'Its report');
    const clean = (text: string) => projectLine(text, MAX_TEXT_LENGTH);
    return (
      report && {
        vendor,
        kind: clean(report.kind),
        name: report.name && clean(report.name),
        state: report.state,
        summary: clean(report.summary),
        message: projectText(report.message),
      }
    );
  }

  #failure(vendor: string, error: unknown): VendorReport {
    return {
      vendor,
      kind: vendor,
      state: 'unknown',
      summary: 'Its observer failed',
      message: projectText(errorMessage(error)),
    };
  }
}
