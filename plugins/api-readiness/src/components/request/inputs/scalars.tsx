import { Select, TextAreaField } from '@backstage/ui';
import { formatPath } from 'backstage-plugin-api-readiness-common/internal';
import { useId, useState, type ReactNode } from 'react';
import common from '../../common/common.module.css';
import { Notes } from '../Frame';
import styles from '../request.module.css';
import { isSame } from '../values';
import { printText, printYaml, readText, readYaml } from '../yaml';
import { Offers } from './Offers';
import {
  describeDefault,
  Help,
  isIdentity,
  rowsOf,
  useEmptied,
  useOriginal,
  useReasons,
  type InputProps,
} from './shared';

/** A phone's keyboard would otherwise capitalise and correct what is typed. */
const AS_TYPED = {
  autoComplete: 'off',
  autoCapitalize: 'none',
  autoCorrect: 'off',
  spellCheck: 'false',
};

interface ControlProps {
  label: string;
  isRequired: boolean;
  isInvalid: boolean;
  validationBehavior: 'aria';
  'aria-describedby': string;
}

/** A control with its help and its notes beneath. The browser's own validation is off: the preflight's messages are more precise. */
function Labelled({
  input,
  hint,
  offers,
  children,
}: {
  input: InputProps;
  hint?: string;
  offers?: ReactNode;
  children(props: ControlProps): ReactNode;
}): JSX.Element {
  const id = useId();
  const reasons = useReasons(input);
  const isInvalid = reasons.some(reason => reason.effect === 'blocks');
  return (
    <div className={common.tight}>
      {children({
        label: input.label,
        isRequired: input.field.required,
        isInvalid,
        validationBehavior: 'aria',
        'aria-describedby': id,
      })}
      {offers}
      <div id={id} className={common.tight}>
        <Help field={input.field} />
        {hint && <p className={common.small}>{hint}</p>}
        <Notes
          reasons={reasons}
          showsPath={reasons.some(
            ({ path }) => path !== formatPath(input.path),
          )}
        />
      </div>
    </div>
  );
}

/** Keeps the text as it was typed, such as "1." or a YAML comment, for as long as it parses to the value. */
function useDraft(
  input: InputProps,
  read: (text: string) => unknown,
  print: (value: unknown) => string,
): [string, (text: string) => void] {
  const { value, onChange } = input;
  const was = useOriginal(input);
  // Unchanged text keeps the original value, because 80 and "80" print the same.
  const parse = (text: string) =>
    was !== undefined && text === print(was) ? was : read(text);
  const [draft, setDraft] = useState<string>();
  const isCurrent = draft !== undefined && isSame(parse(draft), value);
  const printed = value === undefined ? '' : print(value);
  return [
    isCurrent ? draft : printed,
    text => {
      setDraft(text);
      onChange(parse(text));
    },
  ];
}

/** A hint for values that the input cannot show: null, an empty string or a trailing newline. */
function hintFor({ value, isEntry }: InputProps): string | undefined {
  if (value === null) return 'Sent as null.';
  if (value === '' && !isEntry) return 'Sent as an empty string.';
  return typeof value === 'string' && value.endsWith('\n')
    ? 'The value ends with a newline, which is sent too.'
    : undefined;
}

/** Always a text area: a one-line input drops newlines, and switching between the two would lose the focus. */
export function TextInput(input: InputProps): JSX.Element {
  const { field, path } = input;
  const emptied = useEmptied(input, '');
  const [text, setText] = useDraft(
    input,
    typed => (typed === '' ? emptied : readText(typed, field)),
    printText,
  );
  const placeholder =
    field.default === undefined || input.value !== undefined
      ? undefined
      : `Default: ${describeDefault(field.default)}`;
  const isOneLine = field.type !== 'string' || isIdentity(path);
  return (
    <Labelled
      input={input}
      hint={hintFor(input)}
      offers={<Offers input={input} text={text} onPick={setText} />}
    >
      {control => (
        <TextAreaField
          {...control}
          {...AS_TYPED}
          rows={rowsOf(text)}
          placeholder={placeholder}
          value={text}
          onChange={setText}
          onKeyDown={event => {
            if (isOneLine && event.key === 'Enter') event.preventDefault();
            else event.continuePropagation();
          }}
        />
      )}
    </Labelled>
  );
}

const UNSET = 'unset';

export function EnumInput(input: InputProps): JSX.Element {
  const { field, value, onChange, isEntry } = input;
  const offered = field.options ?? [];
  // A value from another estate's form stays visible, and the preflight says what is wrong with it.
  const values =
    value === undefined || offered.some(option => option === value)
      ? offered
      : [...offered, value];
  const unsetLabel =
    field.default === undefined
      ? 'Not set'
      : `Default (${describeDefault(field.default)})`;
  const options = [
    ...(isEntry ? [] : [{ id: UNSET, label: unsetLabel }]),
    ...values.map((option, index) => ({
      id: `${index}`,
      label: describeDefault(option),
    })),
  ];
  return (
    <Labelled input={input}>
      {control => (
        <Select
          {...control}
          options={options}
          value={value === undefined ? UNSET : `${values.indexOf(value)}`}
          onChange={id =>
            onChange(id === UNSET ? undefined : values[Number(id)])
          }
        />
      )}
    </Labelled>
  );
}

export function YamlInput(input: InputProps): JSX.Element {
  const parse = (typed: string) =>
    readYaml(typed) ?? (input.isEntry ? {} : undefined);
  const [text, setText] = useDraft(input, parse, printYaml);
  return (
    <Labelled input={input}>
      {control => (
        <TextAreaField
          {...control}
          {...AS_TYPED}
          rows={Math.max(rowsOf(text), 3)}
          className={`${common.codeField} ${styles.yaml}`}
          secondaryLabel={input.field.required ? 'Required, as YAML' : 'YAML'}
          value={text}
          onChange={setText}
        />
      )}
    </Labelled>
  );
}
