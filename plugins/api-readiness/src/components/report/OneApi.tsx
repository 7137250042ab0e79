import { Alert, Link, Text } from '@backstage/ui';
import {
  labelOfApi,
  type Report,
} from 'backstage-plugin-api-readiness-common/internal';
import common from '../common/common.module.css';
import { More, Panel, WideTable } from '../common/Panel';

import { useSubjectLinks } from '../overview/useSubjectLinks';
import { formatDays } from './days';
import { FigureCells, type Compared } from './Figure';
import { FigurePanels } from './FigurePanels';
import { describeMiss, MEASURE_IDS, MEASURES } from './measures';
import styles from './report.module.css';

function FiguresTable({
  label,
  heading,
  rows,
}: {
  label: string;
  heading: string;
  rows: (Compared & { name: string })[];
}): JSX.Element {
  return (
    <WideTable label={label}>
      <thead>
        <tr>
          <th scope="col">{heading}</th>
          {MEASURE_IDS.map(id => (
            <th key={id} scope="col">
              {MEASURES[id].label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(row => (
          <tr key={row.name}>
            <th scope="row" className={styles.name}>
              <div>{row.name}</div>
            </th>
            <FigureCells {...row} />
          </tr>
        ))}
      </tbody>
    </WideTable>
  );
}

export function UnknownApi({ id }: { id: string }): JSX.Element {
  return (
    <Alert
      status="info"
      icon
      title="Unknown API"
      description={`There is no report for ${id}.`}
    />
  );
}

export function OneApi({
  id,
  report,
  estate,
}: {
  id: string;
  report: Report;
  estate?: string;
}): JSX.Element {
  const { instancesOf } = useSubjectLinks();
  const { estates = [], series = [] } = report;
  const api = report.apis.find(one => one.api === id);
  if (!api) return <UnknownApi id={id} />;
  return (
    <>
      <div className={common.panelHeader}>
        <Text as="h2" variant="title-small" weight="bold">
          {labelOfApi(api)}
        </Text>
        <Link href={instancesOf(id, estate ? { estate } : {})}>
          Its readiness now
        </Link>
      </div>
      {api.misses.length > 0 && (
        <Panel title="Missed objectives">
          <ul className={common.bullets}>
            {api.misses.map(miss => (
              <li key={`${miss.objective} ${miss.estate}`}>
                {describeMiss(miss)}
              </li>
            ))}
          </ul>
        </Panel>
      )}
      <FigurePanels report={report} api={api} />
      {estates.length > 0 && (
        <Panel title="By estate">
          <FiguresTable
            label="Figures by estate"
            heading="Estate"
            rows={estates.map(one => ({ ...one, name: one.estate }))}
          />
        </Panel>
      )}
      {series.length > 0 && (
        <Panel title="Over time">
          <More label="The charts' figures, as a table">
            <FiguresTable
              label="Figures over time"
              heading="When"
              rows={series.map(step => ({
                name: formatDays(step),
                current: step.figures,
              }))}
            />
          </More>
        </Panel>
      )}
    </>
  );
}
