import { Button, TextField } from '@backstage/ui';
import { useContext, useRef, useState, type ReactNode } from 'react';
import common from '../../common/common.module.css';
import styles from '../request.module.css';
import { initialValue, isSame, valuesOf } from '../values';
import { FormState, Group, useEmptied, type InputProps } from './shared';
import { useAfterClick } from './useAfterClick';

export function Action({
  label,
  onPress,
  children,
}: {
  label: string;
  onPress(): void;
  children: ReactNode;
}): JSX.Element {
  return (
    <Button
      size="small"
      variant="secondary"
      aria-label={label}
      onPress={onPress}
    >
      {children}
    </Button>
  );
}

function Entry({
  onRemove,
  ...input
}: InputProps & { onRemove(): void }): JSX.Element {
  const { Input } = useContext(FormState);
  const entry = useRef<HTMLDivElement>(null);
  function remove(): void {
    // The button is about to go, which would send the focus to the top of the page.
    entry.current?.closest('fieldset')?.focus({ preventScroll: true });
    onRemove();
  }
  return (
    <div ref={entry} className={styles.entry} data-removable>
      <Input {...input} isEntry />
      <Action label={`Remove ${input.label}`} onPress={remove}>
        Remove
      </Action>
    </div>
  );
}

/** Buttons to send an empty list or map, or to omit the field. The API server treats the two differently. */
function EmptyOrNone({
  input: { field, label, value, onChange, isEntry },
  empty,
}: {
  input: InputProps;
  empty: object;
}): JSX.Element | null {
  if (value === undefined)
    return (
      <Action label={`Make it empty: ${label}`} onPress={() => onChange(empty)}>
        Make it empty
      </Action>
    );
  if (Object.keys(Object(value)).length > 0)
    return field.default === undefined ? null : (
      <span className={common.small}>These values replace the default.</span>
    );
  return (
    <>
      {!isEntry && (
        <Action
          label={`Leave it out: ${label}`}
          onPress={() => onChange(undefined)}
        >
          Leave it out
        </Action>
      )}
      <span className={common.small}>
        Sent as <code>{JSON.stringify(value)}</code>
      </span>
    </>
  );
}

export function ListInput(input: InputProps): JSX.Element {
  const { field, label, path, value, onChange } = input;
  const item = field.item ?? field;
  const items: unknown[] = Array.isArray(value) ? value : [];
  const emptied = useEmptied(input, []);
  // An item keeps its key when another is removed, because its inputs hold state, such as a choice.
  const [removedKeys, setRemovedKeys] = useState<ReadonlySet<number>>(
    new Set(),
  );
  const keys = [...Array(items.length + removedKeys.size).keys()].filter(
    key => !removedKeys.has(key),
  );

  function remove(index: number): void {
    setRemovedKeys(new Set(removedKeys).add(keys[index]));
    onChange(items.length > 1 ? items.toSpliced(index, 1) : emptied);
  }

  return (
    <Group input={input}>
      {items.map((current, index) => (
        <Entry
          key={keys[index]}
          field={item}
          label={`${label} ${index + 1}`}
          path={[...path, index]}
          value={current}
          onChange={next => onChange(items.with(index, next))}
          onRemove={() => remove(index)}
        />
      ))}
      <div className={common.actions}>
        <Action
          label={`Add an item to ${label}`}
          onPress={() => onChange([...items, initialValue(item)])}
        >
          Add an item
        </Action>
        <EmptyOrNone input={input} empty={[]} />
      </div>
    </Group>
  );
}

export function MapInput(input: InputProps): JSX.Element {
  const { field, label, path, value, onChange } = input;
  const [key, setKey] = useState('');
  const item = field.item ?? field;
  const entries = valuesOf(value);
  const isTaken = Object.hasOwn(entries, key.trim());
  const emptied = useEmptied(input, {});

  function add(): void {
    if (key.trim() === '' || isTaken) return;
    onChange({ ...entries, [key.trim()]: initialValue(item) });
    setKey('');
  }

  const addAfterClick = useAfterClick(add);

  function remove(name: string): void {
    const rest = Object.entries(entries).filter(([other]) => other !== name);
    onChange(rest.length > 0 ? Object.fromEntries(rest) : emptied);
  }

  return (
    <Group input={input}>
      {Object.entries(entries).map(([name, current]) => (
        <Entry
          key={name}
          field={item}
          label={name}
          path={[...path, name]}
          value={current}
          onChange={next => onChange({ ...entries, [name]: next })}
          onRemove={() => remove(name)}
        />
      ))}
      <div className={styles.entry}>
        <TextField
          label={`New key in ${label}`}
          value={key}
          onChange={setKey}
          isInvalid={isTaken}
          validationBehavior="aria"
          // A typed key must not be lost on blur, and Enter must not submit the step.
          onBlur={addAfterClick}
          onKeyDown={event => {
            if (event.key !== 'Enter') return;
            event.preventDefault();
            add();
          }}
        />
        <Action label={`Add the key to ${label}`} onPress={add}>
          Add
        </Action>
      </div>
      {isTaken && <p className={common.small}>That key is already there.</p>}
      {(field.required || field.default !== undefined || isSame(value, {})) && (
        <div className={common.actions}>
          <EmptyOrNone input={input} empty={{}} />
        </div>
      )}
    </Group>
  );
}
