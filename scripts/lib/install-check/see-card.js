// Starts the portal in the current folder, and looks at it in Chromium as a guest.
// Usage: see-card.js PREFIX, which is where PREFIX.log and PREFIX.png go.
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const net = require('node:net');
const { chromium, expect: baseExpect } = require('@playwright/test');

const HOST = '127.0.0.1';
const prefix = process.argv[2];
const expect = baseExpect.configure({ timeout: 60_000 });

async function freePorts(count) {
  const servers = Array.from({ length: count }, () =>
    net.createServer().listen(0, HOST),
  );
  await Promise.all(servers.map(server => once(server, 'listening')));
  const ports = servers.map(server => server.address().port);
  servers.forEach(server => server.close());
  return ports;
}

async function startPortal() {
  const ports = await freePorts(2);
  const [app, backend] = ports.map(port => ({
    baseUrl: `http://${HOST}:${port}`,
    listen: { host: HOST, port },
  }));
  fs.writeFileSync(
    'app-config.local.yaml',
    JSON.stringify({
      app,
      backend: { ...backend, cors: { origin: app.baseUrl } },
    }),
  );
  const log = fs.openSync(`${prefix}.log`, 'w');
  // A process group of its own, so that its children can be stopped with it.
  const portal = spawn('yarn', ['start'], {
    detached: true,
    stdio: ['ignore', log, log],
    env: { ...process.env, BROWSER: 'none' },
  });
  portal.unref();
  portal.on('exit', () => {
    throw new Error(`The portal stopped. See ${prefix}.log.`);
  });
  process.on('exit', () => {
    if (portal.exitCode === null) process.kill(-portal.pid, 'SIGKILL');
  });
  for (const signal of ['SIGINT', 'SIGTERM'])
    process.on(signal, () => process.exit(1));

  const ready = `${backend.baseUrl}/.backstage/health/v1/readiness`;
  await expect(async () => {
    for (const url of [ready, app.baseUrl])
      expect((await fetch(url)).status, url).toBe(200);
  }).toPass({ timeout: 300_000 });
  return app.baseUrl;
}

async function look(page) {
  await page.goto('/api-readiness');
  await page.getByRole('button', { name: 'Enter' }).click();

  // The link leads to the catalog once that has read the entity.
  const link = page.getByRole('link', {
    name: 'GrafanaProvisioningConnection',
  });
  await expect(link).toBeVisible();
  await expect(async () => {
    await page.reload();
    await expect(link).toHaveAttribute('href', /^\/catalog\//, {
      timeout: 15_000,
    });
  }).toPass({ timeout: 180_000 });
  await link.click();

  const card = page.getByRole('region', { name: 'Can I use it?' });
  await expect(card).toContainText(/on staging.*Not yet on prod-eu/);
  const entity = page.url();

  await card.getByRole('link', { name: '1 failing' }).click();
  await expect(page.getByRole('list', { name: 'Instances' })).toContainText(
    'checkout/dashboards',
  );

  await page.goto(entity);
  await page.getByRole('link', { name: 'Request', exact: true }).click();
  await expect(page.getByRole('radio', { name: /^prod-eu/ })).toBeAttached();
}

async function main() {
  const baseURL = await startPortal();
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM_PATH,
    args: ['--disable-background-networking', '--disable-component-update'],
  });
  const page = await browser.newPage({
    baseURL,
    viewport: { width: 1400, height: 900 },
  });
  page.setDefaultTimeout(120_000);
  await page.route(
    url => url.hostname !== HOST,
    route => route.abort(),
  );
  try {
    await look(page);
  } finally {
    await page.screenshot({ path: `${prefix}.png` });
    await browser.close();
  }
}

main();
