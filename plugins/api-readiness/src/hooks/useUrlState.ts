import { useSearchParams } from 'react-router-dom';

/**
 * State in the URL's query, so that a view can be shared and survives a reload. An empty value is left out.
 * A value that is not among the `choices` reads as empty, because an old link may name something that is gone.
 */
export function useUrlState(): [
  (name: string, choices?: readonly string[]) => string,
  (changes: Record<string, string>) => void,
] {
  const [params, setParams] = useSearchParams();
  const set = (changes: Record<string, string>) => {
    const next = new URLSearchParams(params);
    for (const [name, value] of Object.entries(changes)) {
      if (value) next.set(name, value);
      else next.delete(name);
    }
    setParams(next, { replace: true });
  };
  const get = (name: string, choices?: readonly string[]) => {
    const value = params.get(name) ?? '';
    return !choices || choices.includes(value) ? value : '';
  };
  return [get, set];
}
