import { ButtonLink, Link } from '@backstage/ui';
import {
  labelOfApi,
  nextStepOf,
  type InboxItem,
  type InboxType,
} from 'backstage-plugin-api-readiness-common/internal';
import { REPORT_PATH } from '../../routes';
import { IncidentActions } from '../actions/RecordDefect';
import card from '../card/card.module.css';
import { Age } from '../common/Age';
import common from '../common/common.module.css';
import { Pill, type Tone } from '../common/Pill';
import { isWebUrl, NextStepLine, Prose, Withheld } from '../common/text';
import { PLATFORM_PATH } from '../overview/FindPage';
import { IncidentSuspects } from '../overview/IncidentSuspects';
import { useSubjectLinks } from '../overview/useSubjectLinks';

const SIGNS: Record<InboxType, [label: string, tone: Tone]> = {
  incident: ['Incident', 'bad'],
  blocked: ['Blocked', 'bad'],
  degraded: ['Degraded', 'warning'],
  unknown: ['Unknown', 'unknown'],
  repository: ['Repository', 'unknown'],
  delivery: ['Stuck', 'warning'],
  request: ['Request', 'warning'],
  'pull-request': ['Pull request', 'open'],
  objective: ['Objective', 'warning'],
  deprecated: ['Deprecated', 'plain'],
  grace: ['Suggestion', 'plain'],
  review: ['Review', 'plain'],
};

interface RowProps {
  item: InboxItem;
  /** The path of the plugin's page. */
  base: string;
}

/** Where an item is dealt with. */
function useTarget({ item, base }: RowProps): [label: string, href: string] {
  const { hrefOf, instancesOf } = useSubjectLinks();
  const { type, url, apis, estates } = item;
  const [api, estate] = [apis.at(0)?.id, estates.at(0)];
  if (type === 'pull-request' && isWebUrl(url))
    return ['Review the pull request', url];
  if (!api || !estate) return ['See the sources', `${base}/${PLATFORM_PATH}`];
  if (type === 'objective' || type === 'grace')
    return [
      'Open the report',
      `${base}/${REPORT_PATH}?${new URLSearchParams({ api })}`,
    ];
  if (type === 'unknown' || type === 'delivery')
    return [`Open ${estate}`, hrefOf({ estate })];
  if (type === 'blocked' || type === 'degraded')
    return [`Open ${labelOfApi(apis[0])}`, hrefOf({ api })];
  return ['See the instances', instancesOf(api, { estate })];
}

function LinkAction(props: RowProps): JSX.Element {
  const [label, href] = useTarget(props);
  return (
    <div className={common.actions}>
      <ButtonLink
        size="small"
        variant="secondary"
        href={href}
        aria-label={`${label}: ${props.item.title}`}
        {...(isWebUrl(href) && { target: '_blank', rel: 'noreferrer' })}
      >
        {label}
      </ButtonLink>
    </div>
  );
}

function IncidentPart({
  item: { apis },
  incident,
}: Pick<RowProps, 'item'> & {
  incident: NonNullable<InboxItem['incident']>;
}): JSX.Element {
  const { instancesOf } = useSubjectLinks();
  const { id, estate, instances } = incident;
  const labelOf = (api: string) =>
    labelOfApi(apis.find(one => one.id === api) ?? { kind: api });
  return (
    <>
      <IncidentSuspects incident={incident} />
      <p className={`${common.inline} ${common.small}`}>
        <span>
          {instances > 0 ? `${instances} failing` : 'Blocked'} on {estate}:
        </span>
        {apis
          .filter(api => incident.apis.includes(api.id))
          .map(api => (
            <Link
              key={api.id}
              href={instancesOf(api.id, {
                estate,
                ...(instances > 0 && { incident: id }),
              })}
            >
              {labelOfApi(api)}
            </Link>
          ))}
      </p>
      <IncidentActions incident={incident} labelOf={labelOf} />
    </>
  );
}

export function InboxRow({ item, base }: RowProps): JSX.Element {
  const { type, title, message, estates, since, incident } = item;
  const [label, tone] = SIGNS[type];
  return (
    <li className={card.row}>
      <div className={card.subject}>
        <Pill tone={tone}>{label}</Pill>
        {item.isNew && <Pill tone="open">New</Pill>}
      </div>
      <div className={common.tight}>
        <p className={common.inline}>
          <strong>{title}</strong>
          {since && (
            <span className={common.small}>
              Started <Age time={since} />
            </span>
          )}
        </p>
        <p>
          {estates.length > 1 && `On ${estates[0]}: `}
          <Prose>{message}</Prose>
        </p>
        <NextStepLine {...nextStepOf(item)} />
        {item.detailsWithheld && <Withheld what="The request is" />}
        {incident && <IncidentPart item={item} incident={incident} />}
        {!incident && !item.detailsWithheld && (
          <LinkAction item={item} base={base} />
        )}
      </div>
    </li>
  );
}
