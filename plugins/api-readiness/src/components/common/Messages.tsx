import type { InstanceNode } from 'backstage-plugin-api-readiness-common';
import common from './common.module.css';
import { Verbatim } from './text';

/** An object's error message and its Warning events. */
export function Messages({
  node: { message, warnings },
}: {
  node: Pick<InstanceNode, 'message' | 'warnings'>;
}): JSX.Element {
  return (
    <>
      {message && <Verbatim>{message}</Verbatim>}
      {warnings?.map((warning, index) => (
        <div key={index} className={common.tight}>
          <span className={common.small}>Warning event: {warning.reason}</span>
          <Verbatim>{warning.message}</Verbatim>
        </div>
      ))}
    </>
  );
}
