import {
  describeDuration,
  slowAgainst,
} from 'backstage-plugin-api-readiness-common/internal';
import { usePolled } from '../../hooks/usePolled';
import common from './common.module.css';
import { Pill } from './Pill';

interface SlowProps {
  of: { api: string; estate: string };
  /** From `provisioningSince`. */
  since: string | undefined;
}

function Judged({
  of: { api, estate },
  since,
}: SlowProps & { since: string }): JSX.Element | null {
  const { data } = usePolled(['api', api], client => client.getApi(api));
  const usual = slowAgainst(since, data?.estates[estate] ?? {});
  if (!usual) return null;
  return (
    <span className={common.inline}>
      <Pill tone="warning">Slow</Pill>{' '}
      <span>
        Usually ready in about {describeDuration(usual.p50)} on {estate}, and
        95% within {describeDuration(usual.p95)}.
      </span>
    </span>
  );
}

/** Says that a new instance is slow by its API's record. The record is loaded only for a new instance. */
export function Slow({ of, since }: SlowProps): JSX.Element | null {
  return since ? <Judged of={of} since={since} /> : null;
}
