import { Alert } from '@backstage/ui';
import { usePolled } from '../../hooks/usePolled';
import { ApiActions } from '../actions/ApiActions';
import common from '../common/common.module.css';
import { Loaded } from '../common/Loaded';
import { Panel } from '../common/Panel';
import { Background } from './Background';
import { Cautions } from './Cautions';
import { Criteria } from './Criteria';
import { EstateRow } from './EstateRow';
import { Defects, Narrowings } from './Knowledge';
import { RequestButton } from './RequestButton';

export function ApiCard({ id }: { id: string }): JSX.Element {
  const state = usePolled(['api', id], client => client.getApi(id));
  const notFound = (
    <Alert
      status="info"
      icon
      title="Unknown API"
      description={`${id} was not found in any repository or estate that has been read. An API's id has the form <plural>.<group>.`}
    />
  );
  return (
    <Panel title="Can I use it?" isQuestion>
      <Loaded
        state={state}
        what="this API's readiness"
        refusals={{ 404: notFound }}
      >
        {api => (
          <>
            <p className={common.headline}>{api.summary}</p>
            {api.warnings.map(warning => (
              <Alert key={warning} status="warning" icon title={warning} />
            ))}
            <Cautions api={api} />
            {Object.keys(api.estates).length > 0 && (
              <ul className={common.rows} aria-label="Estates">
                {Object.entries(api.estates).map(([name, readiness]) => (
                  <EstateRow key={name} name={name} readiness={readiness} />
                ))}
              </ul>
            )}
            <Narrowings api={api} />
            <Defects api={api} />
            <Criteria api={api} />
            <Background api={api} />
            <RequestButton api={api} />
            <ApiActions api={api} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}
