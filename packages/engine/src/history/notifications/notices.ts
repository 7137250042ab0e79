import { isSameValue } from '../../util/json/fingerprint';
import { asSentence, shorten } from '../../util/strings/phrases';

/** Every signal starts in this state, without a notification. The value is stored. */
export const INITIAL_STATE = 'calm';

/** The current state of one thing that owners are notified about. @public */
export interface Signal {
  key: string;
  /** The key to fall back on, if no state is stored under `key`. */
  formerKey?: string;
  state: string;
  /** Absent if reaching this state sends no notification. */
  news?: Notice & {
    kind: string;
    headline(count: number): string;
    linkToAll: string;
  };
  /** Sent in place of `news`, by the state that is left. */
  newsAfter?: Record<string, Signal['news']>;
}

/** @public */
export interface Notice {
  owners: string[];
  title: string;
  description: string;
  link: string;
  severity: 'high' | 'normal' | 'low';
}

/** The stored state of one signal. Times are Unix milliseconds. @public */
export interface NotificationState {
  state: string;
  /** When notifications were sent, in the last day. */
  sentAt: number[];
  pending?: { state: string; since: number };
  /** The owners who were notified of `state`. Absent in what 0.1.0 stored. */
  owners?: string[];
}

/** Where an incident's state is copied when the built-in redaction rules change, because its id may hash the redacted error. */
export const carriedKey = (owner: string, state: string): string =>
  `carried ${owner} ${state}`;

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

/** A block and its recovery go out at once. After those, the wait doubles from a quarter of an hour. */
function quietUntil(sentAt: number[]): number {
  return sentAt.length < 2
    ? 0
    : sentAt[sentAt.length - 1] + 15 * MINUTE * 2 ** (sentAt.length - 2);
}

/** The notification for owners who have not had it yet, as when an API gets a new owner. */
function inheritedNews(
  news: NonNullable<Signal['news']>,
  told: string[],
): Signal['news'] {
  const known = new Set(told.map(owner => owner.toLowerCase()));
  const owners = news.owners.filter(owner => !known.has(owner.toLowerCase()));
  if (owners.length === 0) return undefined;
  return {
    ...news,
    owners,
    kind: `inherited ${news.kind}`,
    title: `Now yours: ${news.title}`,
    headline: count => `Now yours: ${news.headline(count)}`,
  };
}

/** A signal's stored state, or the initial state. */
export function lastStateOf(
  { key, formerKey = '' }: Signal,
  memory: ReadonlyMap<string, NotificationState>,
): NotificationState {
  return (
    memory.get(key) ??
    memory.get(formerKey) ?? { state: INITIAL_STATE, sentAt: [] }
  );
}

/**
 * Decides which notifications to send now. A delayed one is sent later, if its state still holds.
 *
 * @param settle - For how many milliseconds a state must last before it is notified.
 * @public
 */
export function planNotices(
  signals: Signal[],
  memory: ReadonlyMap<string, NotificationState>,
  now: number,
  settle: number,
): { signal: Signal; told: NotificationState; isDue: boolean }[] {
  return signals.flatMap(current => {
    const { pending, ...known } = lastStateOf(current, memory);
    const { state, newsAfter } = current;
    const news = newsAfter?.[known.state] ?? current.news;
    const signal = news === current.news ? current : { ...current, news };
    const remember = (told: NotificationState, isDue = false) => [
      { signal, told, isDue },
    ];
    // Do not tell a new owner about a healthy API.
    const owners = state === INITIAL_STATE ? undefined : news?.owners;
    if (state === known.state) {
      if (!news || !owners || isSameValue(owners, known.owners))
        return pending ? remember(known) : [];
      // If the notified owners were not stored, assume that they are the current owners.
      const inherited = inheritedNews(news, known.owners ?? owners);
      return {
        signal: { ...signal, news: inherited },
        told: { ...known, owners },
        isDue: inherited !== undefined,
      };
    }

    // A time in the future was written by a clock that has since been corrected, and must delay nothing.
    const isWaiting = pending?.state === state && pending.since <= now;
    const since = isWaiting ? pending.since : now;
    const recent = known.sentAt.filter(time => time <= now && now - time < DAY);
    const isHeld = now - since < settle || (news && now < quietUntil(recent));
    if (isHeld)
      return isWaiting ? [] : remember({ ...known, pending: { state, since } });
    return remember(
      { state, sentAt: news ? [...recent, now] : recent, owners },
      news !== undefined,
    );
  });
}

const MAX_LINES = 5;
/** On PostgreSQL, Backstage cannot store a title of over 255 characters. */
const TITLE_LENGTH = 250;

/** One notice for each kind of news and set of owners, so that an outage of forty APIs is one message. @public */
export function composeNotices(
  due: Signal[],
): { keys: string[]; notice: Notice }[] {
  const all = due.flatMap(({ key, news }) => (news ? [{ key, ...news }] : []));
  return [
    ...Map.groupBy(all, ({ kind, owners }) =>
      JSON.stringify([kind, owners]),
    ).values(),
  ].map(group => {
    const [
      { owners, title, description, link, severity, headline, linkToAll },
    ] = group;
    const titles = group.map(news => news.title);
    const lines =
      titles.length > MAX_LINES
        ? [
            ...titles.slice(0, MAX_LINES),
            `And ${titles.length - MAX_LINES} more`,
          ]
        : titles;
    const several = {
      title: headline(group.length),
      description: lines.map(asSentence).join(' '),
      link: linkToAll,
    };
    return {
      keys: group.map(({ key }) => key),
      notice: {
        owners,
        severity,
        ...(group.length > 1
          ? several
          : { title: shorten(title, TITLE_LENGTH), description, link }),
      },
    };
  });
}
