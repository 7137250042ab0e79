import { toastApiRef } from '@backstage/frontend-plugin-api';
import { createScaffolderFormDecorator } from '@backstage/plugin-scaffolder-react/alpha';
import { CONNECTION_DECORATOR } from 'backstage-plugin-api-readiness-common/internal';
import { apiReadinessApiRef } from './api';
import { statusCodeOf } from './hooks/usePolled';

const RETRY_AFTER = 1000;

/** The scaffolder ignores Create for good once sending a task has failed, so this holds it until the backend answers. */
export const waitForConnection = createScaffolderFormDecorator({
  id: CONNECTION_DECORATOR,
  deps: { client: apiReadinessApiRef, toasts: toastApiRef },
  async decorator(_context, { client, toasts }) {
    const answers = () =>
      client.listEstates({ limit: 1 }).then(
        () => true,
        error => (statusCodeOf(error) ?? Infinity) < 500,
      );
    if (await answers()) return;
    const page = window.location.href;
    const toast = toasts.post({
      status: 'warning',
      title: 'The portal cannot be reached',
      description:
        'Stay on this page. Your request is sent when the connection is back.',
    });
    const isHere = () => window.location.href === page;
    do await new Promise(resolve => setTimeout(resolve, RETRY_AFTER));
    while (isHere() && !(await answers()));
    toast.close();
    // Someone who has left no longer expects it to be sent, and a decorator has no way to cancel.
    if (!isHere()) await new Promise(() => {});
  },
});
