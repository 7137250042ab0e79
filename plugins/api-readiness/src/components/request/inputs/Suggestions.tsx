import { Button } from '@backstage/ui';
import common from '../../common/common.module.css';

const MAX_SHOWN = 8;

export interface Suggestion {
  value: string;
  /** Tells equal values apart. */
  note?: string;
}

/** Values to fill a text input with. When there are many, what is typed narrows them. */
export function Suggestions({
  label,
  options,
  text,
  onPick,
}: {
  label: string;
  options: Suggestion[];
  text: string;
  onPick(value: string): void;
}): JSX.Element | null {
  const matches =
    options.length > MAX_SHOWN
      ? options.filter(({ value }) => value.includes(text.toLowerCase()))
      : options;
  if (matches.length === 0) return null;
  return (
    <div role="group" aria-label={label} className={common.actions}>
      <span className={common.small}>{label}:</span>
      {matches
        .toSorted((a, b) => a.value.localeCompare(b.value))
        .slice(0, MAX_SHOWN)
        .map(({ value, note }) => (
          <Button
            key={`${value} ${note}`}
            size="small"
            variant={value === text ? 'primary' : 'secondary'}
            aria-pressed={value === text}
            onPress={() => onPick(value)}
          >
            {note ? `${value} (${note})` : value}
          </Button>
        ))}
      {matches.length > MAX_SHOWN && (
        <span className={common.small}>
          and {matches.length - MAX_SHOWN} more: type to narrow them
        </span>
      )}
    </div>
  );
}
