import {
  instanceStateSchema,
  stringifyInstanceRef,
  type Instance,
  type InstancesQuery,
} from 'backstage-plugin-api-readiness-common/internal';
import { useUrlState } from '../../hooks/useUrlState';
import common from '../common/common.module.css';
import { ChoiceFilter, TextFilter } from '../common/Filters';
import { ListFilters } from '../common/ListFilters';
import { Paged } from '../common/Paged';
import { Panel } from '../common/Panel';
import { stateLabel } from '../common/Pill';
import { InstanceRow, LinkedInstance } from './InstanceRow';
import { LinkedIncident, useIncident } from './LinkedIncident';

interface InstancesProps {
  scope: Pick<InstancesQuery, 'api' | 'estate'>;
  /** The estates in scope whose instances cannot be read now. */
  unread: string[];
  /** An API's display name, for a list of an estate's instances. */
  labelOf?(api: string): string;
}

export function Instances({
  scope,
  unread,
  labelOf,
}: InstancesProps): JSX.Element {
  const [get, set] = useUrlState();
  const incident = useIncident(get('incident'));
  const filters = {
    state: instanceStateSchema.safeParse(get('state')).data,
    namespace: get('namespace').trim() || undefined,
    incident: (incident !== null && get('incident')) || undefined,
  };
  const query = { ...filters, ...scope };
  function emptyText(): string {
    const where = scope.estate ? ` on ${scope.estate}` : '';
    if (Object.values(filters).some(Boolean))
      return `No instance${where} matches these filters.`;
    if (unread.length > 0) return `No instance has been seen${where}.`;
    return where ? `None${where}.` : 'There are no instances.';
  }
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
      {get('incident') && (
        <LinkedIncident
          incident={incident}
          onShowAll={() =>
            set({ incident: '', state: '', namespace: '', instance: '' })
          }
        />
      )}
      <ListFilters isAnySet={Boolean(get('state') || get('namespace'))}>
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
      </ListFilters>
      {unread.length > 0 && (
        <p className={common.muted}>
          {unread.join(', ')} cannot be read now, so the list has only what was
          last seen there.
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
        empty={emptyText()}
      >
        {rowOf}
      </Paged>
    </Panel>
  );
}
