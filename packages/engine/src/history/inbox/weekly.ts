import {
  countOf,
  describeInboxChanges,
  type Inbox,
} from 'backstage-plugin-api-readiness-common/internal';
import { unique } from '../../util/json/values';
import { shorten } from '../../util/strings/phrases';
import type { Notice } from '../notifications/notices';
import { isFailure } from './buildInbox';

const DAY = 24 * 60 * 60_000;
const WEEK = 7 * DAY;
const FIRST_MONDAY = Date.UTC(1970, 0, 5);
const MAX_TITLES = 5;

/** The start of the next Monday in UTC, in Unix milliseconds. */
export const nextMonday = (now: number): number =>
  now + WEEK - ((now - FIRST_MONDAY) % WEEK);

/** Made from titles alone, so it names no tenant and quotes no error. Undefined if there is nothing to say. */
export function weeklyNotice(
  { items, changes }: Pick<Inbox, 'items' | 'changes'>,
  page: string,
): Omit<Notice, 'owners'> | undefined {
  if (items.length === 0 && !changes?.resolved.length) return undefined;
  const titles = unique(items.map(({ title }) => `${title}.`));
  const sentences = [
    changes && `Since you last looked: ${describeInboxChanges(changes)}.`,
    ...titles.slice(0, MAX_TITLES).map(title => shorten(title, 250)),
    titles.length > MAX_TITLES && 'The inbox has the rest.',
  ];
  return {
    title:
      items.length === 0
        ? 'Your APIs this week: nothing needs you'
        : `Your APIs this week: ${countOf(items.length, 'item needs', 'items need')} you`,
    description: sentences.filter(Boolean).join(' '),
    link: `${page}/inbox`,
    severity: items.some(isFailure) ? 'normal' : 'low',
  };
}
