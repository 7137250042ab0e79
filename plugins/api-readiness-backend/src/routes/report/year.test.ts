import {
  CONNECTION_API,
  sha256,
  suiteScratch,
} from 'api-readiness-test-support';
import { describeOnEachDatabase } from '../../__testUtils__/databases';
import {
  platformWith,
  SimulatedEstate,
} from '../../__testUtils__/SimulatedEstate';

const scratch = suiteScratch();
const DAY = 86_400;
const START = Date.parse('2026-01-01T07:00:00Z') / 1000;
const END = START + 365 * DAY;
const iso = (seconds: number) => new Date(seconds * 1000).toISOString();

const ERRORS = {
  network: 'create failed: dial tcp 10.0.0.7:443: connect: connection refused',
  'managed-resource-failing': 'create failed: the vendor is sulking',
};
const QUOTA =
  'create failed: pods "a" is forbidden: exceeded quota: compute, requested: pods=1';

/** Plays a year on an estate, and returns what the script says happened. */
async function play(
  estate: SimulatedEstate,
  knex,
  seed: number,
  episodes: number,
) {
  let draws = 0;
  const random = () =>
    parseInt(sha256(`${seed} ${draws++}`).slice(0, 8), 16) / 2 ** 32;
  const between = (least: number, most: number) =>
    least + Math.floor(random() * (most - least));
  const facts = [];
  const note = (type: string, value?: number | string) =>
    facts.push({ type, value, at: estate.time });
  const [open, blocked] = [
    estate.platform,
    await platformWith('unusable: Down.'),
  ];
  let serial = 0;

  function make(state: string) {
    const name = `request-${++serial}`;
    estate.put(name, state);
    return name;
  }
  async function read() {
    await estate.read();
    note('instances', estate.objects.size);
  }
  async function request(state = 'creating') {
    const name = make(state);
    await read();
    note('made');
    return name;
  }
  async function becomeReady(...names: string[]) {
    for (const name of names) {
      estate.put(name, 'ready');
      note('ready', estate.time - estate.objects.get(name).createdAt);
    }
    await read();
  }
  async function work(name: string) {
    estate.wait(between(5, 1500));
    await becomeReady(name);
    note('worked');
  }
  /** One request ends in the gap, and another is both made and ready in it. */
  async function gap(pass: (seconds: number) => Promise<void>) {
    const name = await request();
    note('standing', 'unknown');
    make('ready');
    estate.put(name, 'ready');
    await pass(between(200, 2 * DAY));
    await read();
    note('standing', 'requestable');
    ['made', 'worked', 'worked'].forEach(type => note(type));
  }

  const EPISODES = [
    async () => work(await request()),
    async function errorForSomeSeconds() {
      const name = await request(ERRORS.network);
      estate.wait(between(1, 100));
      await estate.set(name, 'creating');
      await work(name);
    },
    async function firstSeenReady() {
      await request('ready');
      note('worked');
    },
    async function throughThePortal() {
      const [review, delivery] = [between(30, DAY), between(1, 600)];
      const name = await request();
      const mergedAt = iso(estate.time - delivery);
      await knex('requests').insert({
        id: `${estate.name} ${name}`,
        requester: 'user:default/a',
        estate: estate.name,
        api: CONNECTION_API,
        namespace: 'team',
        name,
        requested_at: mergedAt,
        is_followed: false,
        body: JSON.stringify({
          operation: 'create',
          api: CONNECTION_API,
          namespace: 'team',
          name,
          requestedAt: iso(estate.time - delivery - review),
          pullRequest: { state: 'merged', mergedAt },
        }),
      });
      await work(name);
      note('review', review);
      note('delivery', delivery);
      note('provisioning', estate.time - estate.objects.get(name).createdAt);
    },
    async function failureAcrossARestart() {
      const name = await request(ERRORS.network);
      estate.wait(120);
      await read();
      note('failed');
      await estate.handOver();
      await read();
      estate.wait(between(1, DAY));
      await becomeReady(name);
    },
    async function mistake() {
      const name = await request(QUOTA);
      estate.wait(120);
      await read();
      note('mistakes');
      estate.objects.delete(name);
      await read();
    },
    async function incident() {
      const [cause, error] = Object.entries(ERRORS)[between(0, 2)];
      const start = estate.time;
      const names = [await request(error), await request(error)];
      estate.wait(120);
      // A newer healthy instance keeps the API from being blocked.
      await request('ready');
      ['worked', 'failed', 'failed'].forEach(type => note(type));
      note('incident', cause);
      estate.wait(between(60, DAY));
      await becomeReady(...names);
      note('recover', estate.time - start);
    },
    async function block() {
      estate.platform = blocked;
      await read();
      note('standing', 'blocked');
      estate.wait(between(60, 2 * DAY));
      estate.platform = open;
      await read();
      note('standing', 'requestable');
    },
    () =>
      gap(async function outage(seconds) {
        await estate.writer.writeError({ message: 'Gone.', next: 'Wait.' });
        estate.wait(seconds);
      }),
    () =>
      gap(async function noBackend(seconds) {
        estate.time += seconds;
        await estate.handOver();
      }),
    async function pausedWriter() {
      const name = await request();
      const paused = estate.writer;
      await estate.handOver();
      await read();
      await work(name);
      await expect(
        paused.writeError({ message: 'Late.', next: '' }),
      ).rejects.toThrow('Another backend');
    },
    async function failedWrite() {
      const name = make('creating');
      jest
        .spyOn(estate.stores.estates, 'save')
        .mockRejectedValueOnce(new Error('Full'));
      await expect(estate.read()).rejects.toThrow('Full');
      if (random() < 0.5) await estate.handOver();
      await read();
      note('made');
      await work(name);
    },
  ];

  await read();
  note('standing', 'requestable');
  for (let index = 0; index < episodes; index++) {
    const due =
      START + ((index + random()) * (END - START - 4 * DAY)) / episodes;
    // A third begin just before midnight.
    const start =
      random() < 1 / 3 ? Math.ceil(due / DAY) * DAY - 60 : Math.floor(due);
    estate.wait(Math.max(1, start - estate.time));
    for (const name of [...estate.objects.keys()].slice(0, -between(1, 4)))
      estate.objects.delete(name);
    await read();
    await EPISODES[
      index < EPISODES.length ? index : between(0, EPISODES.length)
    ]();
  }
  estate.wait(END - estate.time);
  await read();
  return facts;
}

