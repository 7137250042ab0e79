import { hash } from 'node:crypto';
import { Series, type SeriesUpdate } from 'api-readiness-engine';
import type {
  InstanceState,
  Verdict,
} from 'backstage-plugin-api-readiness-common';

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const CAUSES = ['managed-resource-failing', 'network', 'object-not-ready'];

/** How an API is to have behaved on an estate. */
export interface Profile {
  api: string;
  estate: string;
  perWeek: number;
  readyMinutes: number;
  /** The share of requests that fail. */
  failing: number;
  /** How many there are at the end. */
  instances: number;
  /** Each verdict, with how many days ago it began. The first begins the history. */
  verdicts: [daysAgo: number, verdict: Verdict][];
}

/** Makes up the daily totals of a profile. The same profile always gives the same figures. */
export function sampleSeries(
  profile: Profile,
  now: number,
): SeriesUpdate | undefined {
  const { api, estate, perWeek, readyMinutes, failing, instances, verdicts } =
    profile;
  const id = hash('sha256', `sample ${estate} ${api}`).slice(0, 16);
  let draws = 0;
  const random = () =>
    hash('sha256', `${id} ${draws++}`, 'buffer').readUInt32BE() / 2 ** 32;
  const start = now - verdicts[0][0] * DAY;
  const series = new Series(id, api, start);

  /** Returns when the request ended. */
  function request(created: number): number {
    const instance = {
      id: `${created}`,
      createdAt: new Date(created).toISOString(),
    };
    const note = (state: InstanceState, time: number, isMistake = false) =>
      series.noteInstance(
        { ...instance, state },
        () => ({ outcome: isMistake ? 'mistakes' : 'failed', error: '' }),
        time,
      );
    const draw = random();
    let ready =
      created + readyMinutes * MINUTE * (0.7 + random() ** 3 + random() / 3);
    note('progressing', created);
    if (draw > 0.95) {
      note('failing', created, true);
      series.finish(instance.id, created);
      return created;
    }
    if (draw < failing) note('failing', created);
    if (draw < failing / 2) {
      series.noteIncidents(
        [
          {
            id: instance.id,
            causeId: CAUSES[Math.floor(random() ** 2 * CAUSES.length)],
          },
        ],
        created,
      );
      ready += 120 * MINUTE * random();
      series.noteIncidents([], ready);
    }
    note('healthy', ready);
    if (random() < 0.6) {
      series.noteDuration('review', (10 + 400 * random() ** 2) * MINUTE, ready);
      series.noteDuration('delivery', (1 + 4 * random()) * MINUTE, ready);
      series.noteDuration('provisioning', ready - created, ready);
    }
    return ready;
  }

  verdicts.forEach(([daysAgo, verdict], index) => {
    const standing =
      verdict === 'blocked' || verdict === 'unknown' ? verdict : 'requestable';
    const end = now - (verdicts[index + 1]?.[0] ?? 0) * DAY;
    let time = now - daysAgo * DAY;
    series.noteStanding(standing, time);
    if (index === 0) series.noteCount(Math.floor(instances / 2), time);
    if (standing !== 'requestable') return;
    const pause = () => (2 * random() * 7 * DAY) / perWeek;
    for (time += pause(); time < end - DAY / 4; time += pause()) {
      time = request(time);
      series.noteCount(
        Math.round(
          (instances * (1 + (time - start) / (now - start))) / 2 + random(),
        ),
        time,
      );
      series.compact(time);
    }
  });
  series.noteCount(instances, now);
  return series.unsaved;
}
