import {
  formatPath,
  type FormField,
  type PreflightReason,
} from 'backstage-plugin-api-readiness-common/internal';
import { createContext, useContext, type ReactNode } from 'react';
import common from '../../common/common.module.css';
import { Prose } from '../../common/text';
import { Notes } from '../Frame';
import styles from '../request.module.css';
import { isSame, valueAt, type Path } from '../values';

export interface InputProps {
  field: FormField;
  label: string;
  path: Path;
  value: unknown;
  onChange(value: unknown): void;
  /** Set for an item of a list or a map. Clearing such an input does not remove the item. */
  isEntry?: boolean;
}

/** Renders any field. It is passed by context, because inputs are recursive and imports would form a cycle. */
export type FieldInput = (props: InputProps) => JSX.Element;

export const FormState = createContext<{
  reasons: PreflightReason[];
  wasSubmitted: boolean;
  original?: unknown;
  Input: FieldInput;
}>({
  reasons: [],
  wasSubmitted: false,
  Input: () => <></>,
});

export const isIdentity = (path: Path): boolean =>
  ['metadata.name', 'metadata.namespace'].includes(formatPath(path));

/** For browsers that cannot size a text area by its content. */
export const rowsOf = (text: string): number =>
  Math.min(text.split('\n').length, 16);

/** The value at this input's path in the request that is being edited. */
export function useOriginal({ path }: InputProps): unknown {
  return valueAt(useContext(FormState).original, path);
}

/** The value of a cleared input: undefined, so that the default applies, unless the original was null or `empty`. */
export function useEmptied(input: InputProps, empty: unknown): unknown {
  const was = useOriginal(input);
  if (input.isEntry) return empty;
  return was === null || isSame(was, empty) ? was : undefined;
}

/** An empty field shows no error until the user submits the step. */
export function useReasons({
  path,
  value,
  field,
}: InputProps): PreflightReason[] {
  const { reasons, wasSubmitted } = useContext(FormState);
  const here = formatPath(path);
  const isFilled =
    value !== undefined && value !== '' && field.type !== 'object';
  // A YAML input also shows the errors of the paths inside it.
  const prefixes = field.type === 'yaml' ? [`${here}.`, `${here}[`] : [];
  const isForThisField = (reason: PreflightReason) =>
    reason.path === here ||
    prefixes.some(prefix => reason.path?.startsWith(prefix));
  return reasons.filter(
    reason =>
      isForThisField(reason) &&
      (wasSubmitted || isFilled || ['defect', 'caution'].includes(reason.code)),
  );
}

export function describeDefault(value: unknown): string {
  return typeof value === 'string' && value !== ''
    ? value
    : JSON.stringify(value);
}

/** A field's description and bounds. They come from the schema's author, so they are rendered as plain text. */
export function Help({
  field,
  id,
}: {
  field: FormField;
  id?: string;
}): JSX.Element | null {
  const hasDefault =
    field.default !== undefined && ['list', 'map', 'yaml'].includes(field.type);
  const parts = [
    field.description?.trim().replace(/\.$/, ''),
    ...field.hints,
    hasDefault && `Default: \`${describeDefault(field.default)}\``,
  ].filter(Boolean);
  if (parts.length === 0) return null;
  return (
    <p id={id} className={common.small}>
      <Prose>{parts.join(' · ')}</Prose>
    </p>
  );
}

export function Group({
  input,
  children,
}: {
  input: InputProps;
  children: ReactNode;
}): JSX.Element {
  const reasons = useReasons(input);
  return (
    <fieldset className={styles.group} data-nested tabIndex={-1}>
      <legend>
        {input.label}{' '}
        {input.field.required && (
          <span className={common.small}>(Required)</span>
        )}
      </legend>
      <Help field={input.field} />
      <Notes reasons={reasons} />
      {children}
    </fieldset>
  );
}
