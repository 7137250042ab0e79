// After a failed submit, focuses the first error and links to the others.
import type { PreflightReason } from 'backstage-plugin-api-readiness-common';
import {
  createContext,
  useContext,
  useEffect,
  useRef,
  useState,
  type ReactNode,
} from 'react';
import common from '../../common/common.module.css';
import { Prose } from '../../common/text';
import styles from '../request.module.css';

interface Located {
  path: string;
  message: string;
  /** The path of the input that shows the error: the field's own input, or its nearest ancestor's. */
  place: string;
}

const Tour = createContext<{
  errors: Located[];
  current?: string;
  goTo(place: string): void;
}>({ errors: [], goTo: () => {} });

const placesIn = (form: HTMLElement | null) => [
  ...(form?.querySelectorAll<HTMLElement>('[data-place]') ?? []),
];

/** Finds the input for each error, and sorts the errors in page order. */
function locate(
  reasons: PreflightReason[],
  form: HTMLElement | null,
): Located[] {
  const places = placesIn(form).map(({ dataset }) => dataset.place ?? '');
  const placeOf = (path: string) =>
    places.findLast(
      place =>
        path === place ||
        path.startsWith(`${place}.`) ||
        path.startsWith(`${place}[`),
    ) ?? '';
  return reasons
    .map(({ path = '', message }) => ({ path, message, place: placeOf(path) }))
    .sort((a, b) => places.indexOf(a.place) - places.indexOf(b.place));
}

function reveal(element: HTMLElement): void {
  let fold = element.closest('details');
  while (fold) {
    fold.open = true;
    fold = fold.parentElement?.closest('details') ?? null;
  }
  const target =
    element.querySelector<HTMLElement>('fieldset, textarea, [aria-haspopup]') ??
    element;
  target.focus({ preventScroll: true });
  element.scrollIntoView?.({ block: 'start' });
}

/** Opens and focuses the first refusal each time that the step is submitted. */
export function ErrorTour({
  reasons,
  wasSubmitted,
  children,
}: {
  reasons: PreflightReason[];
  wasSubmitted: boolean;
  children: ReactNode;
}): JSX.Element {
  const form = useRef<HTMLDivElement>(null);
  const [errors, setErrors] = useState<Located[]>([]);
  const [current, setCurrent] = useState<{ place: string }>();
  // A check may finish after the submit. It must not take the focus from a user who has resumed editing.
  const hasMovedOn = useRef(false);
  const moveOn = () => {
    hasMovedOn.current = true;
  };
  const refusals = JSON.stringify(
    wasSubmitted ? reasons.filter(({ effect }) => effect === 'blocks') : [],
  );

  useEffect(() => {
    hasMovedOn.current = false;
  }, [wasSubmitted]);
  useEffect(() => {
    const found = locate(JSON.parse(refusals), form.current);
    setErrors(found);
    if (found.length > 0 && !hasMovedOn.current) setCurrent(found[0]);
  }, [refusals]);
  useEffect(() => {
    const element = placesIn(form.current).find(
      ({ dataset }) => dataset.place === current?.place,
    );
    if (element) reveal(element);
  }, [current]);

  return (
    <Tour.Provider
      value={{
        errors,
        current: current?.place,
        goTo: place => setCurrent({ place }),
      }}
    >
      <div
        ref={form}
        className={common.stack}
        onKeyDownCapture={moveOn}
        onPointerDownCapture={moveOn}
        onInputCapture={moveOn}
      >
        {children}
      </div>
    </Tour.Provider>
  );
}

/** Wraps an input that can show an error. The current one also lists links to the remaining errors. */
export function Place({
  path,
  children,
}: {
  path: string;
  children: ReactNode;
}): JSX.Element {
  const { errors, current, goTo } = useContext(Tour);
  const others =
    current === path ? errors.filter(error => error.path !== path) : [];
  return (
    <div
      data-place={path}
      tabIndex={path === '' ? -1 : undefined}
      className={styles.place}
    >
      {children}
      {others.length > 0 && (
        <nav aria-label="Still to correct" className={styles.errors}>
          <strong>Still to correct</strong>
          <ul>
            {others.map((error, index) => (
              <li key={index}>
                <button type="button" onClick={() => goTo(error.place)}>
                  {error.path || 'The request'}
                </button>{' '}
                <Prose>{error.message}</Prose>
              </li>
            ))}
          </ul>
        </nav>
      )}
    </div>
  );
}
