import { Button } from '@backstage/ui';
import type {
  FormField,
  RequestForm,
} from 'backstage-plugin-api-readiness-common';
import common from '../common/common.module.css';
import { Prose } from '../common/text';
import styles from './request.module.css';
import {
  isSame,
  valueAt,
  valuesOf,
  withChanges,
  withChangesToDefault,
  type Values,
} from './values';

type Preset = NonNullable<RequestForm['presets']>[number];

/** Sets one field as its input would, so that an object keeps its default and a choice has one alternative. */
function withValue(
  parent: FormField,
  values: unknown,
  [name, ...rest]: string[],
  value: unknown,
): unknown {
  if (!name) return value;
  const child = parent.fields?.find(field => field.name === name);
  if (!child) return values;
  const next = withValue(child, valuesOf(values)[name], rest, value);
  const rivals = (parent.choices ?? [])
    .filter(
      ({ branches }) => next !== undefined && branches.flat().includes(name),
    )
    .flatMap(({ branches }) => branches.filter(one => !one.includes(name)));
  const changes = {
    ...Object.fromEntries(rivals.flat().map(rival => [rival, undefined])),
    [name]: next,
  };
  if (parent.default !== undefined)
    return withChangesToDefault(parent, values, changes);
  const changed = withChanges(parent, valuesOf(values), changes);
  const isKept = parent.required || parent.isOpen || !isSame(changed, {});
  return isKept ? changed : undefined;
}

const isApplied = ({ values }: Preset, request: Values) =>
  Object.entries(values).every(([path, value]) =>
    isSame(valueAt(request, path.split('.')), value),
  );

/** The owner's sets of values. Choosing one takes back the one before, unless its values were changed. */
export function Presets({
  form: { root, presets = [] },
  request,
  onChange,
}: {
  form: RequestForm;
  request: Values;
  onChange(request: unknown): void;
}): JSX.Element | null {
  if (presets.length === 0) return null;

  function apply({ values }: Preset): void {
    const undone = presets
      .filter(preset => isApplied(preset, request))
      .flatMap(preset => Object.keys(preset.values))
      .map((path): [string, unknown] => [path, undefined]);
    onChange(
      [...undone, ...Object.entries(values)].reduce<unknown>(
        (next, [path, value]) => withValue(root, next, path.split('.'), value),
        request,
      ),
    );
  }

  return (
    <fieldset className={styles.group}>
      <legend>Start from a preset</legend>
      <div className={common.tight}>
        {presets.map((preset, index) => (
          <div key={index} className={common.actions}>
            <Button
              size="small"
              variant={isApplied(preset, request) ? 'primary' : 'secondary'}
              aria-pressed={isApplied(preset, request)}
              onPress={() => apply(preset)}
            >
              {preset.name}
            </Button>
            {preset.description && (
              <span className={common.small}>
                <Prose>{preset.description}</Prose>
              </span>
            )}
          </div>
        ))}
      </div>
    </fieldset>
  );
}
