import { Alert } from '@backstage/ui';
import { usePolled } from '../../hooks/usePolled';
import { ApiActions } from '../actions/ApiActions';
import { Loaded } from '../common/Loaded';
import { Panel } from '../common/Panel';
import { AnswerView } from './AnswerView';
import { Background } from './Background';
import { Cautions } from './Cautions';
import { Criteria } from './Criteria';
import { Estates } from './Estates';
import { Defects, Narrowings } from './Knowledge';
import { NextSteps } from './NextSteps';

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
            <AnswerView api={api} />
            {api.warnings.map(warning => (
              <Alert key={warning} status="warning" icon title={warning} />
            ))}
            <Cautions api={api} />
            <Estates api={api} />
            <NextSteps api={api} />
            <Narrowings api={api} />
            <Defects api={api} />
            <Criteria api={api} />
            <Background api={api} />
            <ApiActions api={api} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}
