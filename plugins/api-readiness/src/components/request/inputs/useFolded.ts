import {
  formatPath,
  type FormField,
} from 'backstage-plugin-api-readiness-common/internal';
import { useContext, useState } from 'react';
import {
  initialValue,
  isSame,
  ownValue,
  type Path,
  type Values,
} from '../values';
import { FormState } from './shared';

const isWithin = (path: string, outer: string) =>
  outer === '' ||
  path === outer ||
  path.startsWith(`${outer}.`) ||
  path.startsWith(`${outer}[`);

/** A required object starts as an empty one, which nobody has set. */
export function isSet(field: FormField, values: Values): boolean {
  const value = ownValue(values, field.name);
  const isStart =
    field.required &&
    field.type === 'object' &&
    isSame(value, initialValue(field));
  return value !== undefined && !isStart;
}

/**
 * The fields of an object that go under Advanced. A hidden one joins them once it has a value, or once a refusal
 * may be for want of it. It then stays, so that it does not vanish while it is being corrected.
 */
export function useFolded(
  fields: FormField[],
  path: Path,
  values: Values,
): FormField[] {
  const { reasons, wasSubmitted } = useContext(FormState);
  const [revealed, setRevealed] = useState<string[]>([]);
  const isRefused = ({ name }: FormField) =>
    wasSubmitted &&
    reasons.some(
      ({ effect, code, path: at = '' }) =>
        effect === 'blocks' &&
        (isWithin(at, formatPath([...path, name])) ||
          (['rule', 'defect'].includes(code) &&
            isWithin(formatPath(path), at))),
    );
  const wanted = fields
    .filter(field => field.placement === 'hidden')
    .filter(field => isSet(field, values) || isRefused(field))
    .map(({ name }) => name)
    .filter(name => !revealed.includes(name));
  if (wanted.length > 0) setRevealed([...revealed, ...wanted]);
  return fields.filter(
    ({ name, placement }) =>
      placement === 'advanced' || revealed.includes(name),
  );
}
