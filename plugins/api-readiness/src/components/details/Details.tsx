import {
  labelOfApi,
  readAllPages,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Subject } from '../../entity';
import { usePolled } from '../../hooks/usePolled';
import common from '../common/common.module.css';
import { Loaded } from '../common/Loaded';
import { Evidence } from '../history/Evidence';
import { Timeline } from '../history/Timeline';
import { Behind } from './Behind';
import { Instances } from './Instances';
import { Ownership } from './Ownership';
import { Decisions, Records } from './Records';

function ApiDetails({ id }: { id: string }): JSX.Element {
  const state = usePolled(['api', id], client => client.getApi(id));
  const all = usePolled(['estates'], client =>
    readAllPages(page => client.listEstates(page)),
  );
  return (
    <Loaded state={state} what="this API">
      {api => {
        const estates = Object.keys(api.estates);
        const unread = estates.filter(
          name => api.estates[name].instances.healthy === undefined,
        );
        return (
          <>
            {estates.length > 0 && (
              <>
                <Behind estates={all.data ?? []} api={api} />
                <Instances
                  subject={{ api: id }}
                  estates={estates}
                  unread={unread}
                />
                <Timeline subject={{ api: id }} labelOf={span => span.estate} />
                <Evidence subject={{ api: id }} />
              </>
            )}
            <Decisions api={api} />
            <Records api={api} />
            <Ownership api={api} />
          </>
        );
      }}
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
          <Behind estates={[estate]} />
          <Instances
            subject={{ estate: name }}
            estates={[]}
            labelOf={labelOf}
            unread={estate.error || !estate.observedAt ? [name] : []}
          />
          <Timeline
            subject={{ estate: name }}
            labelOf={span => labelOf(span.api)}
          />
          <Evidence subject={{ estate: name }} />
        </>
      )}
    </Loaded>
  );
}

/** The detail behind a card: the instances, their history and, for an API, its decisions and records. */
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
