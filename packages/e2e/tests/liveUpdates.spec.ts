import fs from 'node:fs';
import type { Page, WebSocket } from '@playwright/test';
import { expect, test } from './fixtures';

const OURS = /\/api\/api-readiness\//;

/** Headless Chromium never hides a tab by itself. */
const setVisibility = (page: Page, value: DocumentVisibilityState) =>
  page.evaluate(state => {
    Object.defineProperty(document, 'visibilityState', {
      value: state,
      configurable: true,
    });
    document.dispatchEvent(new Event('visibilitychange'));
  }, value);

test('a change reaches the overview without a request, and a hidden tab waits until it is shown', async ({
  page,
  demo: { folder, portal },
}) => {
  const sockets: WebSocket[] = [];
  let isFollowed = false;
  page.on('websocket', socket => {
    if (!OURS.test(socket.url())) return;
    sockets.push(socket);
    socket.on('framereceived', ({ payload }) => {
      isFollowed ||= payload.includes('/overview');
    });
  });
  await page.reload();
  await expect(page.getByRole('list', { name: 'APIs' })).toBeVisible();
  await expect.poll(() => isFollowed).toBe(true);
  const asked: string[] = [];
  page.on('request', request => {
    if (OURS.test(request.url())) asked.push(request.url());
  });

  const snapshot = `${folder}/estates/staging.yaml`;
  const warning = page.getByText('The estate staging cannot be read.');
  fs.renameSync(snapshot, `${snapshot}.away`);
  try {
    await expect(warning).toBeVisible();
    await setVisibility(page, 'hidden');
    await expect.poll(() => sockets.at(-1)?.isClosed()).toBe(true);
  } finally {
    fs.renameSync(`${snapshot}.away`, snapshot);
  }
  await expect
    .poll(() => portal.get('/api/api-readiness/estates/staging'))
    .not.toHaveProperty('error');
  expect(asked).toEqual([]);
  await expect(warning).toBeVisible();

  await setVisibility(page, 'visible');
  await expect(warning).toBeHidden();
  await expect.poll(() => sockets.at(-1)?.isClosed()).toBe(false);
});
