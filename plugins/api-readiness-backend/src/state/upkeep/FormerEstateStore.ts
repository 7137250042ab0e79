import { randomUUID } from 'node:crypto';
import {
  mapStrings,
  type RequestRecord,
  type StoredReview,
} from 'api-readiness-engine';
import type { Knex } from 'knex';
import { fromColumn } from '../columns';
import { CONTENT_TABLES, contentRow, ContentStore } from '../ContentStore';
import { databaseTime } from '../DatabaseClock';
import { FailureStore } from '../FailureStore';
import { HistoryStore } from '../HistoryStore';
import { InstanceStore } from '../InstanceStore';
import { LEASE_TIME } from '../LeaseStore';
import { RevisionStore, topicsOfEstate } from '../RevisionStore';
import { TotalsStore } from '../TotalsStore';
import { InboxStore } from '../InboxStore';
import { WatchStore } from '../WatchStore';
import { whileEstatesWait } from './whileEstatesWait';

/** The lease holder of a former name. */
const RENAMED = 'renamed';

interface Rename {
  from: string;
  to: string;
}

function renamed<T>(value: T, { from, to }: Rename): T {
  return mapStrings(value, (text, key) =>
    key === 'estate' && text === from ? to : text,
  );
}

const renamedJson = (text: string | null, rename: Rename) =>
  text && JSON.stringify(renamed(JSON.parse(text), rename));

/** The notification state of an estate's verdicts and retry loops. `start` is the key without the estate's name. */
async function noticesOn(knex: Knex, estate: string) {
  const rows: { key: string; body: string }[] = await knex('notices');
  return rows.flatMap(row => {
    const [, start, name] =
      /^((?:verdict|retry) \S+ )(.*)$/s.exec(row.key) ?? [];
    return name === estate ? [{ ...row, start }] : [];
  });
}

/** An estate's id is its name, until a rename involves that name. */
async function idOf(knex: Knex, estate: string): Promise<string> {
  return (await knex('estate_ids').where({ estate }).first())?.id ?? estate;
}

const setId = (knex: Knex, estate: string, id: string) =>
  knex('estate_ids').insert({ estate, id }).onConflict('estate').merge();

/** Gives the new name the old one's id and last reading. False if it has been read already, and so keeps its own. */
async function moveObserved(knex: Knex, rename: Rename): Promise<boolean> {
  const { from, to } = rename;
  const old = await knex('estates').where({ name: from }).first();
  await knex('estates').insert({ name: to }).onConflict('name').ignore();
  const rows = new ContentStore(knex, 'assessment_rows', to);
  const revisions = new RevisionStore(knex);
  const heartbeat = await revisions.heartbeatOf(from);
  const isNew = (await rows.ids()).length === 0;
  if (isNew) {
    const { error, definitions, namespaces } = old;
    await knex('estates')
      .where({ name: to })
      .update({ error, definitions, namespaces });
    await rows.apply({
      added: (await knex('assessment_rows').where({ estate: from }))
        .flatMap(({ body }) => fromColumn<object>(body) ?? [])
        .map(piece => contentRow(renamed(piece, rename))),
    });
    await revisions.noteEstate(to, heartbeat);
    await setId(knex, to, await idOf(knex, from));
    const instances = new InstanceStore(knex);
    await instances.apply(renamed(await instances.ofEstate(from), rename), []);
    for (const table of ['estate_access', 'finding_details', 'definitions']) {
      await knex(table).where({ estate: to }).delete();
      await knex(table).where({ estate: from }).update({ estate: to });
    }
  }
  const { judgedAt } = heartbeat;
  const endAt = judgedAt ? Date.parse(judgedAt) : 0;
  await new TotalsStore(knex).moveEstate(from, to, isNew ? undefined : endAt);
  await knex('estates')
    .where({ name: from })
    .update({ error: null, definitions: null });
  // Another estate may later take the old name, and must not produce the same ids.
  await setId(knex, from, randomUUID());
  return isNew;
}

/** If the new name has a timeline already, the old one is kept up to where that begins. */
async function moveSpans(knex: Knex, rename: Rename): Promise<void> {
  const of = (estate: string) => knex('spans').where({ estate }).orderBy('id');
  const later = Map.groupBy(await of(rename.to), ({ api }) => api);
  for (const { id, api, until, body } of await of(rename.from)) {
    const first = later.get(api)?.[0];
    const end: string | undefined = first && JSON.parse(first.body).from;
    if (end && JSON.parse(body).from >= end) continue;
    await knex('spans')
      .where({ id })
      .update({
        estate: rename.to,
        until: end && (!until || until > end) ? end : until,
        body: renamedJson(body, rename),
      });
  }
}

async function moveReaders(knex: Knex, { from, to }: Rename): Promise<void> {
  for (const { id, body } of await knex('reviews')) {
    const review: StoredReview = JSON.parse(body);
    const { [from]: readers, ...others } = review.readers ?? {};
    if (!readers) continue;
    const moved = { ...review, readers: { [to]: readers, ...others } };
    await knex('reviews')
      .where({ id })
      .update({ body: JSON.stringify(moved) });
  }
}

