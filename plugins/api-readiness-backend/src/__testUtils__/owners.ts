import { mockServices } from '@backstage/backend-test-utils';
import type { OwnerAction } from 'backstage-plugin-api-readiness-common';
import { DEMO, memberOf, startPlugin } from './backend';

/** The plugin, as a member of the demo's observability group uses it. */
export async function startAsOwner(
  settings: object,
  options: Parameters<typeof startPlugin>[1] = {},
) {
  const groups = ['group:default/observability'];
  const audited: unknown[] = [];
  const createEvent = async ({ eventId, meta }) => ({
    success: async (more = {}) =>
      void audited.push([eventId, 'success', meta, more]),
    fail: async ({ error }) =>
      void audited.push([eventId, 'fail', meta, error.message]),
  });
  const plugin = await startPlugin(
    { ...DEMO, ...settings },
    {
      ...options,
      features: [
        memberOf(groups),
        mockServices.auditor.mock({ createEvent }).factory,
      ],
    },
  );
  await plugin.sync();
  const post = async (url: string, body: object) =>
    (await plugin.call('post', url).send(body).expect(200)).body;
  const preview = (action: OwnerAction) =>
    post('/owner-actions/preview', { action });
  return {
    ...plugin,
    groups,
    audited,
    preview,
    send: async (action: OwnerAction, revision?: string) =>
      post('/owner-actions', {
        action,
        revision: revision ?? (await preview(action)).revision,
      }),
    pending: async () => (await plugin.get('/owner-actions')).pending,
  };
}
