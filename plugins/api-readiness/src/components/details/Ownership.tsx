import type { Api } from 'backstage-plugin-api-readiness-common';
import common from '../common/common.module.css';
import { nameOf } from '../common/names';
import { Panel } from '../common/Panel';
import { SourceLink } from '../common/text';

/** Who owns the API, and which file says so. */
export function Ownership({
  api: { owner, ownerSource },
}: {
  api: Api;
}): JSX.Element {
  return (
    <Panel title="Owner">
      {owner ? (
        <p>
          <strong>{nameOf(owner)}</strong>
          {ownerSource && (
            <>
              , from{' '}
              <SourceLink location={ownerSource} line={ownerSource.line} />
              {ownerSource.written && `, which names ${ownerSource.written}`}
            </>
          )}
        </p>
      ) : (
        <p className={common.muted}>
          The register, CODEOWNERS and catalog-info.yaml name no owner.
        </p>
      )}
      {ownerSource?.from !== 'register' && (
        <p className={common.small}>
          To set the owner explicitly, give this API an <code>owner</code> in
          the register.
        </p>
      )}
    </Panel>
  );
}
