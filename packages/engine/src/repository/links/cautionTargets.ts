// Says which API or field a "do not use X" is about. Most are about neither.
import { unique } from '../../util/json/values';
import type { MentionFinder } from '../records/mentions';
import type { ProseCaution } from '../records/types';
import type { Describer } from './describedApis';
import { headOf, nameOf, type ApiTerms } from './terms';
import { isApiNoun, isEveryday, keyOf, wordsOf } from './words';

export interface CautionTarget {
  api: string;
  text: string;
  field?: string;
  value?: string;
}

/** The record's title, and the APIs that it is linked to. */
interface Context {
  title: string;
  main: string[];
  all: string[];
}

const OBJECT_END =
  / (?:to|on|in|at|for|from|with|without|until|before|unless|because|as|since|when|while|if|that|which|against|above|below|lower|higher|per|by|via|here|yet|again|anywhere|anymore|any more|right now|today|directly|instead|[—–-])(?![\w-])| \(|[;—]|[.!:,](?: (?!`|[A-Z]\w+[A-Z])|$)/;
const DETERMINERS =
  /^(?:(?:an?|the|this|these|that|any|new|more|another|further|additional|its|one|(?:instances?|claims?) of)(?: |$))+/i;
const API_WORD = / ?\b(?:instance|resource|object|kind|manifest)s?$/i;
const FIELD_WORD = / (?:field|block|option|flag|setting|parameter)s?$/i;
/** Wording that limits a caution to a time or a place. Advice on how to write code has none. */
const HOLD =
  /\b(?:until|before|yet|for now|at the moment|prod|production|staging|estates?|clusters?)\b/i;
/** Wording that ties a caution to the fault that its record is about. */
const UNTIL_FIXED =
  /\buntil (?:this|that|it)(?: \w+)?(?: is| has been|['’]s| gets)? (?:fixed|resolved|solved|closed|done|lands)\b/i;
const VALUE =
  /^ to (?:[`"']([^`"']+)[`"']|(true|false|\d+|\w+(?=[.,;]| (?:until|on|in|for|yet)\b)))/;

const keysIn = (text: string) =>
  text
    .split(/\W+/)
    .flatMap(word => [word.toLowerCase(), ...wordsOf(word)])
    .map(word => keyOf([word]));

function split(text: string): { objects: string[]; rest: string } {
  // Punctuation inside inline code does not end a clause.
  const masked = text.replace(
    /`[^`]*`/g,
    code => `\`${'x'.repeat(code.length - 2)}\``,
  );
  const end = OBJECT_END.exec(masked)?.index ?? text.length;
  return {
    objects: text
      .slice(0, end)
      .split(/,? (?:or|and|nor) |, /)
      .map(object => object.replace(DETERMINERS, '')),
    rest: text.slice(end),
  };
}