async function moveRequests(
  knex: Knex,
  rename: Rename,
  keepsIds: boolean,
): Promise<void> {
  await knex('pull_requests')
    .where({ source: `estate ${rename.from}` })
    .update({ source: `estate ${rename.to}` });
  const bodies: string[] = await knex('requests')
    .where({ estate: rename.from })
    .forUpdate()
    .pluck('body');
  for (const body of bodies) {
    const request = renamed<RequestRecord>(JSON.parse(body), rename);
    // Otherwise the instance's other id would be taken for a new object.
    if (!keepsIds) delete request.before?.id;
    await knex('requests')
      .where({ id: request.id })
      .update({ estate: rename.to, body: JSON.stringify(request) });
  }
  if (bodies.length > 0) await new RevisionStore(knex).noteChange('requests');
}

async function moveHistory(knex: Knex, rename: Rename): Promise<void> {
  const { from, to } = rename;
  await moveSpans(knex, rename);
  await moveReaders(knex, rename);
  await new InboxStore(knex).moveEstate(from, to);
  await new FailureStore(knex).moveEstate(from, to);
  const history = new HistoryStore(knex);
  await history.saveProofs(
    renamed(await history.proofs({ estate: from }), rename),
  );
  for (const table of ['dropped_failures', 'setup_changes'])
    for (const row of await knex(table).where({ estate: from }))
      await knex(table)
        .insert({ ...row, estate: to })
        .onConflict()
        .ignore();
  for (const { start, body } of await noticesOn(knex, from))
    await knex('notices')
      .insert({ key: start + to, body })
      .onConflict('key')
      .ignore();
}

/** Readers cache what a rename rewrites, and the estates' writers remember it. Ending their leases makes the writers load it again. */
async function reloadEverywhere(
  knex: Knex,
  { from, to }: Rename,
): Promise<void> {
  for (const topic of [
    'reviews' as const,
    ...[from, to].flatMap(topicsOfEstate),
  ])
    await new RevisionStore(knex).noteChange(topic);
  await knex('estates')
    .whereIn('name', [from, to])
    .whereNotNull('holder')
    .update({ holder: null, lease_until: databaseTime(knex, -1) });
}

/** Failures and requests are left to their own retention. */
async function forget(knex: Knex, estate: string): Promise<void> {
  for (const table of [
    'instances',
    'estate_access',
    ...CONTENT_TABLES,
    'spans',
    'setup_changes',
    'proofs',
    'dropped_failures',
    'departed_estates',
  ])
    await knex(table).where({ estate }).delete();
  await new TotalsStore(knex).forget(estate);
  for (const { key } of await noticesOn(knex, estate))
    await knex('notices').where({ key }).delete();
}

/** Moves or expires the data of estates that were renamed or removed. */
export class FormerEstateStore {
  constructor(private readonly knex: Knex) {}

  /** What the ids of an estate's instances, incidents and failures are made from. A rename does not change it. */
  idOf(estate: string): Promise<string> {
    return idOf(this.knex, estate);
  }

  /**
   * Moves all that is stored under a former name. It also holds that name's lease, so that a replica
   * with the old config writes nothing more there. Call it again before the lease ends.
   */
  async rename(from: string, to: string): Promise<void> {
    await this.knex('estates')
      .insert({ name: from })
      .onConflict('name')
      .ignore();
    await whileEstatesWait(this.knex, async knex => {
      const former = () => knex('estates').where({ name: from });
      const rename = { from, to };
      let keepsIds = false;
      if ((await former().first('holder'))?.holder !== RENAMED) {
        keepsIds = await moveObserved(knex, rename);
        await moveHistory(knex, rename);
        await forget(knex, from);
        await reloadEverywhere(knex, rename);
      }
      // A replica with the old config can still take a request or a watch.
      await moveRequests(knex, rename, keepsIds);
      await new WatchStore(knex).moveEstate(from, to);
      await former().update({
        holder: RENAMED,
        lease_until: databaseTime(knex, LEASE_TIME),
      });
    });
  }

  /** Records when estates were deleted, and deletes the history of those deleted before `leftBefore`. */
  async prune(leftBefore: string): Promise<void> {
    const { knex } = this;
    const present = () => knex('estates').select('name');
    await knex('departed_estates').whereIn('estate', present()).delete();
    await knex('watches').whereNotIn('estate', present()).delete();
    for (const table of ['spans', 'proofs', 'series'])
      for (const { estate } of await knex(table)
        .whereNotIn('estate', present())
        .distinct('estate'))
        await knex('departed_estates')
          .insert({ estate, left_at: new Date().toISOString() })
          .onConflict('estate')
          .ignore();
    for (const estate of await knex('departed_estates')
      .where('left_at', '<', leftBefore)
      .pluck('estate'))
      await knex.transaction(async transaction => {
        await forget(transaction, estate);
        await new RevisionStore(transaction).noteChange('history');
      });
  }
}
