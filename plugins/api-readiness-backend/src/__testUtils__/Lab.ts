import fs from 'node:fs';
import path from 'node:path';
import { createServiceFactory } from '@backstage/backend-plugin-api';
import { notificationService } from '@backstage/plugin-notifications-node';
import {
  connection,
  CONNECTION_API,
  demoFiles,
  erroring,
  listOf,
  NOW,
  Scratch,
  writeFiles,
  type KubeObject,
} from 'api-readiness-test-support';
import type { Failure, Span } from 'backstage-plugin-api-readiness-common';
import createKnex from 'knex';
import { startPlugin } from './backend';

export const KIND = 'GrafanaProvisioningConnection';
export const healthy = connection('team/git');
export const failing = (message: string) =>
  connection('team/bad', { child: erroring(message) });

export const timeAt = (minute: number) =>
  new Date(NOW.getTime() + minute * 60_000);
export const minuteOf = (time: string) =>
  (Date.parse(time) - NOW.getTime()) / 60_000;
export const skip = (minutes: number) =>
  jest.setSystemTime(Date.now() + minutes * 60_000);

/** The plugin on the demo's repository and one estate, with a database that outlasts restarts. Methods that move time need a stopped clock. */
export class Lab {
  readonly scratch = new Scratch();
  readonly repository = this.scratch.folder(demoFiles());
  readonly snapshot = path.join(this.scratch.folder(), 'lab.json');

  readonly sent: { to: string; title: string; description: string }[] = [];
  estate: object = { snapshot: this.snapshot };
  plugin!: Awaited<ReturnType<typeof startPlugin>>;

  constructor(
    readonly knex = createKnex({
      client: 'better-sqlite3',
      connection: { filename: ':memory:' },
      useNullAsDefault: true,
    }),
  ) {}

  async start(objects?: KubeObject[]) {
    if (objects) this.save(objects);
    const send = async ({ recipients, payload }) =>
      void this.sent.push({ to: recipients.entityRef.join(), ...payload });
    this.plugin = await startPlugin(
      {
        repositories: [{ path: this.repository }],
        estates: [{ name: 'lab', ...this.estate }],
        notifications: { settle: '0s' },
      },
      {
        knex: this.knex,
        features: [
          createServiceFactory({
            service: notificationService,
            deps: {},
            factory: () => ({ send }),
          }),
        ],
      },
    );
    await this.plugin.sync();
  }

  async restart(minutes = 0) {
    await this.plugin.backend.stop();
    if (minutes) skip(minutes);
    await this.start();
  }

  async stop() {
    await this.plugin?.backend.stop();
    await this.knex.destroy();
    this.scratch.remove();
  }

  save(objects: KubeObject[], time = new Date(), file = this.snapshot) {
    fs.writeFileSync(file, listOf(objects));
    fs.utimesSync(file, time, time);
  }

  /** Makes a change a minute later, and lets the backend see it. */
  async next(change = () => {}) {
    skip(1);
    change();
    await this.plugin.sync();
  }

  become(objects: KubeObject[]) {
    return this.next(() => this.save(objects));
  }

  /** Makes the register the demo's, but for this replacement. */
  register(from: string, to: string) {
    const text = demoFiles()['api-readiness.yaml'].replaceAll(from, to);
    return this.next(() =>
      writeFiles(this.repository, { 'api-readiness.yaml': text }),
    );
  }

  /** Oldest first. */
  async spans(api = CONNECTION_API): Promise<Span[]> {
    return (await this.plugin.get(`/history?api=${api}`)).items.toReversed();
  }

  /** Each span's verdict, and its minutes. */
  async timeline(api?: string) {
    return (await this.spans(api)).map(
      ({ verdict, from, until }) =>
        `${verdict} ${minuteOf(from)}-${until ? minuteOf(until) : ''}`,
    );
  }

  async failures(): Promise<Failure[]> {
    return (await this.plugin.get('/evidence')).items;
  }

  async proof(): Promise<string> {
    return (await this.plugin.get('/reviews?type=criterion&scope=all')).items[0]
      .proof;
  }

  /** The notifications since this was last asked. */
  told() {
    return this.sent.splice(0).map(({ to, title }) => `${to}: ${title}`);
  }
}
