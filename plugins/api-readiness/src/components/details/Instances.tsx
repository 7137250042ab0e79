import { Button } from '@backstage/ui';
import {
  countOf,
  instanceStateSchema,
  type Instance,
  type InstancesQuery,
} from 'backstage-plugin-api-readiness-common';
import { useState } from 'react';
import type { Subject } from '../../entity';
import { usePolled } from '../../hooks/usePolled';
import { useUrlState } from '../../hooks/useUrlState';
import common from '../common/common.module.css';
import { ChoiceFilter, TextFilter } from '../common/Filters';
import { Loaded } from '../common/Loaded';
import { Panel } from '../common/Panel';
import { Pill, stateLabel, StatePill } from '../common/Pill';
import { Withheld } from '../common/text';
import { Expandable } from './Expandable';
import { InstanceTree } from './InstanceTree';

const PAGE_SIZE = 20;

function InstanceRow({
  instance,
  showsKind,
}: {
  instance: Instance;
  showsKind: boolean;
}): JSX.Element {
  const {
    state,
    stale,
    namespace,
    name,
    estate,
    nodes,
    cause,
    requestDefects,
  } = instance;
  const note =
    cause === undefined
      ? requestDefects.length > 0 && 'Matches a known defect'
      : `${nodes[cause].kind}: ${nodes[cause].summary}`;
  return (
    <Expandable
      summary={
        <>
          <span>
            {stale ? <Pill>Was {state}</Pill> : <StatePill state={state} />}
          </span>
          <span>
            {namespace && <span className={common.muted}>{namespace}/</span>}
            <strong>{name}</strong>
          </span>
          <span>{showsKind ? nodes[0].kind : estate}</span>
          <span className={common.muted}>{note}</span>
        </>
      }
    >
      <InstanceTree instance={instance} />
    </Expandable>
  );
}

function InstancePages({
  query,
  showsKind,
  empty,
}: {
  query: InstancesQuery;
  showsKind: boolean;
  empty: string;
}): JSX.Element {
  const [cursors, setCursors] = useState<string[]>([]);
  const request = { ...query, limit: PAGE_SIZE, cursor: cursors.at(-1) };
  const state = usePolled(['instances', request], client =>
    client.listInstances(request),
  );
  const first = cursors.length * PAGE_SIZE;
  return (
    <Loaded
      state={state}
      what="the instances"
      refusals={{
        403: (
          <Withheld what="Instances, with their names, namespaces and errors, are" />
        ),
      }}
    >
      {({ items, total, nextCursor, restricted }) => (
        <>
          {items.length === 0 && <p className={common.muted}>{empty}</p>}
          {items.length > 0 && (
            <ul className={common.rows} aria-label="Instances">
              {items.map(instance => (
                <InstanceRow
                  key={instance.id}
                  instance={instance}
                  showsKind={showsKind}
                />
              ))}
            </ul>
          )}
          {restricted && (
            <Withheld what="Instances outside your estates, namespaces or APIs are" />
          )}
          {(nextCursor || cursors.length > 0) && (
            <nav className={common.inline} aria-label="Pages of instances">
              <Button
                size="small"
                variant="secondary"
                isDisabled={cursors.length === 0}
                onPress={() => setCursors(cursors.slice(0, -1))}
              >
                Previous
              </Button>
              <Button
                size="small"
                variant="secondary"
                isDisabled={!nextCursor}
                onPress={() =>
                  nextCursor && setCursors([...cursors, nextCursor])
                }
              >
                Next
              </Button>
              {items.length > 0 && (
                <span className={common.small}>
                  {first + 1}–{first + items.length} of{' '}
                  {countOf(total, 'instance')}
                </span>
              )}
            </nav>
          )}
        </>
      )}
    </Loaded>
  );
}

interface InstancesProps {
  subject: Subject;
  /** The choices for the estate filter. */
  estates: string[];
  /** Those whose instances are not known now. */
  unread: string[];
}

export function Instances({
  subject,
  estates,
  unread,
}: InstancesProps): JSX.Element {
  const [get, set] = useUrlState();
  const filters = {
    estate: get('estate') || undefined,
    state: instanceStateSchema.safeParse(get('state')).data,
    namespace: get('namespace').trim() || undefined,
  };
  const query = { ...filters, ...subject };
  const unknownHere = unread.filter(
    name => !query.estate || name === query.estate,
  );
  const noneAtAll =
    unknownHere.length > 0
      ? 'No instance has been seen.'
      : 'There are no instances.';
  return (
    <Panel title="Instances">
      <div className={common.filters}>
        {'api' in subject && (
          <ChoiceFilter
            label="Estate"
            all="All estates"
            value={get('estate')}
            onChange={estate => set({ estate })}
            options={estates.map(id => ({ id, label: id }))}
          />
        )}
        <ChoiceFilter
          label="State"
          all="All states"
          value={filters.state ?? ''}
          onChange={state => set({ state })}
          options={instanceStateSchema.options.map(id => ({
            id,
            label: stateLabel(id),
          }))}
        />
        <TextFilter
          label="Namespace"
          placeholder="Its whole name"
          value={get('namespace')}
          onChange={namespace => set({ namespace })}
        />
      </div>
      {unknownHere.length > 0 && (
        <p className={common.muted}>
          {unknownHere.join(', ')} cannot be read now, so the list has only what
          was last seen there.
        </p>
      )}
      <InstancePages
        key={JSON.stringify(query)}
        query={query}
        showsKind={'estate' in subject}
        empty={
          filters.state || filters.namespace
            ? 'No instance matches these filters.'
            : noneAtAll
        }
      />
    </Panel>
  );
}
