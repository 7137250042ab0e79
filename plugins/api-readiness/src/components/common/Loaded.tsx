import { Alert, Skeleton } from '@backstage/ui';
import type { ReactNode } from 'react';
import { statusCodeOf, type Polled } from '../../hooks/usePolled';
import styles from './common.module.css';

export function reasonOf(error: Error): string {
  // A ResponseError's message only repeats the HTTP status. The backend's message is in `cause`.
  return (error.cause as Error | undefined)?.message ?? error.message;
}

interface LoadedProps<T> {
  state: Polled<T>;
  /** Completes "Loading…", such as "the timeline". */
  what: string;
  /** Replaces the usual error message for these HTTP statuses. */
  refusals?: Partial<Record<403 | 404, ReactNode>>;
  children(data: T): ReactNode;
}

/** The loading, error and stale states around anything that is polled. */
export function Loaded<T>({
  state: { data, error },
  what,
  refusals,
  children,
}: LoadedProps<T>): JSX.Element {
  if (data !== undefined) {
    return (
      <>
        {error && (
          <Alert
            role="status"
            status="warning"
            icon
            title="This may be out of date"
            description={`The backend is not responding, so this is the last data received. ${reasonOf(error)}`}
          />
        )}
        {children(data)}
      </>
    );
  }
  if (!error) {
    return (
      <div
        role="status"
        aria-label={`Loading ${what}`}
        className={styles.stack}
      >
        <Skeleton width="60%" height={24} />
        <Skeleton width="100%" height={44} />
        <Skeleton width="100%" height={44} />
      </div>
    );
  }
  const status = statusCodeOf(error);
  const refusal =
    status === 403 || status === 404 ? refusals?.[status] : undefined;
  if (refusal) return <>{refusal}</>;
  return (
    <Alert
      role="alert"
      status={status === 403 ? 'info' : 'danger'}
      icon
      title={
        status === 403
          ? `You do not have permission to see ${what}`
          : `Could not load ${what}`
      }
      description={reasonOf(error)}
    />
  );
}
