import type { RequestSource } from 'backstage-plugin-api-readiness-common';
import type { ReactNode } from 'react';
import { Loaded, reasonOf } from '../common/Loaded';
import { SourceLink } from '../common/text';
import { Notice } from './notices';
import type { Answers } from './template';
import { useSource } from './useAnswer';

/** Names the instance and its file, or says why the file cannot be read. */
export function FromGit({
  answers,
  children,
}: {
  answers: Answers;
  children(source: RequestSource, reload: () => void): ReactNode;
}): JSX.Element {
  const state = useSource(answers);
  const { estate, namespace, name } = answers;
  const fullName = namespace ? `${namespace}/${name}` : name;
  if (state.error)
    return (
      <Notice
        status="danger"
        title={`The file of ${fullName} cannot be opened`}
        action={{ label: 'Try again', onPress: state.reload }}
      >
        {reasonOf(state.error)}
      </Notice>
    );
  return (
    <Loaded state={state} what="the file in Git">
      {source => (
        <>
          <p>
            {String(source.request.kind)} <strong>{fullName}</strong> on{' '}
            <strong>{estate}</strong>, from <SourceLink location={source} />
          </p>
          {children(source, state.reload)}
        </>
      )}
    </Loaded>
  );
}
