import type { Page } from '@playwright/test';
import { entityPage, expect } from './fixtures';

export const OUR_FIELDS = 'form section[aria-label]';

export const press = (page: Page, name: string) =>
  page.getByRole('button', { name, exact: true }).click();
export const input = (page: Page, name: string) =>
  page.getByRole('textbox', { name: new RegExp(`^${name}\\b`) });

export async function fill(page: Page, values: Record<string, string>) {
  for (const [name, value] of Object.entries(values))
    await input(page, name).fill(value);
}

export async function openForm(page: Page, api: string, estate: string) {
  await page.goto(entityPage(api));
  await page.getByRole('link', { name: 'Request', exact: true }).click();
  await page.getByRole('radio', { name: new RegExp(`^${estate}`) }).check();
}

export async function submit(page: Page) {
  for (const button of ['Next', 'Review', 'Create']) await press(page, button);
  await expect(
    page.getByRole('heading', { name: 'Your request' }),
  ).toBeVisible();
}
