import {
  countOf,
  type PlatformStatus,
  type Problem,
} from 'backstage-plugin-api-readiness-common/internal';
import common from '../common/common.module.css';
import { More, Panel } from '../common/Panel';
import { SourceLink } from '../common/text';

const SHOWN = 10;

function ProblemList({ problems }: { problems: Problem[] }): JSX.Element {
  return (
    <ul className={common.list}>
      {problems.map((problem, index) => (
        <li key={index}>
          <p className={common.small}>
            {problem.repository} ·{' '}
            <SourceLink location={problem} line={problem.line} />
          </p>
          <p>{problem.message}</p>
        </li>
      ))}
    </ul>
  );
}

export function Problems({
  platform: { problems, repositories },
}: {
  platform: PlatformStatus;
}): JSX.Element | null {
  if (!repositories.some(repository => repository.readAt)) return null;
  return (
    <Panel title="Problems in files">
      {problems.length === 0 ? (
        <p className={common.muted}>No problems were found.</p>
      ) : (
        <ProblemList problems={problems.slice(0, SHOWN)} />
      )}
      {problems.length > SHOWN && (
        <More label={countOf(problems.length - SHOWN, 'more problem')}>
          <ProblemList problems={problems.slice(SHOWN)} />
        </More>
      )}
    </Panel>
  );
}
