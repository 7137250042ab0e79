import { Link } from '@backstage/ui';
import {
  countOf,
  labelOfApi,
  oldDataAge,
  refusesRequests,
  type Overview,
  type OverviewRow,
} from 'backstage-plugin-api-readiness-common/internal';
import common from '../common/common.module.css';
import { ExplainedVerdict } from '../common/Explained';
import { describeEstates } from '../common/names';
import { Pill } from '../common/Pill';
import { Prose } from '../common/text';
import { BEST_FIRST } from '../common/urgency';
import styles from './find.module.css';
import { Match } from './Match';
import { useSubjectLinks } from './useSubjectLinks';

type ReadTimes = Map<string, string | undefined>;

/** The estates by verdict. Those without the API are named only if no other has it. */
function Availability({
  api: { estates },
  readAt,
}: {
  api: OverviewRow;
  readAt: ReadTimes;
}): JSX.Element | null {
  const all = BEST_FIRST.flatMap(verdict =>
    Object.keys(estates)
      .filter(name => estates[name].verdict === verdict)
      .map(name => ({ name, verdict, observedAt: readAt.get(name) })),
  );
  if (all.length === 0) return null;
  const installed = all.filter(({ verdict }) => verdict !== 'not-installed');
  const groups = Map.groupBy(
    installed.length > 0 ? installed : all,
    estate => `${estate.verdict} ${oldDataAge(estate)}`,
  );
  return (
    <div className={styles.where}>
      {all.every(({ verdict }) => refusesRequests(verdict)) && (
        <strong>Cannot be requested now</strong>
      )}
      {[...groups].map(([key, group]) => {
        const [{ verdict, observedAt }] = group;
        const age = oldDataAge(group[0]);
        return (
          <p key={key}>
            <span className={styles.verdict}>
              <ExplainedVerdict verdict={verdict} observedAt={observedAt} />
            </span>{' '}
            <span>
              on {describeEstates(group.map(({ name }) => name))}
              {age && <span className={common.muted}>, as of {age}</span>}
            </span>
          </p>
        );
      })}
    </div>
  );
}

/** Each API with what it gives, and where it can be requested. The rows keep the search's order. */
export function ApiList({
  overview: { rows, estates },
}: {
  overview: Overview;
}): JSX.Element {
  const { hrefOf } = useSubjectLinks();
  const readAt = new Map(estates.map(one => [one.name, one.observedAt]));
  return (
    <ul className={common.rows} aria-label="APIs">
      {rows.map(api => {
        const { id, title, description, lifecycle, tags = [], match } = api;
        const { cautions } = api.counts;
        const label = labelOfApi(api);
        return (
          <li key={id} className={styles.api}>
            <div className={common.tight}>
              <h4 className={styles.title}>
                <Link href={hrefOf({ api: id })} weight="bold">
                  {title ?? label}
                  {title && title !== label && (
                    <>
                      {' '}
                      <code>{label}</code>
                    </>
                  )}
                </Link>
              </h4>
              {description && (
                <p className={styles.summary}>
                  <Prose>{description}</Prose>
                </p>
              )}
              {match && match.type !== 'description' && <Match match={match} />}
              <p className={`${common.inline} ${styles.tags}`}>
                {cautions > 0 && (
                  <Pill tone="warning">{countOf(cautions, 'caution')}</Pill>
                )}
                {lifecycle && lifecycle !== 'production' && (
                  <Pill tone="warning">{lifecycle}</Pill>
                )}
                {tags.map(tag => (
                  <Pill key={tag}>{tag}</Pill>
                ))}
              </p>
            </div>
            <Availability api={api} readAt={readAt} />
          </li>
        );
      })}
    </ul>
  );
}
