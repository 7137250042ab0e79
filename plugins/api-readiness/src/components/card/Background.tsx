import type { Api } from 'backstage-plugin-api-readiness-common';
import { LinkActions } from '../actions/rulings';
import common from '../common/common.module.css';
import { Version } from '../common/PackageVersion';
import { Section } from '../common/Panel';
import { Prose } from '../common/text';
import { DetailsLink, RecordLink } from './links';

const SHOWN = 3;

/**
 * Fills a card that would be nearly empty: the API's pins if there is no estate, and its records if it
 * has no narrowing, defect or open criterion.
 */
export function Background({ api }: { api: Api }): JSX.Element {
  const { records, narrowings, defects, openCriteria } = api;
  const pinned = Object.keys(api.estates).length === 0 ? api.packages : [];
  const hasNoEntries =
    narrowings.length + defects.length + openCriteria.length === 0;
  return (
    <>
      {pinned.length > 0 && (
        <Section title="Pinned packages">
          {pinned.map(({ name, pinned: images, embeddedIn }) => (
            <p key={name} className={common.inline}>
              {name}
              {images.map(image => (
                <Version key={image} image={image} />
              ))}
              {images.length === 0 && (
                <span className={common.muted}>
                  {embeddedIn ? `is built with ${embeddedIn}` : 'is not pinned'}
                </span>
              )}
            </p>
          ))}
        </Section>
      )}
      {hasNoEntries && (
        <Section title="Records">
          <p className={common.muted}>
            {records.length > 0
              ? 'No narrowings, known defects or open criteria.'
              : 'No task or decision names or describes this API.'}
          </p>
          {records
            .toSorted((a, b) => a.relation.localeCompare(b.relation))
            .slice(0, SHOWN)
            .map(({ key, id, title, status, relation, reason, guessed }) => (
              <div key={key}>
                <p>
                  <RecordLink record={id} recordKey={key} /> {title}{' '}
                  <span className={common.small}>
                    <Prose>
                      {[
                        status,
                        relation === 'related' && 'only mentions this API',
                        guessed && reason,
                      ]
                        .filter(Boolean)
                        .join(' · ')}
                    </Prose>
                  </span>
                </p>
                <LinkActions api={api} record={{ key, id, guessed }} />
              </div>
            ))}
          {records.length > SHOWN && (
            <p className={common.small}>
              <DetailsLink query={{}}>All {records.length} records</DetailsLink>
            </p>
          )}
        </Section>
      )}
    </>
  );
}
