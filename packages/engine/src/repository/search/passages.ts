// What is searched. Anyone who may list the APIs may read all of it.
import {
  API_TYPE_TAGS,
  type Api,
} from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf } from '../../ecosystems';
import { unique } from '../../util/json/values';
import { fieldsIn } from '../profiles/fields';
import { composedKindsOf, profileOf, withGroup } from '../profiles/profile';
import type { Platform, PlatformApi } from '../types';

export type Match = NonNullable<Api['match']>;

/** How much a word counts, by where it is. */
export const WEIGHTS = {
  name: 10,
  tags: 7,
  summary: 5,
  composed: 4,
  group: 4,
  about: 3,
  heading: 2.5,
  fields: 2,
  prose: 1,
};

/** One thing that is written about some APIs. */
export interface Passage {
  apis: string[];
  place: keyof typeof WEIGHTS;
  /** Absent for an API's own names, which need no explanation. */
  source?: Omit<Match, 'text'>;
  /** A match quotes one of these. */
  lines: string[];
}

type Lines = (string | undefined)[];

const passage = (
  apis: string[],
  place: Passage['place'],
  lines: Lines,
  source?: Passage['source'],
): Passage[] => {
  const kept = unique(lines.flatMap(line => line || []));
  return kept.length > 0 ? [{ apis, place, source, lines: kept }] : [];
};

export function passagesOfApi(api: PlatformApi): Passage[] {
  const { id, settings, knowledge, definition, compositions } = api;
  const { title, description, tags = [], system } = profileOf(api);
  const fields = fieldsIn(definition?.schema);
  const of = (
    place: Passage['place'],
    lines: Lines,
    type?: Match['type'],
    entry?: string,
  ) => passage([id], place, lines, type && { type, id: entry });
  return [
    ...of('name', [api.kind, title]),
    ...of('group', [id, api.compositeKind]),
    ...of('tags', tags, 'tag'),
    ...of('summary', [description], 'description'),
    ...of(
      'prose',
      [definition?.description, ...(api.surroundings?.text?.split('\n') ?? [])],
      'description',
    ),
    ...of('composed', composedKindsOf(api).map(withGroup), 'composition'),
    ...of(
      'about',
      [
        api.configuration,
        ...compositions.flatMap(({ functions }) => functions),
        ...(settings.packages ?? []),
        ...knowledge.defects.map(({ fixedIn }) => fixedIn?.package),
      ],
      'package',
    ),
    ...of(
      'about',
      [API_TYPE_TAGS[api.type], api.type, frameworkOf(api).definitionName],
      'framework',
    ),
    ...of(
      'about',
      [settings.owner, system].map(ref =>
        ref?.replace(/^\w+:(?:default\/)?/, ''),
      ),
      'owner',
    ),
    ...of(
      'fields',
      fields.map(({ path, choices }) =>
        [path.join('.'), choices.join(', ')].filter(Boolean).join(': '),
      ),
      'field',
    ),
    ...of(
      'prose',
      fields.map(
        ({ path, description: text }) =>
          text && `${path.join('.')}: ${text.slice(0, 300)}`,
      ),
      'field',
    ),
    ...knowledge.defects.flatMap(entry => [
      ...of('heading', [entry.title, entry.id], 'defect', entry.id),
      ...of(
        'prose',
        [entry.explanation, entry.quote, entry.vendor, entry.signature],
        'defect',
        entry.id,
      ),
    ]),
    ...knowledge.narrowings.flatMap(entry => [
      ...of('heading', [entry.title, entry.id], 'narrowing', entry.id),
      ...of(
        'prose',
        [
          entry.summary,
          entry.quote,
          entry.rule,
          entry.revisit,
          ...(entry.rejected ?? []),
        ],
        'narrowing',
        entry.id,
      ),
    ]),
  ];
}

const PARAGRAPH_BREAK = /\n[ \t]*(?:\r?\n|[-*] |\d+\. )/;

/** A record counts for the APIs that it is about, and not for those that it only mentions. */
export function passagesOfRecord({
  id,
  title,
  body = '',
  apis,
}: Platform['records'][number]): Passage[] {
  if (apis.length === 0) return [];
  const source = { type: 'record', id } as const;
  return [
    ...passage(apis, 'heading', [title, id], source),
    ...passage(apis, 'prose', body.split(PARAGRAPH_BREAK), source),
  ];
}

/** @param messages - The messages of each API's findings, without their details. */
export function passagesOfFindings(
  messages: (readonly [api: string, lines: string[]])[],
): Passage[] {
  return messages.flatMap(([api, lines]) =>
    passage([api], 'prose', lines, { type: 'finding' }),
  );
}
