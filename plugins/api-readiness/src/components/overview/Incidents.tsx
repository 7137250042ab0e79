import { Link } from '@backstage/ui';
import {
  countOf,
  nextStepOf,
  type Incident,
} from 'backstage-plugin-api-readiness-common/internal';
import { IncidentActions } from '../actions/RecordDefect';
import card from '../card/card.module.css';
import { FindingDetailView } from '../card/FindingDetailView';
import { Age } from '../common/Age';
import common from '../common/common.module.css';
import { More, Panel } from '../common/Panel';
import { Pill } from '../common/Pill';
import { NextStepLine, Prose, Withheld } from '../common/text';
import { IncidentSuspects } from './IncidentSuspects';

const SHOWN = 3;

interface IncidentsProps {
  incidents: Incident[];
  /** The APIs' names, by id. */
  labels: Record<string, string>;
  /** The URL of an API's instances on an estate, or of only those in an incident. */
  hrefOf(api: string, estate: string, incident?: string): string;
}

function IncidentList({
  incidents,
  labels,
  hrefOf,
}: IncidentsProps): JSX.Element {
  const labelOf = (api: string) => labels[api] ?? api;
  return (
    <ul className={common.list}>
      {incidents.map(incident => {
        const { id, estate, instances, since, cause, details = [] } = incident;
        return (
          <li key={id} className={card.row}>
            <div className={card.subject}>
              <strong>{estate}</strong>
              <Pill tone="bad">
                {instances > 0 ? `${instances} failing` : 'Blocked'}
              </Pill>
            </div>
            <div className={common.tight}>
              <p>
                <strong>
                  <Prose>{cause}</Prose>
                </strong>
              </p>
              <NextStepLine {...nextStepOf(incident)} />
              <IncidentSuspects incident={incident} />
              <p className={`${common.inline} ${common.small}`}>
                {incident.apis.map(api => (
                  <Link
                    key={api}
                    href={hrefOf(api, estate, instances > 0 ? id : undefined)}
                  >
                    {labelOf(api)}
                  </Link>
                ))}
                {since && (
                  <span>
                    · Started <Age time={since} />
                  </span>
                )}
              </p>
              <More label="Details">
                <div className={common.tight}>
                  {details.map((detail, index) => (
                    <FindingDetailView
                      key={index}
                      detail={detail}
                      next={incident.next}
                      isRepeat={
                        details.findIndex(
                          ({ error }) => error === detail.error,
                        ) < index
                      }
                    />
                  ))}
                  {incident.detailsOmitted && (
                    <p className={common.small}>
                      And {incident.detailsOmitted} more.
                    </p>
                  )}
                  {incident.detailsWithheld && (
                    <Withheld
                      what={
                        details.length > 0
                          ? "Other teams' details are"
                          : 'Instance names and error texts are'
                      }
                    />
                  )}
                </div>
              </More>
              <IncidentActions incident={incident} labelOf={labelOf} />
            </div>
          </li>
        );
      })}
    </ul>
  );
}

export function Incidents({
  incidents,
  ...props
}: IncidentsProps): JSX.Element | null {
  if (incidents.length === 0) return null;
  return (
    <Panel title="Incidents">
      <IncidentList incidents={incidents.slice(0, SHOWN)} {...props} />
      {incidents.length > SHOWN && (
        <More label={countOf(incidents.length - SHOWN, 'more incident')}>
          <IncidentList incidents={incidents.slice(SHOWN)} {...props} />
        </More>
      )}
    </Panel>
  );
}
