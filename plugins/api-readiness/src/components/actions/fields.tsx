import {
  Checkbox,
  CheckboxGroup,
  FieldLabel,
  Radio,
  RadioGroup,
} from '@backstage/ui';
import {
  endDateError,
  readAllPages,
  type DefectDraft,
} from 'backstage-plugin-api-readiness-common/internal';
import { useId, type ReactNode } from 'react';
import { usePolled } from '../../hooks/usePolled';
import common from '../common/common.module.css';
import styles from './actions.module.css';
import { LABELS } from './wording';

export function OneOf<Value extends string>({
  label,
  options,
  value,
  onChange,
}: {
  label: string;
  options: Record<Value, ReactNode>;
  value: Value | undefined;
  onChange(value: NoInfer<Value>): void;
}): JSX.Element {
  return (
    <RadioGroup
      label={label}
      value={value ?? null}
      onChange={chosen => onChange(chosen as Value)}
    >
      {Object.entries<ReactNode>(options).map(([id, text]) => (
        <Radio key={id} value={id}>
          {text}
        </Radio>
      ))}
    </RadioGroup>
  );
}

export function SomeOf({
  options,
  labelOf = option => option,
  ...group
}: {
  label: string;
  options: string[];
  labelOf?(option: string): string;
  value: string[];
  onChange(value: string[]): void;
}): JSX.Element {
  return (
    <CheckboxGroup {...group}>
      <div className={styles.choices}>
        {options.map(option => (
          <Checkbox key={option} value={option}>
            {labelOf(option)}
          </Checkbox>
        ))}
      </div>
    </CheckboxGroup>
  );
}

export function EndDateField({
  value,
  onChange,
}: {
  value: string | undefined;
  onChange(value: string | undefined): void;
}): JSX.Element {
  const id = useId();
  const error = endDateError(value);
  return (
    <div>
      <FieldLabel
        label={LABELS.until}
        secondaryLabel="optional, in UTC"
        htmlFor={id}
      />
      <input
        id={id}
        type="date"
        className={styles.date}
        value={value ?? ''}
        aria-invalid={error !== undefined}
        aria-describedby={error && `${id}-error`}
        onChange={({ target }) => onChange(target.value || undefined)}
      />
      {error && (
        <p id={`${id}-error`} role="alert" className={styles.error}>
          {error}
        </p>
      )}
    </div>
  );
}

export type EstatesAndEndDate = Pick<DefectDraft, 'estates' | 'until'>;

/** Inputs for the estates that a defect or a block applies to, and for its end date. */
export function EstatesAndEndDateFields({
  value: { estates, until },
  onChange,
}: {
  value: EstatesAndEndDate;
  onChange(value: EstatesAndEndDate): void;
}): JSX.Element {
  const { data: all = [] } = usePolled(['estates'], client =>
    readAllPages(page => client.listEstates(page)),
  );
  return (
    <>
      <div className={common.stack}>
        <OneOf
          label="Where"
          options={{ all: 'On every estate', some: 'On some estates' }}
          value={estates ? 'some' : 'all'}
          onChange={where =>
            onChange({ until, estates: where === 'some' ? [] : undefined })
          }
        />
        {estates && (
          <SomeOf
            label={LABELS.estates}
            options={[...new Set([...all.map(({ name }) => name), ...estates])]}
            value={estates}
            onChange={chosen => onChange({ until, estates: chosen })}
          />
        )}
      </div>
      <EndDateField
        value={until}
        onChange={day => onChange({ estates, until: day })}
      />
    </>
  );
}
