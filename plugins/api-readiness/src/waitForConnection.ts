import { toastApiRef } from '@backstage/frontend-plugin-api';
import { createScaffolderFormDecorator } from '@backstage/plugin-scaffolder-react/alpha';
import { CONNECTION_DECORATOR } from 'backstage-plugin-api-readiness-common/internal';
import { apiReadinessApiRef } from './api';
import { statusCodeOf } from './hooks/usePolled';

const RETRY_AFTER = 1000;

/** After one failed submit the scaffolder ignores Create, so this delays the submit until the backend responds. */
export const waitForConnection = createScaffolderFormDecorator({
  id: CONNECTION_DECORATOR,
  deps: { client: apiReadinessApiRef, toasts: toastApiRef },
  async decorator(_context, { client, toasts }) {
    const isReachable = () =>
      client.listEstates({ limit: 1 }).then(
        () => true,
        error => (statusCodeOf(error) ?? Infinity) < 500,
      );
    if (await isReachable()) return;
    const page = window.location.href;
    const toast = toasts.post({
      status: 'warning',
      title: 'The portal cannot be reached',
      description:
        'Stay on this page. Your request is sent when the connection is back.',
    });
    const isOnSamePage = () => window.location.href === page;
    do await new Promise(resolve => setTimeout(resolve, RETRY_AFTER));
    while (isOnSamePage() && !(await isReachable()));
    toast.close();
    // A user who left the page does not expect the request to be sent. A decorator cannot cancel, so never resolve.
    if (!isOnSamePage()) await new Promise(() => {});
  },
});
