import fs from 'node:fs';
import path from 'node:path';
import {
  connection,
  crd,
  demoApis,
  grafanaEstate,
  grafanaFunction,
  installed,
  NOW,
  stopClock,
  writeFiles,
} from 'api-readiness-test-support';
import {
  failing,
  healthy,
  KIND,
  Lab,
  minuteOf,
  skip,
  timeAt,
} from '../__testUtils__/Lab';

jest.setTimeout(180_000);

let lab: Lab;
beforeEach(() => {
  stopClock(NOW);
  lab = new Lab();
});
afterEach(async () => {
  await lab.stop();
  jest.useRealTimers();
});

describe('what is remembered of a snapshot', () => {
  it('keeps a proof through a rollback, and adds one for newer packages', async () => {
    await lab.start([...grafanaEstate(), ...healthy]);
    const first = await lab.proof();
    expect(first).toContain(grafanaFunction('pinned'));

    await lab.become([...grafanaEstate('old'), ...healthy]);
    await lab.restart();
    expect(await lab.proof()).toBe(first);

    await lab.become([...grafanaEstate('pinned', 'v2.15.0'), ...healthy]);
    await lab.become([...grafanaEstate(), ...healthy]);
    const [kept, ...added] = (await lab.proof()).split(
      /(?=- Estate `lab`, also)/,
    );
    expect([kept, added]).toEqual([
      first,
      [expect.stringMatching(/12:02:00.*\n.*v2\.15\.0/)],
    ]);
  });

  it('shows the gap when an older copy is put back', async () => {
    const objects = [...grafanaEstate(), ...healthy];
    await lab.start(objects);
    await lab.next(() => fs.rmSync(lab.snapshot));
    await lab.next(() => lab.save(objects, timeAt(0.5)));
    await lab.restart();
    expect(await lab.timeline()).toEqual([
      'usable 0-1',
      'unknown 1-2',
      'usable 2-',
    ]);
  });

  it.each([-60, 60])(
    'dates a change by the clock if the file is %d minutes off',
    async minute => {
      await lab.start([...grafanaEstate(), ...healthy]);
      await lab.next(() => lab.save(grafanaEstate(), timeAt(minute)));
      expect(await lab.timeline()).toEqual(['usable 0-1', 'unproven 1-']);
    },
  );

  it('dates a change in a folder by the file that changed', async () => {
    const folder = lab.scratch.folder();
    lab.estate = { snapshot: folder };
    const [setup, instances] = ['a.json', 'b.json'].map(name =>
      path.join(folder, name),
    );
    lab.save(healthy, timeAt(-10), instances);
    lab.save(grafanaEstate(), timeAt(-5), setup);
    await lab.start();
    await lab.next(() =>
      lab.save([...healthy, ...failing('quota')], timeAt(0.5), instances),
    );
    expect(await lab.timeline()).toEqual(['usable -5-0.5', 'degraded 0.5-']);
    expect(minuteOf((await lab.failures())[0].firstSeen)).toBe(0.5);
    // The estate is still as old as its oldest part.
    expect(minuteOf((await lab.plugin.get('/estates/lab')).observedAt)).toBe(
      -5,
    );
  });

  it('draws time with no backend as unknown, after a stop or a suspension', async () => {
    await lab.start([...grafanaEstate(), ...healthy]);
    await lab.next();
    await lab.restart(1);
    await lab.restart(10);
    await lab.next();
    skip(5);
    const before = await lab.timeline();
    await lab.plugin.sync();
    expect(before).toEqual(['usable 0-2', 'unknown 2-12', 'usable 12-13']);
    expect(await lab.timeline()).toEqual([
      ...before,
      'unknown 13-18',
      'usable 18-',
    ]);
  });

  it('has a span of Not installed for an XRD that only the estate has', async () => {
    fs.rmSync(path.join(lab.repository, 'apis/grafana-connection.yaml'));
    writeFiles(lab.repository, { 'api-readiness.yaml': 'version: 1' });
    const objects = [...grafanaEstate(), ...healthy];
    await lab.start(objects);
    await lab.become(demoApis('grafana-stack'));
    await lab.restart();
    await lab.next();
    await lab.become(objects);
    expect(await lab.timeline()).toEqual([
      'usable 0-1',
      'not-installed 1-3',
      'usable 3-',
    ]);
  });

  it('does not call a CRD uninstalled because Git stopped naming it', async () => {
    const widget = crd('test.example.org/v1', 'Widget');
    const file = { 'widget.json': JSON.stringify(widget) };
    writeFiles(lab.repository, file);
    await lab.start([installed(widget)]);
    await lab.next(() => fs.rmSync(path.join(lab.repository, 'widget.json')));
    await lab.next(() => writeFiles(lab.repository, file));
    expect(await lab.timeline(widget.metadata.name)).toEqual([
      'unproven 0-1',
      'unknown 1-2',
      'unproven 2-',
    ]);
  });

  it('keeps each reason for a block, but not each count', async () => {
    await lab.start([...grafanaEstate(), ...healthy]);
    const entry = `- kind: ${KIND}\n`;
    await lab.register(entry, `${entry}    unusable: Withdrawn.\n`);
    await lab.restart();
    await lab.register(entry, `${entry}    unusable: Audit pending.\n`);
    await lab.register(
      '\ndefects:\n',
      `\ndefects:\n  - { id: leak, title: It leaks, apis: [${KIND}], evidence: observed, date: 2026-09-01, upstream: { status: filed }, effect: blocks }\n`,
    );
    await lab.register('', '');
    await lab.become([...grafanaEstate(), ...healthy, ...failing('quota')]);
    await lab.become([
      ...grafanaEstate(),
      ...healthy,
      ...connection('team/more'),
      ...failing('quota'),
    ]);
    expect((await lab.spans()).map(({ reason }) => reason)).toEqual(
      [
        'is healthy',
        'Withdrawn',
        'Audit pending',
        'It leaks',
        'is healthy',
        '1 of 2',
      ].map(text => expect.stringContaining(text)),
    );
  });

  it("keeps a failure's first and latest words", async () => {
    const [first, latest] = ['10.0.0.5:5432', '10.9.9.9:6432'].map(
      address => `dial tcp ${address}: i/o timeout`,
    );
    await lab.start([...grafanaEstate(), ...failing(first)]);
    await lab.become([...grafanaEstate(), ...failing(latest)]);
    await lab.restart();
    const all = await lab.failures();
    expect(all).toMatchObject([
      { message: first, latestMessage: latest, ongoing: true },
    ]);
    expect(
      (await lab.plugin.get(`/evidence/${all[0].id}/export`)).markdown,
    ).toContain(latest);
    expect((await lab.plugin.get('/evidence?q=10.9.9.9')).total).toBe(1);

    await lab.become([...grafanaEstate(), ...failing(first)]);
    expect((await lab.failures())[0].latestMessage).toBeUndefined();
  });

  it('says since when a failure and a proof are not known', async () => {
    const objects = [...grafanaEstate(), ...healthy, ...failing('quota')];
    await lab.start(objects);
    await lab.next(() => fs.rmSync(lab.snapshot));
    expect((await lab.failures())[0].unknownSince).toBe(NOW.toISOString());
    expect(await lab.proof()).toContain(
      `(not known since ${NOW.toISOString()}`,
    );

    await lab.become(grafanaEstate());
    expect((await lab.failures())[0].unknownSince).toBeUndefined();
    expect(await lab.proof()).toContain(
      'no healthy instance is seen there now',
    );
  });

  it('keeps the history of an estate that left the config for days', async () => {
    await lab.start([...grafanaEstate(), ...healthy]);
    await lab.next();
    lab.estate = { ...lab.estate, name: 'other' };
    await lab.restart(3 * 24 * 60);
    lab.estate = { ...lab.estate, name: 'lab' };
    await lab.restart();
    expect(await lab.timeline()).toEqual([
      'usable 0-1',
      'unknown 1-4321',
      'usable 4321-',
    ]);
  });
});
