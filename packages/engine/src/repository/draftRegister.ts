import { Document, isMap, isNode } from 'yaml';
import { kindKey } from '../model/kinds';
import { uniqueBy } from '../util/json/values';
import { asSentence } from '../util/strings/phrases';
import { placeOf } from './register/selectors';
import type { Platform, PlatformApi } from './types';

const HEADER = [
  ' A draft, from what the records say. Edit it before you commit it.',
  ' Prose never blocks anything, so each defect starts as a notice: set its effect,',
  ' and add its signature and fixedIn. Give each API an owner.',
  ' Add "linked: false" to a link that is wrong, and set "settled: true" on a caution that no longer holds.',
].join('\n');

/** Drafts a register from the APIs of a repository, and the defects, narrowings, links and cautions in its prose. @public */
export function draftRegister(platform: Platform): {
  yaml: string;
  register: Record<string, unknown>;
} {
  const isAmbiguous = (api: PlatformApi) =>
    platform.apis.some(
      other =>
        other !== api && other.kind.toLowerCase() === api.kind.toLowerCase(),
    );
  const selector = (api: PlatformApi) =>
    isAmbiguous(api) ? kindKey(api) : api.kind;

  const byId = Map.groupBy(platform.records, ({ id }) => id.toLowerCase());
  /** A record's id, or its path if another record has the same id. */
  const recordSelector = (id = '', key?: string) => {
    const namesakes = byId.get(id.toLowerCase()) ?? [];
    const own = namesakes.find(record => record.key === key);
    return own && namesakes.length > 1 ? placeOf(own) : id;
  };

  const links = platform.apis.flatMap(api =>
    api.knowledge.records
      .filter(({ guessed, relation }) => guessed && relation === 'about')
      .map(({ id, key, title, reason }) => ({
        entry: { record: recordSelector(id, key), api: selector(api) },
        note: `${asSentence(title)} ${reason}`,
      })),
  );
  const cautions = uniqueBy(
    platform.apis.flatMap(api => api.knowledge.cautions ?? []),
    ({ recordKey, text }) => `${recordKey} ${text}`,
  ).map(({ record, recordKey, text }) => ({
    record: recordSelector(record, recordKey),
    quote: text,
    settled: false,
  }));

  function fromProse(list: 'defects' | 'narrowings') {
    const found = platform.apis.flatMap(api =>
      api.knowledge[list]
        .filter(entry => entry.source === 'text')
        .map(entry => ({ api, entry })),
    );
    return uniqueBy(found, ({ entry }) => entry.id).map(
      ({ entry: { id, title, record, recordKey, date, quote } }) => ({
        id,
        title,
        apis: found
          .filter(({ entry }) => entry.id === id)
          .map(({ api }) => selector(api)),
        record: recordSelector(record, recordKey),
        date,
        ...(list === 'defects'
          ? { effect: 'notice', explanation: quote }
          : { summary: quote }),
      }),
    );
  }

  const register = {
    version: 1,
    apis: platform.apis.map(api => ({
      kind: api.kind,
      group: isAmbiguous(api) ? api.group : undefined,
    })),
    defects: fromProse('defects'),
    narrowings: fromProse('narrowings'),
    links: links.map(({ entry }) => entry),
    cautions,
    proofs: [],
  };
  const document = new Document(register);
  document.commentBefore = HEADER;
  links.forEach(({ note }, index) => {
    const node = document.getIn(['links', index]);
    if (!isMap(node)) return;
    node.flow = true;
    node.commentBefore = ` ${note.replace(/\s+/g, ' ')}`;
  });

  // Only the owner knows whether a healthy instance meets a criterion, so these are left as comments.
  const candidates = platform.apis.flatMap(api =>
    api.knowledge.openCriteria
      .filter(criterion =>
        /\b(?:ready|healthy|live|real)\b/i.test(criterion.text),
      )
      .map(
        ({ record, number, text }) =>
          ` - ${JSON.stringify({ record, criterion: number, api: selector(api) })} # ${text}`,
      ),
  );
  if (candidates.length > 0 && isNode(document.contents)) {
    document.comment = [
      ' Move under "proofs" those criteria that a healthy instance would meet:',
      ...candidates,
    ].join('\n');
  }
  return { yaml: document.toString({ lineWidth: 0 }), register };
}
