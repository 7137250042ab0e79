// The order of a package's versions, from the Git history of its pins.
import type {
  EstatePackage,
  Pin,
  PinChange,
} from 'backstage-plugin-api-readiness-common';
import { unique } from '../util/json/values';
import {
  isOlderRelease,
  isSameImage,
  isVersion,
  shortNameOf,
  type FixOrder,
  type UnknownOrder,
} from './images';
import { capitalise } from '../util/strings/phrases';

/** The versions that one pin has had. @public */
export interface PinHistory {
  pin: Pick<Pin, 'repository' | 'path' | 'kind' | 'name' | 'image' | 'estate'>;
  /** Newest first. Within one repository, a later change has a greater `order`. */
  changes: (PinChange & { order: number })[];
  /** Why `changes` is empty. */
  unknown?: UnknownOrder;
}

const NOT_READ: UnknownOrder = {
  reason: 'no history of its pin has been read',
  remedy:
    'pin the package in a file of the repository, with no template or range.',
};

export const pinKey = (pin: PinHistory['pin']): string =>
  JSON.stringify([
    pin.repository,
    pin.path,
    pin.kind,
    pin.name,
    pin.image,
    pin.estate,
  ]);

export const describeUnknownOrder = ({ reason, remedy }: UnknownOrder) =>
  `The order of versions is unknown, since ${reason}. ${capitalise(remedy)}`;

/** Sorts the versions that a package has had into those with a fix and those without. */
export function orderAround(
  name: string,
  since: string,
  all: PinHistory[],
): FixOrder {
  const histories = all.filter(({ pin }) => pin.name === name);
  const fixed: string[] = [];
  const unfixed: string[] = [];
  // The commits of two repositories have no order between them.
  for (const group of Map.groupBy(histories, h => h.pin.repository).values()) {
    const changes = group
      .flatMap(history => history.changes)
      .sort((a, b) => a.order - b.order);
    const fix = changes.find(({ image }) => isVersion(image, since));
    if (!fix) continue;
    // A version on both lists was first pinned before the fix, and `hasFix` refuses it.
    for (const { image, order } of changes) {
      const isFixed =
        isSameImage(fix.image, image) ||
        (order > fix.order && !isOlderRelease(image, fix.image));
      (isFixed ? fixed : unfixed).push(image);
    }
  }
  const unknown =
    histories.length === 0 ? NOT_READ : histories.find(h => h.unknown)?.unknown;
  return { fixed: unique(fixed), unfixed: unique(unfixed), unknown };
}

/** Looks up the history of a pin. */
export class PinHistoryIndex {
  readonly #byPin;
  /** Every change, by its repository and the package's short name. */
  readonly #byPackage;

  constructor(histories: PinHistory[] = []) {
    this.#byPin = new Map(histories.map(h => [pinKey(h.pin), h]));
    this.#byPackage = Map.groupBy(
      histories.flatMap(({ pin, changes }) =>
        changes.map(change => ({ pin, change })),
      ),
      ({ pin, change }) => `${pin.repository} ${shortNameOf(change.image)}`,
    );
  }

  of(pin: PinHistory['pin']): PinHistory | undefined {
    return this.#byPin.get(pinKey(pin));
  }

  /** When the pin's current version was merged. Unknown until it is committed. */
  mergedAt(pin: PinHistory['pin']): string | undefined {
    return this.of(pin)?.changes.at(0)?.mergedAt;
  }

  /** The changes to a pin since it last named the running version. */
  changesSince(
    running: string,
    pin: PinHistory['pin'],
  ): Pick<EstatePackage, 'behind' | 'behindUnknown'> {
    const history = this.of(pin);
    if (!history) return {};
    if (history.unknown)
      return { behindUnknown: describeUnknownOrder(history.unknown) };
    const { changes } = history;
    const isRunning = ({ image }: PinChange) => isSameImage(image, running);
    // For a new overlay, the running version is in the history of the file that pinned the package before.
    const isInherited = this.#byPackage
      .get(`${pin.repository} ${shortNameOf(running)}`)
      ?.some(
        ({ change }) =>
          isRunning(change) &&
          change.order < (changes.at(-1)?.order ?? -Infinity),
      );
    const index = changes.findIndex(isRunning);
    const behind =
      index < 0 && isInherited ? changes : changes.slice(0, Math.max(index, 0));
    return behind.length > 0
      ? { behind: behind.map(({ order, ...change }) => change) }
      : { behindUnknown: "The running version is not in this pin's history." };
  }
}