/** Counts a period from the scripts alone. */
function count(scripts, from: number, to: number) {
  const values = (type: string) =>
    scripts
      .flat()
      .filter(fact => fact.type === type && fact.at >= from && fact.at < to)
      .map(fact => fact.value);
  function times(type: string) {
    const all = values(type).sort((a, b) => a - b);
    const rank = (share: number) =>
      Number(all[Math.ceil((all.length * share) / 100) - 1].toPrecision(2));
    return all.length > 0
      ? { samples: all.length, p50: rank(50), p95: rank(95) }
      : undefined;
  }
  const time = { requestable: 0, blocked: 0, unknown: 0 };
  let instances = 0;
  for (const script of scripts) {
    script
      .filter(({ type }) => type === 'standing')
      .forEach(({ value, at }, index, all) => {
        time[value] += Math.max(
          0,
          Math.min(all[index + 1]?.at ?? END, to) - Math.max(at, from),
        );
      });
    instances +=
      script.findLast(({ type, at }) => type === 'instances' && at < to)
        ?.value ?? 0;
  }
  const [made, worked, failed, mistakes] = [
    'made',
    'worked',
    'failed',
    'mistakes',
  ].map(type => values(type).length);
  const known = time.requestable + time.blocked;
  return {
    time,
    requestable: known
      ? expect.closeTo((100 * time.requestable) / known, 9)
      : undefined,
    requests: { made, worked, failed, mistakes },
    worked: worked + failed ? (100 * worked) / (worked + failed) : undefined,
    timeToReady: times('ready'),
    portal: times('review') && {
      review: times('review'),
      delivery: times('delivery'),
      provisioning: times('provisioning'),
    },
    instances: known ? instances : undefined,
    incidents: {
      count: values('incident').length,
      timeToRecover: times('recover'),
      causes: [...Map.groupBy(values('incident').sort(), id => id)]
        .map(([id, all]) => ({
          id,
          title: expect.any(String),
          count: all.length,
        }))
        .sort((a, b) => b.count - a.count),
    },
  };
}

describeOnEachDatabase('a simulated year', open => {
  it('is reported exactly as its script counts it', async () => {
    const knex = await open();
    const seed = Number(
      process.env.SEED ?? (knex.client.dialect === 'postgresql' ? 2 : 1),
    );
    const scripts = {};
    let estate;
    for (const [name, episodes] of Object.entries({ prod: 70, staging: 20 })) {
      estate = await SimulatedEstate.start(knex, scratch, {
        name,
        time: START,
      });
      scripts[name] = await play(estate, knex, seed + episodes, episodes);
    }
    // The totals outlive the timeline.
    await estate.stores.history.prune(iso(END));
    const reports = await estate.reports(Object.keys(scripts));

    for (const query of [
      { days: 366 },
      { days: 180 },
      { days: 90 },
      { days: 1 },
      { days: 30, until: '2026-06-30' },
      { days: 100, estate: 'staging' },
    ]) {
      const report = await reports.get({ api: CONNECTION_API, ...query });
      const own = query.estate
        ? [scripts[query.estate]]
        : Object.values(scripts);
      const to = Date.parse(query.until ?? '2027-01-01') / 1000 + DAY;
      const from = to - query.days * DAY;
      expect(report.apis[0].current).toEqual(count(own, from, to));
      expect(report.apis[0].previous).toEqual(count(own, 2 * from - to, from));
      for (const { estate: name, current } of report.estates)
        expect(current).toEqual(count([scripts[name]], from, to));
      let next = from;
      for (const { from: first, until, figures } of report.series) {
        expect(Date.parse(first) / 1000).toBe(next);
        expect(figures).toEqual(
          count(own, next, (next = Date.parse(until) / 1000 + DAY)),
        );
      }
      expect(next).toBe(to);
    }
  }, 180_000);
});
