import type { Failure } from 'backstage-plugin-api-readiness-common';
import { Age, Timestamp } from '../common/Age';
import common from '../common/common.module.css';
import { Pill } from '../common/Pill';

/** Whether a failure is ongoing, has ended, or is on an estate that cannot be read. */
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
          Status unknown since <Timestamp time={unknownSince} />
        </>
      ) : (
        <>
          Last seen <Age time={lastSeen} />
        </>
      )}
    </span>
  );
}
