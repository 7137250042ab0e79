import {
  mapStrings,
  type RequestRecord,
  type StoredReview,
} from 'api-readiness-engine';
import type { Knex } from 'knex';
import { databaseTime } from '../DatabaseClock';
import { LEASE_TIME } from '../EstateStore';
import { FailureStore } from '../FailureStore';
import { HistoryStore } from '../HistoryStore';
import { InstanceStore } from '../InstanceStore';
import {
  carryIncidentNotices,
  noteRewrite,
  whileEstatesWait,
} from './rewriting';

/** Holds the lease of a former name. */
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

/** The notices of an estate's verdicts and retry loops, each with its key up to the estate's name. */
async function noticesOn(knex: Knex, estate: string) {
  const rows: { key: string; body: string }[] = await knex('notices');
  return rows.flatMap(row => {
    const [, start, name] =
      /^((?:verdict|retry) \S+ )(.*)$/s.exec(row.key) ?? [];
    return name === estate ? [{ ...row, start }] : [];
  });
}

/** What was last seen stands for the new name until that is read, unless it has been already. */
async function moveObserved(knex: Knex, rename: Rename): Promise<void> {
  const { from, to } = rename;
  const old = await knex('estates').where({ name: from }).first();
  await knex('estates').insert({ name: to }).onConflict('name').ignore();
  const isNew = await knex('estates')
    .where({ name: to, assessment: null })
    .update({
      assessment: renamedJson(old.assessment, rename),
      error: old.error,
      definitions: old.definitions,
      namespaces: old.namespaces,
    });
  if (isNew) {
    const instances = new InstanceStore(knex);
    await instances.apply(renamed(await instances.ofEstate(from), rename), []);
    await knex('estate_access').where({ estate: to }).delete();
    await knex('estate_access').where({ estate: from }).update({ estate: to });
  }
  await knex('estates')
    .where({ name: from })
    .update({ assessment: null, error: null, definitions: null });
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
      .update({
        body: JSON.stringify(moved),
        rewrites: knex.raw('rewrites + 1'),
      });
  }
}

async function moveRequests(knex: Knex, rename: Rename): Promise<void> {
  await knex('pull_requests')
    .where({ source: `estate ${rename.from}` })
    .update({ source: `estate ${rename.to}` });
  const bodies: string[] = await knex('requests')
    .where({ estate: rename.from })
    .forUpdate()
    .pluck('body');
  for (const body of bodies) {
    const { before, ...old }: RequestRecord = JSON.parse(body);

    // An instance's id is made of its estate's name, so a new id no longer means a new object.
    const request = {
      ...renamed(old, rename),
      before: before && { generation: before.generation },
    };
    await knex('requests')
      .where({ id: request.id })
      .update({ estate: rename.to, body: JSON.stringify(request) });
    await noteRewrite(knex);
  }
}

async function moveAll(knex: Knex, rename: Rename): Promise<void> {
  const { from, to } = rename;
  await moveObserved(knex, rename);
  await moveSpans(knex, rename);
  await moveReaders(knex, rename);
  const failures = new FailureStore(knex);
  for (const id of await knex('failures').where({ estate: from }).pluck('id'))
    await failures.refile(id, to);
  const history = new HistoryStore(knex);
  await history.saveProofs(
    renamed(await history.proofs({ estate: from }), rename),
  );
  for (const row of await knex('dropped_failures').where({ estate: from }))
    await knex('dropped_failures')
      .insert({ ...row, estate: to })
      .onConflict()
      .ignore();
  for (const { start, body } of await noticesOn(knex, from))
    await knex('notices')
      .insert({ key: start + to, body })
      .onConflict('key')
      .ignore();
  await carryIncidentNotices(knex);
  await forget(knex, from);
  await noteRewrite(knex, [from, to]);
}

/** Failures and requests are left to their own retention. */
async function forget(knex: Knex, estate: string): Promise<void> {
  for (const table of [
    'instances',
    'estate_access',
    'spans',
    'proofs',

    'dropped_failures',
    'departed_estates',
  ])
    await knex(table).where({ estate }).delete();
  for (const { key } of await noticesOn(knex, estate))
    await knex('notices').where({ key }).delete();
}

/** What is stored under a name that is no longer an estate's. */
export class FormerEstateStore {
  constructor(private readonly knex: Knex) {}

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
      if ((await former().first('holder'))?.holder !== RENAMED)
        await moveAll(knex, { from, to });
      // A replica with the old config can still take a request.
      await moveRequests(knex, { from, to });
      await former().update({
        holder: RENAMED,
        lease_until: databaseTime(knex, LEASE_TIME),
      });
    });
  }

  /** Notes which estates have been deleted, and forgets the past of those that were before `leftBefore`. */
  async prune(leftBefore: string): Promise<void> {
    const { knex } = this;
    const present = () => knex('estates').select('name');
    await knex('departed_estates').whereIn('estate', present()).delete();
    for (const table of ['spans', 'proofs'])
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
        await noteRewrite(transaction);
      });
  }
}
