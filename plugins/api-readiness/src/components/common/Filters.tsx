import { SearchField, Select } from '@backstage/ui';
import { useEffect, useRef, useState } from 'react';

interface FilterProps {
  label: string;
  /** Empty for no filter. */
  value: string;
  onChange(value: string): void;
}

export function ChoiceFilter({
  label,
  value,
  onChange,
  all,
  options,
}: FilterProps & {
  all: string;
  options: { id: string; label: string }[];
}): JSX.Element {
  // Every id gets a prefix, since the choice of "all" needs one that no value can have.
  const choices = [{ id: '', label: all }, ...options].map(option => ({
    id: `=${option.id}`,
    label: option.label,
  }));
  return (
    <Select
      size="small"
      label={label}
      options={choices}
      value={`=${value}`}
      onChange={id => onChange(String(id ?? '=').slice(1))}
    />
  );
}

const TYPING_PAUSE = 250;

/** Keeps a local draft while the user types: the URL updates too late to preserve the cursor position. */
export function TextFilter({
  label,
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
      size="small"
      label={label}
      placeholder={placeholder}
      value={draft ?? value}
      onChange={setDraft}
    />
  );
}
