// Decides where each field goes: as the register says, and otherwise with the API's own settings first.
import type {
  FormField,
  RequestForm,
} from 'backstage-plugin-api-readiness-common/internal';
import type { FormShape } from '../../repository/register/form';

/** Fields of `spec` that say how resources are managed, and not what is wanted. */
const MACHINERY =
  /^(?:managementPolic(?:y|ies)|deletionPolicy|initProvider|\w*[pP]roviderConfigs?(?:Refs?|Name)?|providerRef|publishConnectionDetailsTo|writeConnectionSecret\w+)$/;

const WRAPPERS = ['parameters', 'forProvider'];

/** Whether a request is invalid until the user fills in this field, or one inside it. */
function needsInput(field: FormField): boolean {
  if (field.onlyWhen?.required && field.default === undefined) return true;
  if (!field.required) return false;
  return (
    field.type !== 'object' ||
    (field.fields ?? []).some(needsInput) ||
    (field.choices ?? []).some(({ required }) => required)
  );
}

function layOutSpec(spec: FormField): FormField {
  const { fields = [], choices = [] } = spec;
  const own = fields.filter(({ name }) => !MACHINERY.test(name));
  if (own.length === 0) return spec;
  const alternatives = choices.flatMap(({ branches }) => branches.flat());
  const isLone = own.length === 1;
  const isWrapper = ({ type, name, onlyWhen }: FormField) =>
    type === 'object' &&
    !onlyWhen &&
    !alternatives.includes(name) &&
    (isLone || WRAPPERS.includes(name));
  return {
    ...spec,
    fields: [
      ...own.map((field): FormField =>
        isWrapper(field)
          ? { ...field, isOpen: true, ...(isLone && { placement: 'first' }) }
          : field,
      ),
      ...fields
        .filter(field => !own.includes(field))
        .map((field): FormField =>
          needsInput(field) ? field : { ...field, placement: 'advanced' },
        ),
    ],
  };
}

/** An item of a list or a map has its parent's path. */
function applyShape(
  field: FormField,
  path: string,
  shape: FormShape,
): FormField {
  const { order = [], hidden = [], advanced = [], labels = {} } = shape;
  const pathOf = ({ name }: FormField) => `${path}.${name}`;
  // A group goes where the first of its listed fields does.
  const rank = (child: FormField) => {
    const index = order.findIndex(listed =>
      `${listed}.`.startsWith(`${pathOf(child)}.`),
    );
    return index < 0 ? order.length : index;
  };
  function placementOf(child: FormField): FormField['placement'] {
    if (!needsInput(child)) {
      if (hidden.includes(pathOf(child))) return 'hidden';
      if (advanced.includes(pathOf(child))) return 'advanced';
    }
    return rank(child) < order.length ? 'first' : child.placement;
  }
  return {
    ...field,
    ...(field.item && { item: applyShape(field.item, path, shape) }),
    ...(field.fields && {
      fields: field.fields
        .toSorted((a, b) => rank(a) - rank(b))
        .map(child => ({
          ...applyShape(child, pathOf(child), shape),
          label: labels[pathOf(child)],
          placement: placementOf(child),
        })),
    }),
  };
}

export function layOut(spec: FormField, shape?: FormShape): FormField {
  return shape ? applyShape(layOutSpec(spec), 'spec', shape) : layOutSpec(spec);
}

/** Only the presets that this estate's form has every field of, since a part of one may mean something else. */
export function presetsOf(
  root: FormField,
  { presets }: FormShape = {},
): RequestForm['presets'] {
  const isOffered = (path: string) =>
    path.startsWith('spec.') &&
    path
      .split('.')
      .reduce<FormField | undefined>(
        (parent, step) => parent?.fields?.find(({ name }) => name === step),
        root,
      );
  return presets?.filter(({ values }) => Object.keys(values).every(isOffered));
}
