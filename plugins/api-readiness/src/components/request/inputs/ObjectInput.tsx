import { Select } from '@backstage/ui';
import type {
  FormChoice,
  FormField,
} from 'backstage-plugin-api-readiness-common';
import { useContext, useState } from 'react';
import common from '../../common/common.module.css';
import {
  isChosen,
  ownValue,
  initialValue,
  valuesOf,
  withChanges,
  type Values,
} from '../values';
import { Action } from './collections';
import { FormState, Group, type InputProps } from './shared';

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
            label={field.name}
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

/** Shows one alternative's fields at a time. Choosing another drops what the last one held. */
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

  function pick(next: number): void {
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

  const options = [
    { id: NONE, label: 'None' },
    ...branches.map((branch, position) => ({
      id: `${position}`,
      label: branch.join(' and '),
    })),
  ];
  return (
    <>
      <Select
        label={`${required ? 'One' : 'At most one'} of ${branches.map(([first]) => first).join(', ')}`}
        isRequired={required}
        validationBehavior="aria"
        options={options}
        value={index < 0 ? NONE : `${index}`}
        onChange={id => pick(id === NONE ? -1 : Number(id))}
      />
      <Fields {...rest} fields={fieldsOf(branches[index])} />
    </>
  );
}

/** Required fields and the chosen member of a union, then choices, then the rest. */
export function ObjectFields({
  field,
  path,
  value,
  onChange,
}: InputProps): JSX.Element {
  const values = valuesOf(value);
  const defaults = value === undefined ? valuesOf(field.default) : {};
  const { fields = [], choices = [] } = field;

  function change(changes: Values): void {
    // A server applies an object's default only if the whole object is absent, so what was shown is written out.
    const needed = Object.entries(defaults).filter(
      ([name, item]) =>
        JSON.stringify(item) !==
        JSON.stringify(fields.find(child => child.name === name)?.default),
    );
    const next = withChanges(
      field,
      { ...Object.fromEntries(needed), ...values },
      changes,
    );
    onChange(
      field.default !== undefined && Object.keys(next).length === 0
        ? undefined
        : next,
    );
  }

  const inChoice = choices.flatMap(choice => choice.branches.flat());
  const free = fields.filter(
    child =>
      !inChoice.includes(child.name) &&
      isChosen(child, field, { ...defaults, ...values }),
  );
  const isNeeded = (child: FormField) =>
    child.required || child.onlyWhen !== undefined;
  const shared = { path, values, defaults, onChange: change };
  return (
    <>
      <Fields {...shared} fields={free.filter(isNeeded)} />
      {choices.map((choice, index) => (
        <Choice key={index} {...shared} fields={fields} choice={choice} />
      ))}
      <Fields {...shared} fields={free.filter(child => !isNeeded(child))} />
    </>
  );
}

/** An optional object is closed until it is used, and only then are its required fields enforced. */
export function ObjectInput(input: InputProps): JSX.Element {
  const { field, label, value, onChange, isEntry } = input;
  const isAlwaysOpen = field.required || field.default !== undefined || isEntry;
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
