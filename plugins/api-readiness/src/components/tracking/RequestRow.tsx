import {
  labelOfApi,
  type TrackedRequest,
} from 'backstage-plugin-api-readiness-common/internal';
import { Age } from '../common/Age';
import common from '../common/common.module.css';
import { Messages } from '../common/Messages';
import { StagePill } from '../common/Pill';
import { Slow } from '../common/Slow';
import {
  ExternalLink,
  NextStepLine,
  Prose,
  Verbatim,
  Withheld,
} from '../common/text';
import { Outputs } from '../details/Outputs';
import { InstanceActions } from '../request/InstanceActions';
import styles from './tracking.module.css';

const OPERATIONS = { create: 'Create', edit: 'Edit', delete: 'Delete' };

/** The stages in which the instance is known to exist on the estate. */
const ON_ESTATE: TrackedRequest['stage'][] = [
  'arrived',
  'progressing',
  'ready',
  'failing',
];

function Details({
  request: { stage, details: { cause, summary, error, outputs } = {} },
}: {
  request: TrackedRequest;
}): JSX.Element {
  return (
    <>
      {summary && (
        <p>
          <Prose>{summary}</Prose>
        </p>
      )}
      {cause && (
        <>
          <p className={common.small}>
            {stage === 'failing' && 'Root cause: '}
            {cause.kind} {cause.name} · {cause.summary}
          </p>
          <Messages node={cause} />
        </>
      )}
      {outputs && <Outputs outputs={outputs} />}
      {error && <Verbatim>{error}</Verbatim>}
    </>
  );
}

export function RequestRow({
  request,
}: {
  request: TrackedRequest;
}): JSX.Element {
  const { operation, namespace, name, estate, stage } = request;
  const { pullRequest, next, step } = request;
  return (
    <li className={styles.request}>
      <div>
        <StagePill stage={stage} />
      </div>
      <div className={common.tight}>
        <p>
          {OPERATIONS[operation]} {labelOfApi(request)}{' '}
          {namespace && <span className={common.muted}>{namespace}/</span>}
          <strong>{name}</strong> on {estate}
        </p>
        <p className={common.small}>
          Requested <Age time={request.requestedAt} />
          {pullRequest && (
            <>
              {' · '}
              <ExternalLink href={pullRequest.url}>
                Pull request #{pullRequest.number}
              </ExternalLink>
              {pullRequest.mergedAt && (
                <>
                  {' '}
                  merged <Age time={pullRequest.mergedAt} />
                </>
              )}
            </>
          )}
        </p>
        <p>
          <Prose>{request.message}</Prose>
        </p>
        <Slow of={request} since={request.provisioningSince} />
        <Details request={request} />
        {request.detailsWithheld && <Withheld what="The details are" />}
        {next && <NextStepLine next={next} step={step} />}
      </div>
      {ON_ESTATE.includes(stage) && <InstanceActions instance={request} />}
    </li>
  );
}
