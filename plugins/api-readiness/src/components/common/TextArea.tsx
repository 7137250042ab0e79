import { useId } from 'react';
import common from './common.module.css';

interface TextAreaProps {
  label: string;
  hint?: string;
  value: string;
  rows?: number;
  maxLength?: number;
  isCode?: boolean;
  onChange(value: string): void;
}

export function TextArea({
  label,
  hint,
  rows = 2,
  isCode,
  onChange,
  ...props
}: TextAreaProps): JSX.Element {
  const id = useId();
  return (
    <div className={common.tight}>
      <label htmlFor={id}>
        <strong>{label}</strong>
      </label>
      <textarea
        {...props}
        id={id}
        rows={rows}
        className={common.textArea}
        data-code={isCode}
        spellCheck={!isCode}
        aria-describedby={hint && `${id}-hint`}
        onChange={event => onChange(event.target.value)}
      />
      {hint && (
        <p id={`${id}-hint`} className={common.small}>
          {hint}
        </p>
      )}
    </div>
  );
}
