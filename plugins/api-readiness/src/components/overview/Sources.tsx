import { useApi } from '@backstage/frontend-plugin-api';
import { Button } from '@backstage/ui';
import {
  RiCheckboxCircleFill,
  RiCloseCircleFill,
  RiErrorWarningFill,
  RiRefreshLine,
  RiTimeLine,
} from '@remixicon/react';
import type {
  OverviewEstate,
  Repository,
  SourceError,
} from 'backstage-plugin-api-readiness-common/internal';
import { useState } from 'react';
import { apiReadinessApiRef } from '../../api';
import card from '../card/card.module.css';
import { Age } from '../common/Age';
import common from '../common/common.module.css';
import { reasonOf } from '../common/Loaded';
import { Panel } from '../common/Panel';
import { Pill } from '../common/Pill';
import { ErrorDetail } from '../common/text';
import { isOld } from 'backstage-plugin-api-readiness-common/internal';

interface SourceProps {
  name: string;
  type: string;
  readAt?: string;
  error?: SourceError;
  warning?: string;
}

function SourceState({ readAt, error, warning }: SourceProps): JSX.Element {
  if (error)
    return (
      <Pill tone="bad" icon={RiCloseCircleFill}>
        Unreadable
      </Pill>
    );
  if (!readAt)
    return (
      <Pill tone="open" icon={RiTimeLine}>
        Reading
      </Pill>
    );
  if (warning || isOld(readAt))
    return (
      <Pill tone="warning" icon={RiErrorWarningFill}>
        {warning ? 'Register errors' : 'Old data'}
      </Pill>
    );
  return (
    <Pill tone="good" icon={RiCheckboxCircleFill}>
      Read
    </Pill>
  );
}

function Source(props: SourceProps): JSX.Element {
  const { name, type, readAt, error, warning } = props;
  return (
    <li className={card.row} data-wide aria-label={name}>
      <div>
        <SourceState {...props} />
      </div>
      <div className={common.tight}>
        <p className={common.inline}>
          <strong>{name}</strong>
          <span className={common.small}>
            {type}
            {readAt && (
              <>
                {' '}
                · updated <Age time={readAt} />
              </>
            )}
          </span>
        </p>
        {warning && <p>{warning}</p>}
        {error && (
          <>
            <p>{error.message}</p>
            <ErrorDetail error={error} />
          </>
        )}
      </div>
    </li>
  );
}

const REGISTER_WARNINGS: Partial<Record<Repository['register'], string>> = {
  'last-good': 'Its register has errors. The last valid version is used.',
  broken: 'Its register has errors, and there is no earlier version to use.',
};

function RefreshButton(): JSX.Element {
  const client = useApi(apiReadinessApiRef);
  const [outcome, setOutcome] = useState('');
  const refresh = () =>
    client.refresh().then(
      () =>
        setOutcome('Refresh requested. This page will update automatically.'),
      error => setOutcome(reasonOf(error)),
    );
  return (
    <div className={common.inline}>
      <span role="status" className={common.small}>
        {outcome}
      </span>
      <Button
        size="small"
        variant="secondary"
        iconStart={<RiRefreshLine />}
        onPress={refresh}
      >
        Read Git now
      </Button>
    </div>
  );
}

export function Sources({
  repositories,
  estates,
}: {
  repositories: Repository[];
  estates: OverviewEstate[];
}): JSX.Element | null {
  if (repositories.length + estates.length === 0) return null;
  return (
    <Panel
      title="Sources"
      actions={repositories.length > 0 && <RefreshButton />}
    >
      <ul className={common.rows}>
        {repositories.map(({ name, type, readAt, error, register }) => (
          <Source
            key={`repository ${name}`}
            name={name}
            type={type === 'issues' ? 'Issues' : 'Repository'}
            readAt={readAt}
            error={error}
            warning={REGISTER_WARNINGS[register]}
          />
        ))}
        {estates.map(({ name, source, observedAt, error }) => (
          <Source
            key={`estate ${name}`}
            name={name}
            type={source === 'live' ? 'Live estate' : 'Estate snapshot'}
            readAt={observedAt}
            error={error}
          />
        ))}
      </ul>
    </Panel>
  );
}
