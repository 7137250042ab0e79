import { Alert, Link } from '@backstage/ui';
import {
  isOld,
  countOf,
  labelOfApi,
  type Estate,
  type Verdict,
} from 'backstage-plugin-api-readiness-common/internal';
import { useEntityLinks } from '../../hooks/useEntityLinks';
import { usePolled } from '../../hooks/usePolled';
import { Age } from '../common/Age';
import common from '../common/common.module.css';
import { ExplainedVerdict } from '../common/Explained';
import { Loaded } from '../common/Loaded';
import { RunningVersion, Version } from '../common/PackageVersion';
import { Panel, Section, WideTable } from '../common/Panel';
import { Pill } from '../common/Pill';
import { ErrorDetail, Prose } from '../common/text';
import { WORST_FIRST } from '../common/urgency';
import styles from './card.module.css';

function headlineOf({ error, observedAt, apis }: Estate): string {
  if (error) return 'This estate cannot be read.';
  if (!observedAt) return 'This estate has not been read yet.';
  const count = (verdict: Verdict) =>
    apis.filter(api => api.verdict === verdict).length;
  const installed = apis.length - count('not-installed');
  if (installed === 0) return "None of the platform's APIs is installed here.";
  const rest = WORST_FIRST.slice(0, -2)
    .filter(count)
    .map(verdict => `${count(verdict)} ${verdict}`);
  return `${count('usable')} of ${countOf(installed, 'API')} usable here${rest.length > 0 ? `; ${rest.join(', ')}` : ''}.`;
}

function Apis({ apis, observedAt }: Estate): JSX.Element {
  const linkTo = useEntityLinks();
  return (
    <ul className={common.rows} aria-label="APIs">
      {WORST_FIRST.flatMap(verdict =>
        apis.filter(api => api.verdict === verdict),
      ).map(api => {
        const { id, verdict, reason } = api;
        const label = labelOfApi(api);
        const href = linkTo({ api: id });
        return (
          <li key={id} className={styles.row} data-wide aria-label={label}>
            <div>
              <ExplainedVerdict verdict={verdict} observedAt={observedAt} />
            </div>
            <div>
              <strong>
                {href ? (
                  <Link href={href} weight="bold">
                    {label}
                  </Link>
                ) : (
                  label
                )}
              </strong>
              {verdict !== 'not-installed' && (
                <p className={common.muted}>
                  <Prose>{reason}</Prose>
                </p>
              )}
            </div>
          </li>
        );
      })}
    </ul>
  );
}

function Packages({ packages, error }: Estate): JSX.Element {
  return (
    <Section title={error ? 'Packages, as last seen' : 'Packages'}>
      <WideTable label="Pinned and running versions">
        <thead>
          <tr>
            <th scope="col">Package</th>
            <th scope="col">Pinned</th>
            <th scope="col">Running</th>
          </tr>
        </thead>
        <tbody>
          {packages.map(item => (
            <tr key={`${item.kind}/${item.name}`}>
              <th scope="row">{item.name}</th>
              <td>
                {item.pinned ? (
                  <Version image={item.pinned} />
                ) : (
                  item.embeddedIn && (
                    <span className={common.muted}>
                      Built with {item.embeddedIn}
                    </span>
                  )
                )}
              </td>
              <td>
                <RunningVersion item={item} />
              </td>
            </tr>
          ))}
        </tbody>
      </WideTable>
    </Section>
  );
}

export function EstateCard({ name }: { name: string }): JSX.Element {
  const state = usePolled(['estate', name], client => client.getEstate(name));
  const notFound = (
    <Alert
      status="info"
      icon
      title="Unknown estate"
      description={`The portal's config has no estate named ${name}.`}
    />
  );
  return (
    <Panel title="What can I use here?" isQuestion>
      <Loaded state={state} what="this estate" refusals={{ 404: notFound }}>
        {estate => (
          <>
            <div className={common.tight}>
              <p className={common.headline}>{headlineOf(estate)}</p>
              {estate.error && (
                <>
                  <p>{estate.error.message}</p>
                  <ErrorDetail error={estate.error} />
                </>
              )}
              {estate.observedAt && (
                <p className={`${common.inline} ${common.small}`}>
                  <span>
                    {estate.source === 'live'
                      ? 'Live, last read'
                      : 'From a snapshot, taken'}{' '}
                    <Age time={estate.observedAt} />
                  </span>
                  {isOld(estate.observedAt) && (
                    <Pill tone="warning">Old data</Pill>
                  )}
                </p>
              )}
            </div>
            {estate.observedAt && !estate.error && <Apis {...estate} />}
            {estate.packages.length > 0 && <Packages {...estate} />}
          </>
        )}
      </Loaded>
    </Panel>
  );
}
