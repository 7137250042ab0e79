import { Link } from '@backstage/ui';
import {
  countOf,
  verdictSchema,
  type Api,
  type Estate,
  type Readiness,
  type Verdict,
} from 'backstage-plugin-api-readiness-common/internal';
import { useUrlState } from '../../hooks/useUrlState';
import { REPORT_PATH, usePagePath } from '../../routes';
import common from '../common/common.module.css';
import { ChoiceFilter } from '../common/Filters';
import { listNames } from '../common/names';
import { More, Panel } from '../common/Panel';
import { VerdictPill } from '../common/Pill';
import { NextStepLine, Prose } from '../common/text';
import styles from './details.module.css';

/** The verdicts that need a reason, most urgent first. The API's summary covers the others. */
const TROUBLES: Verdict[] = ['blocked', 'degraded', 'unknown'];
const SHOWN = 3;

/** Estates that have the same verdict for the same reason. */
type Alike = [name: string, readiness: Readiness][];

function Reasons({ groups }: { groups: Alike[] }): JSX.Element {
  return (
    <ul className={common.list}>
      {groups.map(group => {
        const [[first, { verdict, observedAt, reason }]] = group;
        return (
          <li key={first}>
            <VerdictPill verdict={verdict} observedAt={observedAt} />{' '}
            <strong>{listNames(group.map(([name]) => name))}:</strong>{' '}
            <Prose>{reason}</Prose>
          </li>
        );
      })}
    </ul>
  );
}

function Everywhere({ api }: { api: Api }): JSX.Element {
  const troubled = TROUBLES.flatMap(verdict =>
    Object.entries(api.estates).filter(([, one]) => one.verdict === verdict),
  );
  const groups = [
    ...Map.groupBy(
      troubled,
      ([, { verdict, reason }]) => `${verdict} ${reason}`,
    ).values(),
  ];
  return (
    <>
      <p>
        <strong>{api.summary}</strong>
      </p>
      {groups.length > 0 && <Reasons groups={groups.slice(0, SHOWN)} />}
      {groups.length > SHOWN && (
        <More label={countOf(groups.length - SHOWN, 'more reason')}>
          <Reasons groups={groups.slice(SHOWN)} />
        </More>
      )}
    </>
  );
}

/** The verdict on `estate`, or on all of them. The choice of estate applies to the whole tab. */
export function ApiVerdicts({
  api,
  estate,
}: {
  api: Api;
  estate?: string;
}): JSX.Element {
  const [get, set] = useUrlState();
  const own = estate && api.estates[estate];
  const page = usePagePath();
  const query = new URLSearchParams({ api: api.id, ...(estate && { estate }) });
  return (
    <Panel
      title="Verdict"
      actions={
        page && (
          <Link href={`${page}/${REPORT_PATH}?${query}`}>
            How reliable has it been?
          </Link>
        )
      }
    >
      <div className={styles.verdict}>
        <div className={common.tight}>
          {own ? (
            <Reasons groups={[[[estate, own]]]} />
          ) : (
            <Everywhere api={api} />
          )}
          {own && own.next && <NextStepLine next={own.next} step={own.step} />}
        </div>
        <div className={common.tight}>
          <ChoiceFilter
            label="Estate"
            all="All estates"
            value={get('estate')}
            onChange={name =>
              set({ estate: name, instance: '', incident: '', change: '' })
            }
            options={Object.keys(api.estates).map(id => ({ id, label: id }))}
          />
        </div>
      </div>
    </Panel>
  );
}

/** How many of an estate's APIs have each verdict. */
export function EstateVerdicts({
  estate: { apis, observedAt },
}: {
  estate: Estate;
}): JSX.Element | null {
  if (apis.length === 0) return null;
  const byVerdict = Map.groupBy(apis, ({ verdict }) => verdict);
  return (
    <Panel title="Verdicts">
      <ul className={styles.counts}>
        {[...new Set([...TROUBLES, ...verdictSchema.options.toReversed()])].map(
          verdict => {
            const count = byVerdict.get(verdict)?.length;
            return (
              count && (
                <li key={verdict} className={common.inline}>
                  <VerdictPill verdict={verdict} observedAt={observedAt} />
                  {countOf(count, 'API')}
                </li>
              )
            );
          },
        )}
      </ul>
    </Panel>
  );
}
