import fs from 'node:fs';
import type { Page } from '@playwright/test';
import { expect, test } from './fixtures';

const OURS = /\/api\/api-readiness\//;

/** Headless Chromium never hides a tab by itself. */
const setVisibility = (page: Page, value: DocumentVisibilityState) =>
  page.evaluate(state => {
    const { dataset } = document.body;
    Object.defineProperty(document, 'visibilityState', {
      get() {
        dataset.visibilityRead = '';
        return state;
      },
      configurable: true,
    });
    document.dispatchEvent(new Event('visibilitychange'));
    delete dataset.visibilityRead;
  }, value);

/** Waits until a refresh has fallen due, which is when the page reads its visibility. */
async function waitForDueRefresh(page: Page) {
  await expect(page.locator('body')).toHaveAttribute('data-visibility-read');
  await page.evaluate(() => delete document.body.dataset.visibilityRead);
}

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
  await expect(page.getByRole('list', { name: 'APIs' })).toBeVisible();
  await expect.poll(() => isSubscribed).toBe(true);

  const snapshot = `${folder}/estates/staging.yaml`;
  const warning = page.getByText('The estate staging cannot be read.');
  fs.renameSync(snapshot, `${snapshot}.away`);
  const asked: string[] = [];
  try {
    await expect(warning).toBeVisible();
    await setVisibility(page, 'hidden');
    // An earlier refresh has finished by then.
    await waitForDueRefresh(page);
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
  await waitForDueRefresh(page);
  expect(asked).toEqual([]);
  await expect(warning).toBeVisible();

  await setVisibility(page, 'visible');
  await expect(warning).toBeHidden();
});
