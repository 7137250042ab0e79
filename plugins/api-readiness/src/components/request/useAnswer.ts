import { useApi, type ApiHolder } from '@backstage/frontend-plugin-api';
import type {
  PreflightResult,
  Proposal,
  RequestPreview,
  RequestSource,
  RequestSourceQuery,
} from 'backstage-plugin-api-readiness-common';
import { useCallback, useEffect, useState } from 'react';
import { apiReadinessApiRef, type ApiReadinessApi } from '../../api';
import type { Polled } from '../../hooks/usePolled';
import { toPreflightInput, toProposal, type Answers } from './template';

export const TYPING_PAUSE = 300;

type Answer<T> = Polled<T> & {
  /** Fetches again, and keeps the last response meanwhile. */
  refresh(): void;
  reload(): void;
};

/**
 * Fetches once for each input. It does not poll, because each call may reach the Git host. It does not
 * cache, because a request may contain a credential.
 */
export function useAnswer<Input, T>(
  ask: (client: ApiReadinessApi, input: Input) => Promise<T>,
  input: Input | undefined,
  pause = 0,
): Answer<T> {
  const client = useApi(apiReadinessApiRef);
  const [state, setState] = useState<Polled<T>>({});
  const [attempt, setAttempt] = useState(0);
  const json = JSON.stringify(input);
  useEffect(() => {
    if (!json) return undefined;
    let isCurrent = true;
    const timer = setTimeout(async () => {
      const answer = await ask(client, JSON.parse(json)).then(
        data => ({ data }),
        error => ({ error }),
      );
      if (isCurrent) setState(answer);
    }, pause);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [ask, client, json, pause, attempt]);
  const refresh = useCallback(() => setAttempt(last => last + 1), []);
  return {
    ...state,
    refresh,
    reload() {
      setState({});
      refresh();
    },
  };
}

/** The client, for a field's validator. */
export function clientOf(apiHolder: ApiHolder): ApiReadinessApi {
  const client = apiHolder.get(apiReadinessApiRef);
  if (client) return client;
  throw new Error(
    'API Readiness is not installed in this app, so the request cannot be checked.',
  );
}

const preflight = (client: ApiReadinessApi, answers: Answers) =>
  client.preflight({ ...toPreflightInput(answers), dryRun: false });

export const preview = (
  client: ApiReadinessApi,
  proposal: Proposal,
): Promise<RequestPreview> => client.previewRequest(proposal);

const source = (client: ApiReadinessApi, query: RequestSourceQuery) =>
  client.getRequestSource(query);

/** The preflight of a create, without the estate's dry run. */
export const usePreflight = (
  answers: Answers | undefined,
  pause?: number,
): Answer<PreflightResult> => useAnswer(preflight, answers, pause);

/** The full preflight, with the dry run, and what would change in Git. */
export const usePreview = (
  answers: Answers | undefined,
  pause?: number,
): Answer<RequestPreview> =>
  useAnswer(preview, answers && toProposal(answers), pause);

/** The instance's file, as Git has it when the step opens. */
export const useSource = ({
  api,
  estate,
  namespace,
  name = '',
}: Answers): Answer<RequestSource> =>
  useAnswer(source, { api, estate, namespace, name });