/** Reads `object` as a field's name. `isMarked` says that it is written as one, and not as plain words. */
function asField(object: string, rest: string) {
  const bare = object.replace(FIELD_WORD, '').replace(/^\S+['’]s /, '');
  const [, name, assigned] =
    /^`?\.?([\w.[\]* -]+?)`?(?: ?[:=] ?["'`]?([^"'`]+)["'`]{0,2})?$/.exec(
      bare,
    ) ?? [];
  if (!name) return undefined;
  const [, quoted, plain] = VALUE.exec(rest) ?? [];
  return {
    path: name.replace(/\[[\d*]*\]|^[A-Z]\w*\.(?=spec\.)/g, ''),
    value: assigned ?? quoted ?? plain,
    isMarked: bare !== object || /[`.]|[a-z][A-Z]/.test(bare),
  };
}

/** The API field that `object` names, if any. */
function fieldOf(
  api: ApiTerms,
  object: string,
  rest: string,
  verb: string,
): Pick<CautionTarget, 'field' | 'value'> | undefined {
  const written = asField(object, rest);
  if (!written) return undefined;
  const { path, value, isMarked } = written;
  const key = keyOf(path.toLowerCase().split(/[ -]/));
  const found = api.fields.find(field => {
    if (isMarked && `.${field}`.endsWith(`.${path}`)) return true;
    // Outside backticks, only a top-level field that is being set or enabled counts.
    const [, top, ...below] = field.split('.');
    return (
      below.length === 0 &&
      /^(?:set|enabl|turn|switch|configur|populat)/.test(verb) &&
      !isEveryday(key) &&
      keyOf(wordsOf(top)) === key
    );
  });
  if (!found) return undefined;
  const isSwitch = /^(?:enabl|turn|switch)/.test(verb);
  if (!isSwitch || value) return { field: found, value };
  const toggle = `${found}.enabled`;
  return { field: api.fields.includes(toggle) ? toggle : found, value: 'true' };
}

export function createTargetFinder(
  apis: ApiTerms[],
  mentionsIn: MentionFinder,
  describer: Describer,
): (caution: ProseCaution, context: Context) => CautionTarget[] {
  const byId = new Map(apis.map(api => [api.id, api]));
  const termsOf = (ids: string[]) =>
    unique(ids).flatMap(id => byId.get(id) ?? []);

  /** The APIs that `object` names. "A Bucket's name" and "the Bucket client" do not name the API. */
  function apisMeant(
    object: string,
    caution: ProseCaution,
    { title, main, all }: Context,
  ): string[] {
    const words = object.replace(API_WORD, '').split(' ').filter(Boolean);
    const hasNoun = isApiNoun(keyOf([words.at(-1)?.toLowerCase() ?? '']));
    const name = hasNoun ? words.slice(0, -1) : words;
    const last = name.at(-1) ?? '';
    const isHeld = HOLD.test(caution.text);
    if (/^(?:it|them)$/i.test(object)) {
      // A pronoun is resolved only to the subject of the previous sentence.
      const opening = (caution.previous ?? '').split(' ').slice(0, 2).join(' ');
      return isHeld ? mentionsIn(opening) : [];
    }

    const named = mentionsIn(last);
    if (named.length > 0) return named;
    const phrase = words.join(' ');
    const isCalledApi = hasNoun || API_WORD.test(object);
    const hit = describer.hitsIn(phrase).at(-1);
    const isName =
      hit?.end === phrase.length && ['name', 'head'].includes(hit.term.type);
    if (isName && (isCalledApi || (isHeld && all.includes(hit.term.api))))
      return [hit.term.api];

    const keys = name.flatMap(word => keysIn(word).slice(0, 1));
    return termsOf(all)
      .filter(({ id, kind, description }) => {
        if (last === kind || last === `${kind}s`) return true;
        if (
          !main.includes(id) ||
          isEveryday(keyOf(words.slice(-2)).toLowerCase())
        )
          return false;
        // "A Git Sync claim" means the record's own API if those words describe the record or the API.
        const known = keysIn(
          `${title} ${description} ${nameOf(kind).join(' ')}`,
        );
        if (!keys.every(key => known.includes(key))) return false;
        if (/\b(?:claims?|xrs?|composites?)$/i.test(phrase)) return true;
        if (name.length === 0 && /^(?:this|the) API\b/i.test(caution.object))
          return true;
        const isBare =
          isCalledApi && (name.length === 0 || !/APIs?$/i.test(phrase));
        return isHeld && (isBare || keys.at(-1) === keyOf([headOf(kind)]));
      })
      .map(({ id }) => id);
  }

  return (caution, context) => {
    const { text, verb } = caution;
    const { objects, rest } = split(caution.object);
    const fieldsIn = (
      ids: string[],
      object: string,
      after: string,
      action = verb,
    ) =>
      termsOf(ids).flatMap(api => {
        const field = fieldOf(api, object, after, action);
        return field ? [{ api: api.id, text, ...field }] : [];
      });

    function targetsOf(object: string): CautionTarget[] {
      // In "Bucket.spec.size", the kind only says whose field it is.
      const meant = /\w\.spec\./.test(object)
        ? []
        : apisMeant(object, caution, context);
      if (meant.length > 0) {
        // "A Bucket with `versioning`" is about that field.
        const qualifier = /^ (?:with|that (?:sets?|uses?|has|have)) (.*)/.exec(
          rest,
        )?.[1];
        const narrowed = split(
          qualifier?.replace(/ (?:set|enabled)\b/, '') ?? '',
        );
        const fields = fieldsIn(
          meant,
          narrowed.objects[0],
          narrowed.rest,
          'use',
        );
        return fields.length > 0 ? fields : meant.map(api => ({ api, text }));
      }
      // A field that is set "on" another kind belongs to that kind.
      const holder =
        /^(?: to \S+)? (?:on|in|of) (?:(?:an?|the|any) )?`?([A-Z][a-z]\w+)/.exec(
          rest,
        )?.[1];
      const named = mentionsIn(text);
      if (holder && named.length === 0) {
        const holders = apisMeant(holder, caution, context);
        if (holders.length > 0 || !HOLD.test(holder))
          return fieldsIn(holders, object, rest);
      }
      if (named.length > 0) return fieldsIn(named, object, rest);
      const inMain = fieldsIn(context.main, object, rest);
      return inMain.length > 0 || !/[a-z][A-Z.]/.test(object)
        ? inMain
        : fieldsIn(context.all, object, rest);
    }

    /** A field that the schema does not show, such as a composed resource's. Only a request that sets it is warned. */
    function unlistedField(object: string): CautionTarget[] {
      const written = asField(object, rest);
      if (!written?.isMarked || !/^(?:set|enabl|configur)/.test(verb))
        return [];
      const { path: field, value } = written;
      return UNTIL_FIXED.test(text)
        ? context.main.map(api => ({ api, text, field, value }))
        : [];
    }

    return objects.flatMap(object => {
      const targets = targetsOf(object);
      return targets.length > 0 ? targets : unlistedField(object);
    });
  };
}
