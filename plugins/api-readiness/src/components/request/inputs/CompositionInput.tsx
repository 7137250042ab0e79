import {
  formatPath,
  type RequestForm,
} from 'backstage-plugin-api-readiness-common/internal';
import { useContext, useId } from 'react';
import common from '../../common/common.module.css';
import { Prose } from '../../common/text';
import { Notes } from '../Frame';
import styles from '../request.module.css';
import { isSame, valueAt, valuesOf, without, type Values } from '../values';
import { Place } from './errors';
import { FormState } from './shared';

type Compositions = NonNullable<RequestForm['compositions']>;

const FIELDS = ['compositionRef', 'compositionSelector'];

const pairsOf = (labels: Values) =>
  Object.entries(labels)
    .map(([key, value]) => `${key}=${value}`)
    .join(', ');

/** The request without its choice of Composition. */
export function withoutChoice(request: Values, { path }: Compositions): Values {
  if (valueAt(request, path) === undefined) return request;
  const rest = FIELDS.reduce<unknown>(
    (value, field) => without(value, [...path, field]),
    request,
  );
  const isEmptied = path.length > 1 && isSame(valueAt(rest, path), {});
  return valuesOf(isEmptied ? without(rest, path) : rest);
}

function withFields(value: unknown, path: string[], fields: Values): Values {
  const [step, ...rest] = path;
  const values = valuesOf(value);
  return step
    ? { ...values, [step]: withFields(values[step], rest, fields) }
    : { ...values, ...fields };
}

/** Writes `compositionRef`, because labels could match a Composition that is installed later. */
export function CompositionInput({
  compositions,
  request,
  onChange,
}: {
  compositions: Compositions;
  request: Values;
  onChange(request: Values): void;
}): JSX.Element {
  const { reasons, original } = useContext(FormState);
  const group = useId();
  const { path, options } = compositions;
  const named = (name: string) => ({ compositionRef: { name } });
  const choiceIn = (from: unknown): Values => {
    const { compositionRef, compositionSelector } = valuesOf(
      valueAt(from, path),
    );
    return compositionRef ? { compositionRef } : { compositionSelector };
  };
  const [chosen, was] = [choiceIn(request), choiceIn(original ?? request)];

  const rows = options.map(({ name, description, labels }) => ({
    title: name,
    notes: [description, pairsOf(labels)],
    fields: named(name) as Values,
  }));
  if (original && isSame(was, {}))
    rows.unshift({
      title: 'The one that it has now',
      notes: ['The file selects none, so Crossplane chose.'],
      fields: {},
    });
  else if (compositions.default)
    rows.unshift({
      title: `The API's default, which is now ${compositions.default}`,
      notes: [],
      fields: {},
    });
  // Every value that is sent must be visible, also one from Git or from another estate's form.
  if (!isSame(was, {}) && !rows.some(({ fields }) => isSame(fields, was)))
    rows.push({
      title: String(
        valueAt(was, ['compositionRef', 'name']) ??
          `Any with the labels ${pairsOf(valuesOf(valueAt(was, ['compositionSelector', 'matchLabels'])))}`,
      ),
      notes: [],
      fields: was,
    });

  function pick(fields: Values): void {
    const rest = withoutChoice(request, compositions);
    onChange(isSame(fields, {}) ? rest : withFields(rest, path, fields));
  }

  const paths = FIELDS.map(field => formatPath([...path, field]));
  return (
    <Place path={paths[chosen.compositionSelector ? 1 : 0]}>
      <fieldset className={styles.group} tabIndex={-1}>
        <legend>Composition</legend>
        {rows.map(({ title, notes, fields }) => (
          <label key={title} className={styles.estate}>
            <input
              type="radio"
              name={group}
              checked={isSame(fields, chosen)}
              onChange={() => pick(fields)}
            />
            <strong>{title}</strong>{' '}
            {notes.filter(Boolean).map((note, index) => (
              <span
                key={index}
                className={index > 0 ? common.small : undefined}
              >
                <Prose>{String(note)}</Prose>{' '}
              </span>
            ))}
          </label>
        ))}
        {!isSame(chosen, was) && (
          <p role="status" className={styles.note}>
            Another Composition can delete or replace this instance's resources.
          </p>
        )}
        <Notes
          reasons={reasons.filter(reason =>
            paths.some(own => reason.path?.startsWith(own)),
          )}
        />
      </fieldset>
    </Place>
  );
}
