import { TextAreaField } from '@backstage/ui';
import { RiLockLine } from '@remixicon/react';
import { useId } from 'react';
import common from '../../common/common.module.css';
import { Notes } from '../Frame';
import { isSame, valueAt } from '../values';
import { printText, printYaml } from '../yaml';
import { Action } from './collections';
import {
  describeDefault,
  isIdentity,
  rowsOf,
  useReasons,
  type InputProps,
} from './shared';

/** Why an edit cannot change this field, if it cannot. */
export function whyLocked(
  { field, path }: InputProps,
  original: unknown,
): string | undefined {
  if (original === undefined) return undefined;
  if (isIdentity(path))
    return `The ${field.name} cannot be changed, because that would create a different instance.`;
  // A list index does not identify the original item, so the preflight checks immutable fields inside lists.
  if (!field.immutable || path.some(step => typeof step === 'number'))
    return undefined;
  const wasDefaulted =
    field.default !== undefined &&
    valueAt(original, path.slice(0, -1)) !== undefined;
  return wasDefaulted || (valueAt(original, path) ?? undefined) !== undefined
    ? 'The API does not allow this to change once it is set.'
    : undefined;
}

export function LockedInput({
  input,
  why,
  was,
}: {
  input: InputProps;
  why: string;
  was: unknown;
}): JSX.Element {
  const id = useId();
  const { field, label, value, onChange } = input;
  const reasons = useReasons({ ...input, field: { ...field, type: 'yaml' } });
  const isGroup = typeof value === 'object';
  const text = isGroup ? printYaml(value).trimEnd() : printText(value ?? '');
  return (
    <div className={common.tight}>
      <TextAreaField
        label={label}
        secondaryLabel="Read-only"
        isReadOnly
        className={isGroup ? common.codeField : undefined}
        aria-describedby={id}
        rows={rowsOf(text)}
        placeholder={
          field.default === undefined
            ? undefined
            : `Default: ${describeDefault(field.default)}`
        }
        value={text}
      />
      <div id={id} className={common.tight}>
        <p className={common.small}>
          <RiLockLine size={12} aria-hidden /> {why}
        </p>
        <Notes reasons={reasons} />
      </div>
      {/* Removing the parent object and adding it again clears this value, so offer to restore it. */}
      {!isSame(value, was) && (
        <div className={common.actions}>
          <Action label={`Restore ${label}`} onPress={() => onChange(was)}>
            Restore
          </Action>
        </div>
      )}
    </div>
  );
}
