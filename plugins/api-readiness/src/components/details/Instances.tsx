import {
  instanceStateSchema,
  type Instance,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Subject } from '../../entity';
import { useUrlState } from '../../hooks/useUrlState';
import common from '../common/common.module.css';
import { Expandable } from '../common/Expandable';
import { ChoiceFilter, TextFilter } from '../common/Filters';
import { Paged } from '../common/Paged';
import { Panel } from '../common/Panel';
import { Pill, stateLabel, StatePill } from '../common/Pill';
import { InstanceActions } from '../request/InstanceActions';
import { InstanceTree } from './InstanceTree';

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
      <InstanceActions instance={instance} />
    </Expandable>
  );
}

interface InstancesProps {
  subject: Subject;
  /** The choices for the estate filter. */
  estates: string[];
  /** The estates whose instances are not known now. */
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
  const emptyText =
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
          placeholder="Exact name"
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
      <Paged
        label="Instances"
        query={query}
        load={(client, page) => client.listInstances({ ...query, ...page })}
        withheld={{
          all: 'Instances, with their names, namespaces and errors, are',
          some: 'Instances outside your estates, namespaces or APIs are',
        }}
        empty={
          filters.state || filters.namespace
            ? 'No instance matches these filters.'
            : emptyText
        }
      >
        {(instance: Instance) => (
          <InstanceRow
            key={instance.id}
            instance={instance}
            showsKind={'estate' in subject}
          />
        )}
      </Paged>
    </Panel>
  );
}
