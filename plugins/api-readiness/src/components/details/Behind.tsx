import {
  countOf,
  type Api,
  type Estate,
  type PinChange,
} from 'backstage-plugin-api-readiness-common/internal';
import { Timestamp } from '../common/Age';
import common from '../common/common.module.css';
import { Version } from '../common/PackageVersion';
import { More, Panel, Section } from '../common/Panel';
import { ExternalLink } from '../common/text';

const MAX_CHANGES = 5;

function Changes({ changes }: { changes: PinChange[] }): JSX.Element {
  return (
    <ul className={common.list}>
      {changes.map(({ subject, image, commit, date, url }) => (
        <li key={commit ?? ''}>
          <ExternalLink href={url}>{subject}</ExternalLink>
          <div className={common.small}>
            Pins <Version image={image} />
            {commit && date && (
              <>
                {' '}
                in <code>{commit.slice(0, 7)}</code>, <Timestamp time={date} />
              </>
            )}
          </div>
        </li>
      ))}
    </ul>
  );
}

/** Pin changes that have not reached these estates. With `api`, only for the packages that the API uses. */
export function Behind({
  estates,
  api,
}: {
  estates: Estate[];
  api?: Api;
}): JSX.Element | null {
  const isUsed = (estate: string, name: string) =>
    !api ||
    api.packages.some(item => item.name === name) ||
    api.estates[estate]?.findings.some(({ packages }) =>
      packages?.includes(name),
    );
  const drifted = estates.flatMap(estate =>
    estate.packages
      .filter(item => item.behind || item.behindUnknown)
      .filter(item => isUsed(estate.name, item.name))
      .map(item => ({ ...item, estate })),
  );
  if (drifted.length === 0) return null;
  return (
    <Panel title="Not rolled out">
      {drifted.map(({ estate, kind, name, behind, behindUnknown }) => (
        <Section
          key={`${estate.name}/${kind}/${name}`}
          title={`${name} on ${estate.name}${estate.error ? ' (as last seen)' : ''}`}
        >
          {behind ? (
            <Changes changes={behind.slice(0, MAX_CHANGES)} />
          ) : (
            <p className={common.muted}>{behindUnknown}</p>
          )}
          {behind && behind.length > MAX_CHANGES && (
            <More
              label={countOf(behind.length - MAX_CHANGES, 'earlier change')}
            >
              <Changes changes={behind.slice(MAX_CHANGES)} />
            </More>
          )}
        </Section>
      ))}
    </Panel>
  );
}
