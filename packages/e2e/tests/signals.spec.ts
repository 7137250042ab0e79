import fs from 'node:fs';
import type { Page } from '@playwright/test';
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

test('a signal updates the overview, and a hidden tab waits until it is shown', async ({
  page,
  demo: { folder, portal },
}) => {
  const signals: string[] = [];
  let isSubscribed = false;
  page.on('websocket', socket => {
    socket.on('framesent', ({ payload }) => {
      isSubscribed ||= payload.includes('api-readiness');
    });
    socket.on('framereceived', ({ payload }) => {
      if (payload.includes('api-readiness')) signals.push(String(payload));
    });
  });
  // Polls never fall due, so only a signal can update the page.
  await page.addInitScript(() => {
    const { setTimeout: original } = window;
    Object.assign(window, {
      setTimeout: (run: () => void, delay = 0) =>
        delay < 15_000 ? original(run, delay) : 0,
    });
  });
  await page.reload();
  await expect(
    page.getByRole('table', { name: 'APIs by estate' }),
  ).toBeVisible();
  await expect.poll(() => isSubscribed).toBe(true);

  const snapshot = `${folder}/estates/staging.yaml`;
  const warning = page.getByText('The estate staging cannot be read.');
  fs.renameSync(snapshot, `${snapshot}.away`);
  const asked: string[] = [];
  try {
    await expect(warning).toBeVisible();
    await setVisibility(page, 'hidden');
    // Lets a request that was already on its way go out.
    await page.waitForTimeout(1000);
    page.on('request', request => {
      if (OURS.test(request.url())) asked.push(request.url());
    });
    signals.length = 0;
  } finally {
    fs.renameSync(`${snapshot}.away`, snapshot);
  }
  await expect
    .poll(() => portal.get('/api/api-readiness/estates/staging'))
    .not.toHaveProperty('error');
  await expect
    .poll(() => signals[0])
    .toBe('{"channel":"api-readiness:changes","message":{}}');
  // Longer than a page waits after a signal.
  await page.waitForTimeout(2000);
  expect(asked).toEqual([]);
  await expect(warning).toBeVisible();

  await setVisibility(page, 'visible');
  await expect(warning).toBeHidden();
});
