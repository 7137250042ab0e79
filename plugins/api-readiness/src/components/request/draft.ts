// Backstage starts a form afresh on a reload, and when the theme or the layout changes.
import { useApi } from '@backstage/frontend-plugin-api';
import { formatPath } from 'backstage-plugin-api-readiness-common/internal';
import { useEffect, useState } from 'react';
import { useLocation } from 'react-router-dom';
import { apiReadinessApiRef, type ApiReadinessApi } from '../../api';
import type { Answers } from './template';
import { TYPING_PAUSE } from './useAnswer';
import { isValues } from './values';

interface FormDraft extends Pick<Answers, 'estate' | 'revision' | 'request'> {
  /** It may have been sent, from this entry of the browser's history. Only there is it restored. */
  sentFrom?: string;
}

/** Storage may be full or forbidden, and the form then works without a draft. */
function load(key: string): FormDraft | undefined {
  try {
    return JSON.parse(window.sessionStorage.getItem(key) ?? '') ?? undefined;
  } catch {
    return undefined;
  }
}

function store(key: string, draft: FormDraft | undefined): boolean {
  try {
    window.sessionStorage.removeItem(key);
    if (draft) window.sessionStorage.setItem(key, JSON.stringify(draft));
    return true;
  } catch {
    return false;
  }
}

function withoutPaths(
  value: unknown,
  paths: (string | undefined)[],
  at: (string | number)[] = [],
): unknown {
  const keep = <Step extends string | number>(entries: [Step, unknown][]) =>
    entries
      .filter(([step]) => !paths.includes(formatPath([...at, step])))
      .map(([step, item]) => [step, withoutPaths(item, paths, [...at, step])]);
  if (Array.isArray(value))
    return keep([...value.entries()]).map(([, item]) => item);
  return isValues(value)
    ? Object.fromEntries(keep(Object.entries(value)))
    : value;
}

/** The request without its credentials, once the preflight has searched it and found none. */
async function withoutCredentials(
  client: ApiReadinessApi,
  { estate, request }: FormDraft,
): Promise<unknown> {
  let candidate = request;
  for (let pass = 0; pass < 2; pass++) {
    const { api, reasons } = await client.preflight({
      estate,
      request: candidate,
      dryRun: false,
    });
    // A request that is past a limit is refused unread.
    if (!api) break;
    const found = reasons.filter(
      ({ code, effect }) =>
        code === 'credential-literal' && effect === 'blocks',
    );
    if (found.length === 0) return candidate;
    candidate = withoutPaths(
      candidate,
      found.map(({ path }) => path),
    );
  }
  return undefined;
}

function useDraftKey({ api, estate, namespace, name }: Answers): string {
  const instance = name ? [estate, namespace, name] : [];
  return JSON.stringify([
    'api-readiness.draft',
    useLocation().pathname,
    api,
    ...instance,
  ]);
}

/** What this tab had kept of the form when the field appeared. */
export function useSavedDraft(answers: Answers): FormDraft | undefined {
  const key = useDraftKey(answers);
  const entry = useLocation().key;
  const [draft] = useState(() => load(key));
  return (draft?.sentFrom ?? entry) === entry ? draft : undefined;
}

/** Keeps the request in this tab once it has been touched. Leaving before it is kept brings the browser's warning. */
export function useKeepDraft(answers: Answers): {
  touch(): void;
  discard(): void;
} {
  const client = useApi(apiReadinessApiRef);
  const key = useDraftKey(answers);
  const [isTouched, setTouched] = useState(false);
  const { estate, revision, request } = answers;
  const json = isTouched && JSON.stringify({ estate, revision, request });
  useEffect(() => {
    if (!json) return undefined;
    const draft: FormDraft = JSON.parse(json);
    const pending = new AbortController();
    window.addEventListener('beforeunload', event => event.preventDefault(), {
      signal: pending.signal,
    });
    const timer = setTimeout(async () => {
      try {
        const clean = await withoutCredentials(client, draft);
        if (pending.signal.aborted) return;
        const kept = clean ? { ...draft, request: clean } : undefined;
        if (store(key, kept) && kept) pending.abort();
      } catch {
        // It could not be searched, so the last draft stays.
      }
    }, TYPING_PAUSE);
    return () => {
      pending.abort();
      clearTimeout(timer);
    };
  }, [client, key, json]);
  return {
    touch: () => setTouched(true),
    discard() {
      setTouched(false);
      store(key, undefined);
    },
  };
}

/** For the step before Review. No field sees Create pressed, so a draft that leaves this step may have been sent. */
export function useSealDraft(answers: Answers): void {
  const client = useApi(apiReadinessApiRef);
  const key = useDraftKey(answers);
  const entry = useLocation().key;
  const { estate, revision, request } = answers;
  const json = JSON.stringify({ estate, revision, request });
  useEffect(() => {
    const page = window.location.pathname;
    const draft: FormDraft = JSON.parse(json);
    let sentFrom: string | undefined;
    // Next may have been pressed before the last keystrokes were kept.
    withoutCredentials(client, draft).then(
      clean => clean && store(key, { ...draft, request: clean, sentFrom }),
      () => {},
    );
    return () => {
      if (window.location.pathname !== page) return;
      sentFrom = entry;
      const kept = load(key);
      store(key, kept && { ...kept, sentFrom });
    };
  }, [client, key, entry, json]);
}
