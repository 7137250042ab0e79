// Finds the fields that name an instance of another API. A wrong guess misleads, so a doubtful one is not made.
import type { FormField } from 'backstage-plugin-api-readiness-common/internal';
import type { ApiDefinition } from '../../model/definitions';
import { selectApis } from '../../repository/register/selectors';
import type { PlatformApi } from '../../repository/types';
import { definitionFor } from '../identity';

/** A field with such a name usually means Kubernetes' or Crossplane's own kind. */
const BUILT_IN =
  /(?:^| )(?:secret|config|config map|account|service|role|namespace|class|provider|key|field|resource|volume|node|pod)$/;

const NAMES_A_KIND =
  /\b(?:[Nn]ames? of|[Rr]eferences?(?: to)?) (?:(?:an?|the|your) )?(?:existing )?`?([A-Z]\w+)/;
const SAYS_EXISTING = /\bexisting\b/i;
const SAYS_NEW = /\b(?:to (?:be )?created?|will be created|new)\b/i;

/** `PGClusterRequest` is "pg cluster request". */
const wordsOf = (name: string) =>
  name
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3 $2$4')
    .toLowerCase();

/** What an API's instances are: its kind, without Crossplane's X or a word for "request". */
const nounOf = ({ kind }: PlatformApi) =>
  wordsOf(kind).replace(/^x | (?:request|claim|instance)$/g, '');

const endsWith = (words: string, end: string) =>
  ` ${words}`.endsWith(` ${end}`);

const domainOf = ({ group }: PlatformApi) =>
  group.split('.').slice(-2).join('.');

/** The `name` of a reference that is an object, or else the text field itself. */
function nameFieldOf(field: FormField): FormField | undefined {
  if (field.item) return nameFieldOf(field.item);
  const found = field.fields?.find(({ name }) => name === 'name') ?? field;
  return found.type === 'string' ? found : undefined;
}

function guess(
  field: FormField,
  own: PlatformApi,
  others: PlatformApi[],
): PlatformApi[] {
  const kindField = (field.item ?? field).fields?.find(
    ({ name }) => name === 'kind',
  );
  if (kindField) {
    const kinds = kindField.options ?? [];
    return others.filter(({ kind }) => kinds.length === 1 && kinds[0] === kind);
  }

  const words = wordsOf(field.name);
  const [, stem = words, suffix] =
    /^(.+?) (ref|reference|name)s?(?: name)?$/.exec(words) ?? [];
  const description = `${field.description ?? ''} ${nameFieldOf(field)?.description ?? ''}`;
  const isRef = suffix !== undefined && suffix !== 'name';
  if (!isRef && (SAYS_NEW.test(description) || field.fields)) return [];

  const [, described] = NAMES_A_KIND.exec(description) ?? [];
  const mentioned = description.split(/\W+/);
  // A kind of one word, such as Project, is also an ordinary word, so its mention is no evidence.
  const named = others.filter(
    api =>
      (isRef && api.kind === described) ||
      (mentioned.includes(api.kind) &&
        nounOf(api).includes(' ') &&
        endsWith(nounOf(api), stem)),
  );
  if (named.length > 0) return named;

  // `bucketName` in a request for a bucket is that bucket's own name.
  if (BUILT_IN.test(stem) || (!isRef && endsWith(nounOf(own), stem))) return [];
  const similar = others.filter(api => endsWith(nounOf(api), stem));
  const exact = similar.filter(api => nounOf(api) === stem);
  if (isRef || SAYS_EXISTING.test(description))
    return exact.length > 0 ? exact : similar;
  return suffix && stem.includes(' ') ? exact : [];
}

/** Sets `refersTo` on each text field under `spec` that names an instance of one of `apis`. */
export function withReferences(
  spec: FormField,
  api: PlatformApi,
  apis: PlatformApi[],
  definitions: ApiDefinition[],
): FormField {
  const stated = api.settings.form?.references ?? {};
  const others = apis.filter(
    other => other.id !== api.id && domainOf(other) === domainOf(api),
  );
  const targets = new Map<FormField, PlatformApi | undefined>();

  function visit(field: FormField, path: string): FormField {
    const nameField = field.name ? nameFieldOf(field) : undefined;
    const isStated = Object.hasOwn(stated, path);
    if (nameField && (isStated || !targets.has(nameField))) {
      const found = isStated
        ? selectApis(apis, stated[path] ?? '')
        : guess(field, api, others);
      if (isStated || found.length === 1)
        targets.set(nameField, found.length === 1 ? found[0] : undefined);
    }
    const target = targets.get(field);
    return {
      ...field,
      ...(field.item && { item: visit(field.item, path) }),
      ...(field.fields && {
        fields: field.fields.map(child =>
          visit(child, `${path}.${child.name}`),
        ),
      }),
      ...(target && {
        refersTo: {
          api: target.id,
          label: target.label ?? target.kind,
          namespaced: definitionFor(target, definitions)?.namespaced ?? true,
        },
      }),
    };
  }
  return visit(spec, 'spec');
}
