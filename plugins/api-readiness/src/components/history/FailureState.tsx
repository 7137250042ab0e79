import type { Failure } from 'backstage-plugin-api-readiness-common';
import { Age, Timestamp } from '../common/Age';
import common from '../common/common.module.css';
import { Pill } from '../common/Pill';

/** Whether a failure goes on, has ended, or cannot be seen. */
export function FailureState({
  failure: { ongoing, lastSeen, unknownSince },
}: {
  failure: Failure;
}): JSX.Element {
  if (ongoing && !unknownSince) return <Pill tone="bad">Ongoing</Pill>;
  return (
    <span className={common.small}>
      {unknownSince ? (
        <>
          Not known since <Timestamp time={unknownSince} />
        </>
      ) : (
        <>
          Last seen <Age time={lastSeen} />
        </>
      )}
    </span>
  );
}
