import {
  actionItems,
  labelOfApi,
  type Api,
} from 'backstage-plugin-api-readiness-common/internal';
import { usePolled } from '../../hooks/usePolled';
import { useUrlState } from '../../hooks/useUrlState';
import { PendingPill } from '../actions/Actions';
import { LinkActions } from '../actions/rulings';
import { RecordLink } from '../card/links';
import common from '../common/common.module.css';
import { Expandable } from '../common/Expandable';
import { Loaded } from '../common/Loaded';
import { Markdown } from '../common/Markdown';
import { Panel } from '../common/Panel';
import { Pill } from '../common/Pill';
import { Prose, SourceLink } from '../common/text';
import styles from './details.module.css';

function RecordBody({ recordKey }: { recordKey: string }): JSX.Element {
  const state = usePolled(['record', recordKey], client =>
    client.listRecords({ key: recordKey }),
  );
  return (
    <Loaded state={state} what="the record">
      {({ items: [record] }) => {
        if (!record)
          return (
            <p className={common.muted}>
              This record is no longer in its repository.
            </p>
          );
        const unticked =
          record.stage === 'open'
            ? 0
            : record.criteria.filter(criterion => !criterion.done).length;
        return (
          <>
            <p className={common.small}>
              {record.repository} · <SourceLink location={record} />
              {record.statusText &&
                record.statusText.toLowerCase() !== record.status &&
                ` · Status: ${record.statusText}`}
            </p>
            {unticked > 0 && (
              <p>
                This {record.type} is {record.stage} with {unticked} of its
                criteria unticked. They do not count as open.
              </p>
            )}
            {record.resumeSteps.length > 0 && (
              <div className={`${styles.cause} ${common.tight}`}>
                <h4 className={common.sectionTitle}>To resume</h4>
                <ol className={styles.steps}>
                  {record.resumeSteps.map((step, index) => (
                    <li key={index}>
                      <Prose>{step}</Prose>
                    </li>
                  ))}
                </ol>
              </div>
            )}
            <Markdown base={record.url}>{record.body ?? ''}</Markdown>
          </>
        );
      }}
    </Loaded>
  );
}

export function Records({ api }: { api: Api }): JSX.Element {
  const [get] = useUrlState();
  const rank = ({ relation, stage }: Api['records'][number]) =>
    (relation === 'about' ? 0 : 2) + (stage === 'open' ? 0 : 1);
  return (
    <Panel title="Records">
      {get('record') &&
        !api.records.some(({ key }) => key === get('record')) && (
          <p role="status">
            The linked record is not in this list. It was moved or removed in
            Git, or is now about another API.
          </p>
        )}
      {api.records.length > 0 && (
        <ul className={common.rows} aria-label="Records">
          {api.records
            .toSorted((a, b) => rank(a) - rank(b))
            .map(
              ({
                key,
                id,
                title,
                status,
                stage,
                relation,
                reason,
                guessed,
              }) => (
                <Expandable
                  key={key}
                  layout="record"
                  isTarget={get('record') === key}
                  summary={
                    <>
                      <span className={common.muted}>{id}</span>
                      <span>
                        <strong>{title}</strong>
                        {reason && (
                          <>
                            <br />
                            <span className={common.small}>
                              <Prose>{reason}</Prose>
                            </span>
                          </>
                        )}
                      </span>
                      <span className={common.inline}>
                        <PendingPill items={[actionItems.link(api.id, key)]} />
                        {status && status !== 'unstated' && (
                          <Pill tone={stage === 'open' ? 'open' : 'plain'}>
                            {status[0].toUpperCase() + status.slice(1)}
                          </Pill>
                        )}
                        {(stage === 'archived' ||
                          (stage === 'draft' && !/draft/i.test(status))) && (
                          <Pill>
                            {stage === 'draft' ? 'Draft' : 'Archived'}
                          </Pill>
                        )}
                        {relation === 'related' && (
                          <span className={common.small}>
                            Only mentions this API
                          </span>
                        )}
                      </span>
                    </>
                  }
                >
                  <LinkActions api={api} record={{ key, id, guessed }} />
                  <RecordBody recordKey={key} />
                </Expandable>
              ),
            )}
        </ul>
      )}
      <p className={common.small}>
        A task or decision is listed here when it names or describes{' '}
        {labelOfApi(api)}, refers to its files, or has the label{' '}
        <code>api:{api.kind}</code>. Add or remove one under <code>links</code>{' '}
        in the register.
      </p>
    </Panel>
  );
}

export function Decisions({
  api: { decisions },
}: {
  api: Api;
}): JSX.Element | null {
  if (decisions.length === 0) return null;
  return (
    <Panel title="Decisions">
      <ul className={common.list}>
        {decisions.map(
          (
            { date, summary, record, recordKey, criterion, amendment, status },
            index,
          ) => (
            <li key={index} className={styles.decision}>
              <span className={common.muted}>{date ?? 'Undated'}</span>
              <p>
                <Prose>{summary}</Prose>{' '}
                <span className={common.small}>
                  <RecordLink
                    record={criterion ? `${record} #${criterion}` : record}
                    recordKey={recordKey}
                  />
                  {amendment && ' · amendment'}
                  {status && status !== 'unstated' && ` · ${status}`}
                </span>
              </p>
            </li>
          ),
        )}
      </ul>
    </Panel>
  );
}
