import { useApiHolder } from '@backstage/frontend-plugin-api';
import { scmAuthApiRef } from '@backstage/integration-react';
import { useTemplateSecrets } from '@backstage/plugin-scaffolder-react';
import { USER_TOKEN_SECRET } from 'backstage-plugin-api-readiness-common/internal';
import { useEffect, useState } from 'react';
import { usePolled } from '../../hooks/usePolled';
import { Notice } from './notices';

function SignIn({ url }: { url: string }): JSX.Element | null {
  const scmAuth = useApiHolder().get(scmAuthApiRef);
  const { setSecrets } = useTemplateSecrets();
  const [error, setError] = useState<Error>();
  useEffect(() => {
    if (error) return undefined;
    let isCurrent = true;
    async function signIn() {
      if (!scmAuth) throw new Error('This portal has no ScmAuth API.');
      const { token } = await scmAuth.getCredentials({
        url,
        additionalScope: { repoWrite: true },
      });
      if (isCurrent) setSecrets({ [USER_TOKEN_SECRET]: token });
    }
    // Clear the token first: one for another estate's Git host must not be sent to this host.
    setSecrets({ [USER_TOKEN_SECRET]: '' });
    signIn().catch(setError);
    return () => {
      isCurrent = false;
    };
  }, [scmAuth, setSecrets, url, error]);
  if (!error) return null;
  return (
    <Notice
      status="danger"
      title={`Sign in to ${new URL(url).host} to open the pull request`}
      action={{ label: 'Sign in', onPress: () => setError(undefined) }}
    >
      {error.message}
    </Notice>
  );
}

/** If pull requests need the user's own token, gets one and passes it to the task as a secret. */
export function UserToken({ estate }: { estate: string }): JSX.Element | null {
  const { data } = usePolled(['estate', estate], client =>
    client.getEstate(estate),
  );
  const repository = data?.requestsRepository;
  return repository?.needsUserToken ? <SignIn url={repository.url} /> : null;
}
