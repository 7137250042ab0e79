import {
  buildPlatform,
  createRedactor,
  loadSnapshot,
  planFor,
  readRepository,
} from 'api-readiness-engine';
import {
  connection,
  CONNECTION_API,
  creating,
  demoFiles,
  erroring,
  grafanaEstate,
  listOf,
  NOW,
  ready,
  type KubeCondition,
  type Scratch,
} from 'api-readiness-test-support';
import type { Knex } from 'knex';
import { ReportService } from '../routes/report/ReportService';
import { openStores, type Stores } from '../state/openStores';
import { EstateWriter } from '../sync/EstateWriter';
import { loadStatus } from './status';

export async function platformWith(entry: string) {
  const files = {
    ...demoFiles(),
    'api-readiness.yaml': `version: 1\napis: [{ kind: GrafanaProvisioningConnection, ${entry} }]`,
  };
  const content = await readRepository(
    'platform',
    Object.entries(files).map(([path, text]) => ({
      path,
      bytes: Buffer.from(text),
    })),
    createRedactor(),
  );
  return buildPlatform([
    { name: 'platform', readAt: NOW.toISOString(), content },
  ]);
}

const iso = (seconds: number) => new Date(seconds * 1000).toISOString();
const ageOf = (seconds: number) => (NOW.getTime() / 1000 - seconds) / 60;

/** An estate whose objects and clock a test sets, and which two replicas write by turns. Times are in Unix seconds. */
export class SimulatedEstate {
  readonly objects = new Map<
    string,
    { createdAt: number; child: KubeCondition[]; root: KubeCondition[] }
  >();
  writer!: EstateWriter;
  #turn = 0;

  private constructor(
    readonly name: string,
    private readonly replicas: Stores[],
    private readonly scratch: Scratch,
    public platform,
    public time: number,
    private readonly source: 'live' | 'snapshot',
  ) {
    for (const { clock } of replicas) clock.now = () => this.time * 1000;
  }

  static async start(
    knex: Knex,
    scratch: Scratch,
    {
      name = 'prod',
      time = NOW.getTime() / 1000,
      source = 'live',
      entry = '',
    } = {},
  ) {
    const open = () => openStores({ getClient: async () => knex });
    const estate = new SimulatedEstate(
      name,
      [await open(), await open()],
      scratch,
      await platformWith(entry),
      time,
      source,
    );
    await estate.handOver();
    return estate;
  }

  get stores() {
    return this.replicas[this.#turn % 2];
  }

  /** The other replica takes the lease, and knows only what is stored. */
  async handOver() {
    const lease = () => ({ estate: this.name, holder: `holder-${this.#turn}` });
    await this.stores.leases.release(lease());
    this.#turn++;
    await this.stores.leases.take(lease());
    this.writer = await EstateWriter.open(lease(), this.stores, this.source);
  }

  /** Passes time in which the estate is watched, and nothing changes. It stands for the heartbeats. */
  wait(seconds: number) {
    this.time += seconds;
    const { assessor } = this.writer;
    if (assessor.assessment)
      assessor.assessment = {
        ...assessor.assessment,
        judgedAt: iso(this.time),
      };
  }

  /** @param state - `ready`, `creating`, or an error. */
  put(name: string, state: string) {
    const createdAt = this.objects.get(name)?.createdAt ?? this.time;
    const age = ageOf(this.time);
    const child = { ready, creating }[state]?.(age) ?? erroring(state, age);
    this.objects.set(name, {
      createdAt,
      child,
      root: state === 'ready' ? ready(age) : creating(age),
    });
  }

  async read() {
    const objects = [...this.objects].flatMap(
      ([name, { createdAt, ...conditions }]) =>
        connection(`team/${name}`, { age: ageOf(createdAt), ...conditions }),
    );
    for (const { spec, metadata } of objects)
      if (spec?.credential)
        spec.credential = { remoteKey: `key-${metadata.name}` };
    const file = this.scratch.file(
      'estate.json',
      listOf([...grafanaEstate(), ...objects]),
    );
    const { observation } = await loadSnapshot(file, planFor(this.platform));
    this.writer.receive({
      observation: {
        ...observation,
        observedAt: iso(this.time),
        changedAt: undefined,
      },
    });
    await this.writer.writeAssessment({ platform: this.platform });
  }

  async set(name: string, state: string) {
    this.put(name, state);
    await this.read();
  }

  /** Reads what is stored, as a third replica would. */
  async reports(names = [this.name]) {
    const statuses = await Promise.all(
      names.map(async name => ({
        name,
        source: this.source,
        ...(await loadStatus(this.stores, name)),
      })),
    );
    return new ReportService(
      {
        state: async () => ({
          platform: this.platform,
          statuses,
          now: this.time * 1000,
        }),
      },
      this.stores.totals,
      { estates: statuses, extensions: { causes: [] } },
    );
  }

  async figures(query = {}, names?: string[]) {
    return (
      await (await this.reports(names)).get({ api: CONNECTION_API, ...query })
    ).apis[0].current;
  }
}
