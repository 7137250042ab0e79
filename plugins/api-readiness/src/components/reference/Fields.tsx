import { Button } from '@backstage/ui';
import type {
  ApiReference,
  ReferenceField,
} from 'backstage-plugin-api-readiness-common';
import { countOf } from 'backstage-plugin-api-readiness-common/internal';
import { useState } from 'react';
import { useUrlState } from '../../hooks/useUrlState';
import common from '../common/common.module.css';
import { ChoiceFilter, TextFilter } from '../common/Filters';
import { Panel } from '../common/Panel';
import { FieldRow } from './FieldRow';

const PAGE_SIZE = 50;

const parentOf = (path: string) => path.replace(/(?:\[\]|\.\*)*\.[^.]*$/, '');

/** The fields that every request must set: those that are required, in parents that are too. */
function alwaysRequired(fields: ReferenceField[]): ReferenceField[] {
  const optional = new Set<string>();
  for (const { path, required } of fields)
    if (!required || optional.has(parentOf(path))) optional.add(path);
  return fields.filter(({ path }) => !optional.has(path));
}

const VIEWS = [
  { id: 'required', label: 'Always required', pick: alwaysRequired },
  {
    id: 'notes',
    label: 'With a known problem',
    pick: (fields: ReferenceField[]) => fields.filter(field => field.notes),
  },
  {
    id: 'differences',
    label: 'Different between estates',
    pick: (fields: ReferenceField[]) =>
      fields.filter(field => field.differences),
  },
];

function matching(fields: ReferenceField[], query: string): ReferenceField[] {
  const words = query.toLowerCase().split(/\s+/);
  return fields.filter(({ path, description = '', options = [] }) => {
    const text = `${path} ${description} ${options}`.toLowerCase();
    return words.every(word => text.includes(word));
  });
}

function Rows({ fields }: { fields: ReferenceField[] }): JSX.Element {
  const [count, setCount] = useState(PAGE_SIZE);
  return (
    <>
      <ul className={common.rows} aria-label="Fields">
        {fields.slice(0, count).map(field => (
          <FieldRow key={field.path} field={field} />
        ))}
      </ul>
      {fields.length > count && (
        <div className={common.actions}>
          <Button
            size="small"
            variant="secondary"
            onPress={() => setCount(count * 2)}
          >
            Show more fields
          </Button>
          <span className={common.small}>
            {fields.length - count} are not shown.
          </span>
        </div>
      )}
    </>
  );
}

export function Fields({
  reference: { fields, apiVersion, kind, estate },
}: {
  reference: ApiReference;
}): JSX.Element {
  const [get, set] = useUrlState();
  const [query, view] = [get('field'), get('show')];
  const picked = VIEWS.find(({ id }) => id === view)?.pick(fields) ?? fields;
  const shown = matching(picked, query);
  return (
    <Panel title="Fields">
      <div className={common.filters}>
        <TextFilter
          label="Find a field"
          placeholder="Name or description"
          value={query}
          onChange={field => set({ field })}
        />
        <ChoiceFilter
          label="Show"
          all="All fields"
          options={VIEWS.map(({ id, label, pick }) => ({
            id,
            label: `${label} (${pick(fields).length})`,
          }))}
          value={view}
          onChange={show => set({ show })}
        />
      </div>
      <p role="status" className={common.small}>
        {shown.length < fields.length && `${shown.length} of `}
        {countOf(fields.length, 'field')} of {kind} <code>{apiVersion}</code>
        {estate
          ? `, as ${estate} serves it.`
          : ', as Git defines it. It has not been seen on an estate.'}
      </p>
      {shown.length > 0 ? (
        <Rows key={`${view} ${query}`} fields={shown} />
      ) : (
        <p className={common.muted}>No field matches.</p>
      )}
    </Panel>
  );
}
