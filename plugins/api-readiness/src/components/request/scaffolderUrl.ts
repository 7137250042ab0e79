// What the scaffolder tells a field only through the page's URL.
import type { Answers } from './template';
import { valuesOf, type Values } from './values';

const PARAMETER = 'formData';
const TASK_PAGE = /\/tasks\/[^/]+\/?$/;
const WATCH_INTERVAL = 100;

function parametersInUrl(): Values {
  const json = new URLSearchParams(window.location.search).get(PARAMETER);
  try {
    return valuesOf(JSON.parse(json ?? ''));
  } catch {
    return {};
  }
}

/** The request that the page was opened with. Start Over puts all of a task's parameters in the URL. */
export function entriesInUrl():
  Partial<Pick<Answers, 'estate' | 'revision' | 'request'>> | undefined {
  const parameters = parametersInUrl();
  const { estate, change } = parameters;
  const { request, revision } = change ? valuesOf(change) : parameters;
  if (!request) return undefined;
  return {
    estate: typeof estate === 'string' ? estate : undefined,
    revision: change && typeof revision === 'string' ? revision : undefined,
    request,
  };
}

/** A reload would bring the old entries back, and a server refuses a long URL with HTTP 431. */
export function removeEntriesFromUrl(): void {
  const { request, change, manifest, overrideReason, ...others } =
    parametersInUrl();
  const url = new URL(window.location.href);
  url.searchParams.set(PARAMETER, JSON.stringify(others));
  // Not by the router, which may mount the form again and so reset it.
  window.history.replaceState(window.history.state, '', url);
}

let watch: ReturnType<typeof setInterval> | undefined;

/**
 * Calls back if the page after this one is a task's. No field is mounted when Create is pressed, so this
 * outlives its caller. Each call replaces the one before.
 */
export function onTaskCreated(callback: () => void): void {
  const form = window.location.pathname;
  clearInterval(watch);
  watch = setInterval(() => {
    const { pathname } = window.location;
    if (pathname === form) return;
    clearInterval(watch);
    if (TASK_PAGE.test(pathname)) callback();
  }, WATCH_INTERVAL);
}
