// What only a browser shows about the form's inputs: their size, their focus and their lines.
import fs from 'node:fs';
import type { Page } from '@playwright/test';
import { CONNECTION_API } from 'api-readiness-test-support';
import { expect, test as base } from './fixtures';
import { fill, input, openForm, press } from './form';

const LEVELS = ['routes', 'rules', 'matches', 'headers'];

const nested = LEVELS.reduceRight<object>(
  (inner, name) => ({
    [name]: {
      type: 'array',
      items: {
        type: 'object',
        properties: { note: { type: 'string' }, ...inner },
      },
    },
  }),
  { port: { type: 'integer', maximum: 65535 } },
);

/** Staging's first XRD gains four levels of lists. */
const test = base.extend({
  page: async ({ page, demo: { folder, portal } }, provide) => {
    const file = `${folder}/estates/staging.yaml`;
    const saved = fs.readFileSync(file, 'utf8');
    const form = () =>
      portal
        .get(`/api/api-readiness/apis/${CONNECTION_API}/form?estate=staging`)
        .then(answer => JSON.stringify(answer).includes('headers'));
    const entry = JSON.stringify(nested).slice(1, -1).replace(':', ': ');
    fs.writeFileSync(file, saved.replace(/^( +)stack:$/m, `$1${entry}\n$&`));
    try {
      await expect.poll(form).toBe(true);
      await provide(page);
    } finally {
      fs.writeFileSync(file, saved);
      await expect.poll(form).toBe(false);
    }
  },
});

async function openEveryLevel(page: Page) {
  await openForm(page, CONNECTION_API, 'staging');
  await press(page, 'Next');
  for (const name of LEVELS) await press(page, `Add an item to ${name}`);
}

test('four levels of nesting leave usable inputs on a phone', async ({
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await openEveryLevel(page);
  await input(page, 'port').scrollIntoViewIfNeeded();
  const widths = await page
    .locator('form')
    .getByRole('textbox')
    .evaluateAll(all => all.map(box => box.getBoundingClientRect().width));
  expect(widths.length).toBeGreaterThan(LEVELS.length);
  expect(Math.min(...widths)).toBeGreaterThan(180);
});

test('an input keeps its lines and the focus, and Next goes to the first error', async ({
  page,
}) => {
  await openEveryLevel(page);
  const note = input(page, 'note').last();
  await note.focus();
  await page.keyboard.insertText('one\ntwo');
  await page.keyboard.type('\nthree');
  await expect(note).toHaveValue('one\ntwo\nthree');
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.type('new text');
  await expect(note).toHaveValue('new text');

  await fill(page, { port: '70000' });
  await press(page, 'Next');
  await expect(input(page, 'name')).toBeFocused();
  await expect(input(page, 'name')).toBeInViewport();
  await page
    .getByRole('navigation', { name: 'Still to correct' })
    .getByRole('button', { name: /port$/ })
    .click();
  await expect(input(page, 'port')).toBeFocused();
  await expect(input(page, 'port')).toBeInViewport();
});
