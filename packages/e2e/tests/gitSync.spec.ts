// An outage from its first error to its proof, with every change to Git made from the portal.
import type { Locator, Page } from '@playwright/test';
import {
  connection,
  CONNECTION_API,
  creating,
  erroring,
  grafanaFunction,
  REFUSAL,
  runningPackage,
} from 'api-readiness-test-support';
import { entityPage, expect, expectAccessible } from './fixtures';
import { PINS, skipWithoutPrograms, test } from './liveEstate';

const TITLE = 'Grafana Cloud refuses a key that is passed by reference';
const SEND = 'Open the pull request';
const REGISTER = 'api-readiness.yaml';
const TASK = 'backlog/tasks/plat-31 - Git-Sync-connections-are-refused.md';

skipWithoutPrograms();

const functionAt = (build: string) =>
  runningPackage('Function', 'function-grafana', grafanaFunction(build));

async function open(page: Page, action: string): Promise<Locator> {
  await page.getByRole('button', { name: action }).click();
  return page.getByRole('dialog');
}

async function send(dialog: Locator, number: number) {
  await dialog.getByRole('button', { name: SEND }).click();
  await expect(dialog).toContainText(`Pull request #${number} is open`);
  await dialog.page().keyboard.press('Enter');
  await expect(dialog).toBeHidden();
}

test('Git Sync fails, is blocked, is fixed and is proven', async ({
  page,
  estate: { server, platform, portal },
}) => {
  test.setTimeout(900_000);
  const inGit = (file: string) =>
    platform.repository.bytes('show', `main:${file}`).toString();
  const card = page.getByRole('region', { name: 'Can I use it?' });
  const prod = card.getByRole('listitem', { name: 'prod' });
  // The Git host is polled, so a merge takes a while to show.
  const soon = expect.configure({ timeout: 120_000 });
  const refused = connection('shop/dashboards', {
    root: creating(),
    child: erroring(REFUSAL),
  });

  await test.step('a failure is recorded as a defect', async () => {
    await server.apply(refused);
    await page.goto('/api-readiness/evidence');
    const failure = page.getByRole('button', {
      name: /ConnectionV0Alpha1.*shop\/dashboards on prod/,
    });
    await failure.click();
    const dialog = await open(page, 'Record as a defect');
    await dialog.getByLabel('Title').fill(TITLE);
    await dialog.getByText('Blocks', { exact: true }).click();
    await expect(
      dialog.getByRole('list', { name: 'Verdicts that change' }),
    ).toContainText(
      new RegExp(
        `GrafanaProvisioningConnection on prodDegradedBlocked.*${TITLE}`,
      ),
    );
    await expect(dialog).toContainText(/\+ +signature: .*identity/);

    // Somebody gets to the register first.
    const theirs = `# Ask before you change it.\n${inGit(REGISTER)}`;
    platform.repository.commit('Add a note', { [REGISTER]: theirs });
    await dialog.getByRole('button', { name: SEND }).click();
    await expect(dialog).toContainText(
      'The file changed in Git since the preview',
    );
    expect(platform.changes).toEqual([]);
    await send(dialog, 1);
    expect(platform.changes[0].files[REGISTER]).toContain(theirs);
    await expect(failure).toContainText('Pull request open');
    await expect(
      page.getByRole('link', { name: 'Pull request #1' }),
    ).toHaveAttribute('href', platform.changes[0].url);
  });

  await test.step('it is blocked once that merges', async () => {
    await page.goto(entityPage(CONNECTION_API));
    await expect(prod).toContainText('Degraded');
    platform.merge();
    await soon(prod).toContainText(new RegExp(`Blocked.*${TITLE}`));
  });

  await test.step('the fix is pinned, and named in the defect', async () => {
    const [broken, fixed] = ['before-fix', 'pinned'].map(grafanaFunction);
    platform.repository.commit('Pin the fix', {
      [PINS]: inGit(PINS).replace(broken, fixed),
    });
    await portal.post('/api/api-readiness/refresh');
    const dialog = await open(page, 'Set the fix');
    await dialog.getByTitle(fixed).click({ timeout: 120_000 });
    await expect(dialog).toContainText('No verdict changes.');
    await send(dialog, 2);
    await expect(card).toContainText('Pull request #2 by guest is open');
    await expectAccessible(page);
    platform.merge();
    await soon(card).toContainText('Blocks until fixed');
    await expect(card).not.toContainText('Pull request #2');
    await expect(prod).toContainText('Blocked');
  });

  await test.step('the pin arrives, and it is unproven', async () => {
    await server.delete([...refused, functionAt('before-fix')[1]]);
    await server.apply(functionAt('pinned'));
    await expect(prod).toContainText('Unproven');
    await expect(card).toContainText(/3 of 4 met.*None is seen now/);
    await expect(card.getByRole('button', { name: /^Tick/ })).toHaveCount(0);
  });

  await test.step('a healthy instance proves the criterion', async () => {
    await server.apply(connection('shop/dashboards'));
    await expect(prod).toContainText('Usable');
    const dialog = await open(page, 'Tick the criterion');
    await expect(dialog.getByRole('deletion')).toHaveText([
      '-- [ ] #3 A connection becomes healthy against a real stack',
    ]);
    await send(dialog, 3);
    expect(Object.keys(platform.changes[2].files)).toEqual([TASK]);
    await page.goto('/api-readiness/reviews?type=criterion');
    await expect(
      page.getByRole('list', { name: 'Review queue' }),
    ).toContainText(/Proof seen.*Pull request open/);
  });

  await test.step('no criterion is open', async () => {
    platform.merge();
    await soon(
      page.getByText("None of your teams' items needs a review"),
    ).toBeVisible();
    await page.goto(entityPage(CONNECTION_API));
    await expect(prod).toContainText('Usable');
    await expect(card).not.toContainText('Open criteria');
    expect(inGit(TASK)).toContain('- [x] #3 A connection');
    expect(inGit(TASK)).toContain(grafanaFunction('pinned'));
  });
});
