import type { TrackedRequest } from 'backstage-plugin-api-readiness-common';
import common from '../common/common.module.css';
import { Paged } from '../common/Paged';
import { Panel } from '../common/Panel';
import { RequestRow } from './RequestRow';

export function MyRequestsPage(): JSX.Element {
  return (
    <Panel title="My requests">
      <p className={common.muted}>
        Your requests to create, edit or delete instances, newest first. Only
        you see this list.
      </p>
      <Paged
        label="Requests"
        query={{}}
        load={(client, page) => client.listRequests(page)}
        empty="You have made no requests. Start one from an API's card, and track it here until it is ready."
      >
        {(request: TrackedRequest) => (
          <RequestRow key={request.id} request={request} />
        )}
      </Paged>
    </Panel>
  );
}
