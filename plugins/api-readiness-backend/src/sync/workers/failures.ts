import { errorMessage } from 'api-readiness-engine';
import {
  nextStep,
  type SourceError,
} from 'backstage-plugin-api-readiness-common/internal';
import { LeaseLostError } from '../../state/LeaseStore';
import { describeWriteFault } from '../../state/WriteFaults';

export interface WriteFailure {
  /** For the log. It may quote a statement's values. */
  message: string;
  /** Absent if another backend now writes the estate. */
  fault?: SourceError;
}

export const writeFailureOf = (error: unknown): WriteFailure => ({
  message: errorMessage(error),
  fault:
    error instanceof LeaseLostError ? undefined : describeWriteFault(error),
});

export class WorkerHungError extends Error {}

/** Names only the error's code, because its message may quote anything. */
export function describeWorkerLoss(error: unknown): SourceError {
  const { code, name }: Partial<NodeJS.ErrnoException> = Object(error);
  if (code === 'ERR_WORKER_OUT_OF_MEMORY')
    return {
      message: 'The worker that watches it ran out of memory.',
      ...nextStep(
        'Portal operator',
        "if this lasts, raise Node's --max-old-space-size, or add workers.",
      ),
    };
  const step = nextStep(
    'Portal operator',
    "if this lasts, look at the backend's log.",
  );
  return error instanceof WorkerHungError
    ? { message: 'The worker that watches it stopped answering.', ...step }
    : {
        message: 'The worker that watches it stopped.',
        ...step,
        detail: `The error is ${code ?? name}.`,
      };
}
