import { Alert, Button, SearchField, Select } from '@backstage/ui';
import { useEffect, useRef, useState } from 'react';
import styles from './common.module.css';

interface FilterProps {
  label: string;
  size?: 'small' | 'medium';
  /** Empty for no filter. */
  value: string;
  onChange(value: string): void;
}

/** Shows a warning if `value` is not among the options. The caller must then ignore the filter. */
export function ChoiceFilter({
  label,
  size = 'small',
  value,
  onChange,
  all,
  options,
}: FilterProps & {
  all: string;
  /** Undefined while the options are loading. */
  options: { id: string; label: string }[] | undefined;
}): JSX.Element {
  const offered = [
    { id: '', label: all },
    ...(options ?? (value ? [{ id: value, label: value }] : [])),
  ];
  const isKnown = offered.some(({ id }) => id === value);
  return (
    <>
      {options?.length !== 0 && (
        <Select
          size={size}
          label={label}
          // Prefix every id, so that the id of "all" cannot clash with a real value.
          options={offered.map(option => ({ ...option, id: `=${option.id}` }))}
          value={`=${isKnown ? value : ''}`}
          onChange={id => onChange(String(id ?? '=').slice(1))}
        />
      )}
      {!isKnown && (
        <div className={styles.filterNotice}>
          <Alert
            role="status"
            status="warning"
            icon
            title={`${label}: "${value}" is not known`}
            description="The link may be old. This filter is ignored."
            customActions={
              <Button
                size="small"
                variant="secondary"
                onPress={() => onChange('')}
              >
                Dismiss
              </Button>
            }
          />
        </div>
      )}
    </>
  );
}

const TYPING_PAUSE = 250;

/** Keeps a local draft while the user types: the URL updates too late to preserve the cursor position. */
export function TextFilter({
  label,
  size = 'small',
  value,
  onChange,
  placeholder,
}: FilterProps & { placeholder: string }): JSX.Element {
  const [draft, setDraft] = useState<string>();
  const latest = useRef(onChange);
  latest.current = onChange;
  useEffect(() => {
    if (draft === undefined) return undefined;
    if (draft === value) {
      setDraft(undefined);
      return undefined;
    }
    const timer = setTimeout(() => latest.current(draft), TYPING_PAUSE);
    return () => clearTimeout(timer);
  }, [draft, value]);
  return (
    <SearchField
      size={size}
      label={label}
      placeholder={placeholder}
      value={draft ?? value}
      onChange={setDraft}
    />
  );
}
