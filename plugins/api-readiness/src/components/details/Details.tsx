import {
  labelOfApi,
  type Api,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Subject } from '../../entity';
import { useEstates } from '../../hooks/useEstates';
import { usePolled } from '../../hooks/usePolled';
import { useUrlState } from '../../hooks/useUrlState';
import common from '../common/common.module.css';
import { Loaded } from '../common/Loaded';
import { Evidence } from '../history/Evidence';
import { Timeline } from '../history/Timeline';
import { Behind } from './Behind';
import { Instances } from './Instances';
import { Ownership } from './Ownership';
import { Decisions, Records } from './Records';
import { ApiVerdicts, EstateVerdicts } from './Verdicts';

function ApiPanels({ api }: { api: Api }): JSX.Element {
  const [get] = useUrlState();
  const all = useEstates() ?? [];
  const names = Object.keys(api.estates);
  const estate = get('estate', names) || undefined;
  const shown = estate ? [estate] : names;
  const scope = { api: api.id, estate };
  const timeline = <Timeline scope={scope} labelOf={lane => lane.estate} />;
  // Panels that load above a linked change would push it out of view.
  const isChangeLinked = get('change') !== '';
  return (
    <>
      <ApiVerdicts api={api} estate={estate} />
      {names.length > 0 && (
        <>
          {isChangeLinked && timeline}
          <Instances
            scope={scope}
            unread={shown.filter(
              name => api.estates[name].instances.healthy === undefined,
            )}
          />
          <Behind
            estates={all.filter(({ name }) => shown.includes(name))}
            api={api}
          />
          {!isChangeLinked && timeline}
          <Evidence subject={scope} />
        </>
      )}
      <Decisions api={api} />
      <Records api={api} />
      <Ownership api={api} />
    </>
  );
}

function ApiDetails({ id }: { id: string }): JSX.Element {
  const state = usePolled(['api', id], client => client.getApi(id));
  return (
    <Loaded state={state} what="this API">
      {api => <ApiPanels api={api} />}
    </Loaded>
  );
}

function EstateDetails({ name }: { name: string }): JSX.Element {
  const state = usePolled(['estate', name], client => client.getEstate(name));
  const labelOf = (api: string) =>
    labelOfApi(state.data?.apis.find(({ id }) => id === api) ?? { kind: api });
  return (
    <Loaded state={state} what="this estate">
      {estate => (
        <>
          <EstateVerdicts estate={estate} />
          <Instances
            scope={{ estate: name }}
            labelOf={labelOf}
            unread={estate.error || !estate.observedAt ? [name] : []}
          />
          <Behind estates={[estate]} />
          <Timeline
            scope={{ estate: name }}
            labelOf={lane => labelOf(lane.api)}
          />
          <Evidence subject={{ estate: name }} />
        </>
      )}
    </Loaded>
  );
}

/** The detail behind a card: the verdict, the instances, their history and, for an API, its decisions and records. */
export function Details({ subject }: { subject: Subject }): JSX.Element {
  return (
    <div className={common.stack}>
      {'api' in subject ? (
        <ApiDetails id={subject.api} />
      ) : (
        <EstateDetails name={subject.estate} />
      )}
    </div>
  );
}
