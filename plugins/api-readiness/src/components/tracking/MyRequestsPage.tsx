import type { TrackedRequest } from 'backstage-plugin-api-readiness-common';
import common from '../common/common.module.css';
import { Paged } from '../common/Paged';
import { Panel } from '../common/Panel';
import { RequestRow } from './RequestRow';

export function MyRequestsPage(): JSX.Element {
  return (
    <Panel title="My requests">
      <p className={common.muted}>
        What you have asked to create, edit or delete, the newest first. Only
        you see this list.
      </p>
      <Paged
        label="Requests"
        query={{}}
        load={(client, page) => client.listRequests(page)}
        empty="You have made no requests. Start one from an API's card, and it is followed here until it is ready."
      >
        {(request: TrackedRequest) => (
          <RequestRow key={request.id} request={request} />
        )}
      </Paged>
    </Panel>
  );
}
