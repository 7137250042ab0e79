import {
  instanceStateSchema,
  stringifyInstanceRef,
  type Instance,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Subject } from '../../entity';
import { useUrlState } from '../../hooks/useUrlState';
import common from '../common/common.module.css';
import { ChoiceFilter, TextFilter } from '../common/Filters';
import { Paged } from '../common/Paged';
import { Panel } from '../common/Panel';
import { stateLabel } from '../common/Pill';
import { InstanceRow, LinkedInstance } from './InstanceRow';

interface InstancesProps {
  subject: Subject;
  /** The choices for the estate filter. */
  estates: string[];
  /** The estates whose instances cannot be read now. */
  unread: string[];
  /** An API's display name, for a list of an estate's instances. */
  labelOf?(api: string): string;
}

export function Instances({
  subject,
  estates,
  unread,
  labelOf,
}: InstancesProps): JSX.Element {
  const [get, set] = useUrlState();
  const filters = {
    estate: get('estate', estates) || undefined,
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
  const target = get('instance');
  const rowOf = (instance: Instance) => (
    <InstanceRow
      key={instance.id}
      instance={instance}
      apiLabel={labelOf?.(instance.api)}
    />
  );
  return (
    <Panel title="Instances">
      <div className={common.filters}>
        {'api' in subject && (
          <ChoiceFilter
            label="Estate"
            all="All estates"
            value={get('estate')}
            onChange={estate => set({ estate, instance: '' })}
            options={estates.map(id => ({ id, label: id }))}
          />
        )}
        <ChoiceFilter
          label="State"
          all="All states"
          value={get('state')}
          onChange={state => set({ state, instance: '' })}
          options={instanceStateSchema.options.map(id => ({
            id,
            label: stateLabel(id),
          }))}
        />
        <TextFilter
          label="Namespace"
          placeholder="Exact name"
          value={get('namespace')}
          onChange={namespace => set({ namespace, instance: '' })}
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
          some: 'Instances of other teams are',
        }}
        above={items =>
          target &&
          !items.some(item => stringifyInstanceRef(item) === target) && (
            <LinkedInstance target={target}>{rowOf}</LinkedInstance>
          )
        }
        onPageChange={() => set({ instance: '' })}
        empty={
          filters.state || filters.namespace
            ? 'No instance matches these filters.'
            : emptyText
        }
      >
        {rowOf}
      </Paged>
    </Panel>
  );
}
