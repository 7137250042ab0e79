import { shorten } from '../../util/strings/phrases';
import type { Advice, Facts, General, Wording } from './types';

const MAX_GROUP_LENGTH = 200;
export const PLACEHOLDER = /\{(\w+)\}/g;

/** The rule that an error matched, and what the error says. */
export interface Match {
  advice: Advice;
  facts: Facts;
  /** The named groups of the rule's own pattern. */
  groups: Partial<Record<string, string>>;
}

export const hasEveryGroup = (template: string, { groups }: Match): boolean =>
  [...template.matchAll(PLACEHOLDER)].every(([, name]) => groups[name]);

/** @param fallback - Used if the error lacks a group that the wording names. */
export function say(wording: Wording, match: Match, fallback?: string): string {
  if (typeof wording !== 'string') return wording(match.facts);
  if (fallback && !hasEveryGroup(wording, match)) return fallback;
  return wording.replace(PLACEHOLDER, (_, name: string) =>
    shorten(match.groups[name] ?? '', MAX_GROUP_LENGTH),
  );
}

/** A rule's own wording, with `<name>` in place of each name from the error. */
export function withoutNames({ summary, fix }: Advice): General {
  const blank = (wording: Wording) =>
    String(wording).replace(PLACEHOLDER, '<$1>');
  return { summary: blank(summary), action: blank(fix) };
}
