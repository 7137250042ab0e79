import { Select, TextAreaField, TextField } from '@backstage/ui';
import { useId, useState, type ClipboardEvent, type ReactNode } from 'react';
import common from '../../common/common.module.css';
import { Notes } from '../Frame';
import { fromText } from '../values';
import { printYaml, readYaml } from '../yaml';
import { describeDefault, Help, useReasons, type InputProps } from './shared';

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
  fault,
  children,
}: {
  input: InputProps;
  fault?: string;
  children(props: ControlProps): ReactNode;
}): JSX.Element {
  const id = useId();
  const found = useReasons(input);
  const reasons = fault
    ? [{ code: 'schema' as const, effect: 'blocks' as const, message: fault }]
    : found;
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
      <div id={id} className={common.tight}>
        <Help field={input.field} />
        <Notes reasons={reasons} showsPath={input.field.type === 'yaml'} />
      </div>
    </div>
  );
}

/** Keeps the text as it was typed, such as "1." or a YAML comment, for as long as it parses to the value. */
function useDraft(
  { value, onChange }: InputProps,
  parse: (text: string) => unknown,
  print: (value: unknown) => string,
): [string, (text: string) => void] {
  const [draft, setDraft] = useState<string>();
  const isCurrent =
    draft !== undefined &&
    JSON.stringify(parse(draft)) === JSON.stringify(value);
  const printed = value === undefined ? '' : print(value);
  return [
    isCurrent ? draft : printed,
    text => {
      setDraft(text);
      onChange(parse(text));
    },
  ];
}

export function TextInput(input: InputProps): JSX.Element {
  const { field, isEntry } = input;
  const [text, setText] = useDraft(
    input,
    typed => (typed === '' && !isEntry ? undefined : fromText(typed, field)),
    String,
  );
  const placeholder =
    field.default === undefined
      ? undefined
      : `Default: ${describeDefault(field.default)}`;

  // A one-line input would drop the line ends of what is pasted into it.
  function keepLines(event: ClipboardEvent<HTMLInputElement>): void {
    const pasted = event.clipboardData.getData('text').replace(/\r\n?/g, '\n');
    if (!pasted.trim().includes('\n')) return;
    event.preventDefault();
    const { selectionStart, selectionEnd } = event.currentTarget;
    setText(
      text.slice(0, selectionStart ?? 0) +
        pasted +
        text.slice(selectionEnd ?? text.length),
    );
  }

  return (
    <Labelled input={input}>
      {control =>
        text.includes('\n') ? (
          <TextAreaField {...control} value={text} onChange={setText} />
        ) : (
          <TextField
            {...control}
            autoComplete="off"
            placeholder={placeholder}
            value={text}
            onChange={setText}
            onPaste={keepLines}
          />
        )
      }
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
    readYaml(typed).value ?? (input.isEntry ? {} : undefined);
  const [text, setText] = useDraft(input, parse, printYaml);
  return (
    <Labelled input={input} fault={readYaml(text).fault}>
      {control => (
        <TextAreaField
          {...control}
          className={common.codeField}
          secondaryLabel={input.field.required ? 'Required, as YAML' : 'YAML'}
          value={text}
          onChange={setText}
        />
      )}
    </Labelled>
  );
}
