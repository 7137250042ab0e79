import { Select } from '@backstage/ui';
import type {
  FormChoice,
  FormField,
} from 'backstage-plugin-api-readiness-common';
import { useContext, useState } from 'react';
import common from '../../common/common.module.css';
import { More } from '../../common/Panel';
import {
  isChosen,
  isRequired,
  isSame,
  ownValue,
  initialValue,
  valuesOf,
  withChanges,
  withChangesToDefault,
  type Values,
} from '../values';
import { Action } from './collections';
import {
  FormState,
  Group,
  useEmptied,
  useOriginal,
  type InputProps,
} from './shared';
import { isSet, useFolded } from './useFolded';

interface FieldsProps extends Pick<InputProps, 'path'> {
  fields: FormField[];
  values: Values;
  /** The object's own default, which overrides its fields' defaults until it is edited. */
  defaults?: Values;
  onChange(changes: Values): void;
}

export function Fields({
  fields,
  path,
  values,
  defaults = {},
  onChange,
}: FieldsProps): JSX.Element {
  const { Input } = useContext(FormState);
  return (
    <>
      {fields.map(field => {
        const inherited = ownValue(defaults, field.name);
        return (
          <Input
            key={field.name}
            field={
              inherited === undefined
                ? field
                : { ...field, default: inherited, required: false }
            }
            label={field.label ?? field.name}
            path={[...path, field.name]}
            value={ownValue(values, field.name)}
            onChange={value => onChange({ [field.name]: value })}
          />
        );
      })}
    </>
  );
}

const NONE = 'none';

/** Shows one alternative's fields at a time. Choosing another alternative clears the previous one's values. */
function Choice({
  choice: { branches, required },
  fields,
  ...rest
}: FieldsProps & { choice: FormChoice }): JSX.Element {
  const [picked, setPicked] = useState(-1);
  const filled = branches.findIndex(branch =>
    branch.some(name => ownValue(rest.values, name) !== undefined),
  );
  const index = filled >= 0 ? filled : picked;
  const fieldsOf = (branch: string[] = []) =>
    fields
      .filter(field => branch.includes(field.name))
      .map(field => ({ ...field, required: true }));
  // Also show filled fields of other alternatives, because every value that is sent must be visible.
  const filledElsewhere = fields.filter(
    ({ name }) =>
      ownValue(rest.values, name) !== undefined &&
      branches.some(
        (branch, other) => other !== index && branch.includes(name),
      ),
  );

  function pick(next: number): void {
    if (next === index) return;
    setPicked(next);
    const started = fieldsOf(branches[next])
      .filter(field => field.type === 'object')
      .map(field => [field.name, initialValue(field)]);
    rest.onChange(
      Object.fromEntries([
        ...branches.flat().map(name => [name, undefined]),
        ...started,
      ]),
    );
  }

  const labelOf = (name: string) =>
    fields.find(field => field.name === name)?.label ?? name;
  const isHidden = (branch: string[]) =>
    fieldsOf(branch).some(({ placement }) => placement === 'hidden');
  const offered = branches.filter(
    (branch, position) =>
      position === index ||
      !isHidden(branch) ||
      (required && branches.every(isHidden)),
  );
  if (offered.length === 0) return <></>;
  const options = [
    { id: NONE, label: 'None' },
    ...offered.map(branch => ({
      id: `${branches.indexOf(branch)}`,
      label: branch.map(labelOf).join(' and '),
    })),
  ];
  return (
    <>
      <Select
        label={`${required ? 'One' : 'At most one'} of ${offered.map(([first]) => labelOf(first)).join(', ')}`}
        isRequired={required}
        validationBehavior="aria"
        options={options}
        value={index < 0 ? NONE : `${index}`}
        onChange={id => pick(id === NONE ? -1 : Number(id))}
      />
      <Fields
        {...rest}
        fields={[...fieldsOf(branches[index]), ...filledElsewhere]}
        onChange={changes => {
          // Emptying the last input must not undo the choice.
          setPicked(index);
          rest.onChange(changes);
        }}
      />
    </>
  );
}

/** In order: the fields that are placed first, required ones and the chosen member of a union, choices, optional fields, and Advanced. */
export function ObjectFields(input: InputProps): JSX.Element {
  const { field, path, value, onChange, isEntry } = input;
  const values = valuesOf(value);
  const defaults = value === undefined ? valuesOf(field.default) : {};
  const { fields = [], choices = [] } = field;
  const emptied = useEmptied(input, {});
  const wasAbsent = useOriginal(input) === undefined;
  const beganAsDefault = wasAbsent && field.default !== undefined && !isEntry;
  const isEdit = useContext(FormState).original !== undefined;
  const wasLeftOut = isEdit && wasAbsent && field.isOpen;

  function change(changes: Values): void {
    if (beganAsDefault) {
      onChange(withChangesToDefault(field, value, changes));
      return;
    }
    const next = withChanges(field, { ...defaults, ...values }, changes);
    const isOptional = field.default !== undefined || wasLeftOut;
    onChange(isOptional && isSame(next, {}) ? emptied : next);
  }

  const inChoice = choices.flatMap(choice => choice.branches.flat());
  const shown = { ...defaults, ...values };
  const free = fields
    .filter(
      child =>
        !inChoice.includes(child.name) &&
        (isChosen(child, field, shown) ||
          ownValue(values, child.name) !== undefined),
    )
    .map(child => ({ ...child, required: isRequired(child, field, shown) }));
  const isNeeded = (child: FormField) =>
    child.required || child.onlyWhen !== undefined;
  const ordinary = free.filter(child => !child.placement);
  const folded = useFolded(free, path, values);
  const setCount = folded.filter(child => isSet(child, values)).length;
  const shared = { path, values, defaults, onChange: change };
  return (
    <>
      <Fields
        {...shared}
        fields={[
          ...free.filter(child => child.placement === 'first'),
          ...ordinary.filter(isNeeded),
        ]}
      />
      {choices.map((choice, index) => (
        <Choice key={index} {...shared} fields={fields} choice={choice} />
      ))}
      <Fields {...shared} fields={ordinary.filter(child => !isNeeded(child))} />
      {folded.length > 0 && (
        <More
          label={`Advanced${path.length > 1 ? `: ${input.label}` : ''}${setCount > 0 ? ` (${setCount} set)` : ''}`}
        >
          <div className={common.stack}>
            <Fields {...shared} fields={folded} />
          </div>
        </More>
      )}
    </>
  );
}

/** An optional object is closed until it is used, and only then are its required fields enforced. */
export function ObjectInput(input: InputProps): JSX.Element {
  const { field, label, value, onChange, isEntry } = input;
  const isAlwaysOpen =
    field.required || field.isOpen || field.default !== undefined || isEntry;
  const isOpen = isAlwaysOpen || value !== undefined;
  return (
    <Group input={input}>
      {isOpen && <ObjectFields {...input} />}
      {!isAlwaysOpen && (
        <div className={common.actions}>
          <Action
            label={`${isOpen ? 'Leave out' : 'Use'} ${label}`}
            onPress={() => onChange(isOpen ? undefined : initialValue(field))}
          >
            {isOpen ? 'Leave out' : 'Use'} {label}
          </Action>
        </div>
      )}
    </Group>
  );
}
