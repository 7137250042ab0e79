import { unique } from '../../util/json/values';
import type { ApiIdentity } from '../apiIdentity';

/** Lists the API behind each mention in a text, in order and with repeats. */
export type MentionFinder = (text: string) => string[];

const WORD = /(?<![\w.])([A-Za-z][A-Za-z0-9]*)((?:\.[a-z0-9-]+)*)(?!\w)/g;
const CODE = /`[^`\n]+`|\bkind: ?["']?\w+/g;

/** `Bucket` and `SQL` are also ordinary words. `ObjectStorage` can only be a kind. */
const isEverydayWord = (kind: string) => /^(?:[A-Z][a-z]+|[A-Z]+)$/.test(kind);

const KIND_NOUN =
  /^\*{0,2}[ \n](?:(?:CRD?|XRD?|RGD)s?|[Cc]ustom ?[Rr]esource\w*|[Cc]omposite ?[Rr]esource\w*)\b/;
/** A name in the middle of a sentence, as in "the Argo Application CRD". */
const MAKER =
  /\b[a-z]+ (?!Crossplane|Kubernetes|K8s)([A-Z]\w+)(?: [A-Z]\w+)? $/;

/** Whether the word is followed by a noun such as "CRD", and is not said to be another project's. */
function isCalledKind(
  text: string,
  { 0: word, index }: RegExpExecArray,
  { group }: ApiIdentity,
): boolean {
  const end = index + word.length;
  if (!KIND_NOUN.test(text.slice(end, end + 40))) return false;
  const maker = MAKER.exec(text.slice(Math.max(0, index - 60), index))?.[1];
  return !maker || group.includes(maker.toLowerCase().slice(0, 4));
}

export function createMentionFinder(apis: ApiIdentity[]): MentionFinder {
  const byId = new Map(apis.map(api => [api.id, api]));
  const byKind = Map.groupBy(
    apis.flatMap(api =>
      unique([api.kind, api.compositeKind ?? api.kind]).map(kind => ({
        kind,
        api,
      })),
    ),
    entry => entry.kind,
  );

  return text => {
    const inCode = new Set(
      [...text.matchAll(CODE)].flatMap(([code]) => code.split(/\W+/)),
    );
    const groups = new Map<string, boolean>();
    const hasGroup = (group: string) => {
      if (!groups.has(group)) groups.set(group, text.includes(group));
      return groups.get(group);
    };
    const meantBy = (match: RegExpExecArray): string[] => {
      const [whole, word, suffix] = match;
      if (byId.has(whole)) return [whole];
      const entries =
        byKind.get(word) ?? byKind.get(word.replace(/s$/, '')) ?? [];
      if (entries.length === 0) return [];
      const qualified = entries.filter(({ api }) =>
        suffix ? suffix.endsWith(`.${api.group}`) : false,
      );
      if (qualified.length > 0) return qualified.map(({ api }) => api.id);

      const withGroup = entries.filter(({ api }) => hasGroup(api.group));
      const meant =
        withGroup.length > 0
          ? withGroup
          : entries.filter(
              ({ kind, api }) =>
                !isEverydayWord(kind) ||
                inCode.has(word) ||
                isCalledKind(text, match, api),
            );
      return meant.map(({ api }) => api.id);
    };
    const ids: string[] = [];
    for (const match of text.matchAll(WORD)) ids.push(...meantBy(match));
    return ids;
  };
}
