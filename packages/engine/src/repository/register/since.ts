import {
  shortVersion,
  type Pin,
} from 'backstage-plugin-api-readiness-common/internal';
import { hasFix, isExact } from '../../model/images';
import {
  describeUnknownOrder,
  orderAround,
  type PinHistory,
} from '../../model/pinHistory';
import type { RegisterDefect } from './schema';

/** Why a defect's `since` cannot order the versions. Undefined if it can. */
export function describeSinceProblem(
  { id, fixedIn }: RegisterDefect,
  pins: Pin[],
  histories: PinHistory[],
): string | undefined {
  if (!fixedIn?.since || pins.length === 0) return undefined;
  const { package: name, since } = fixedIn;
  const order = orderAround(name, since, histories);
  if (order.unknown) {
    // A pin at the fix itself is known to be fixed, and needs no order.
    const pin = pins.find(
      ({ image }) =>
        isExact(image) &&
        !hasFix(image, { since, order }) &&
        !order.unfixed.includes(image),
    );
    return (
      pin &&
      `It is not known whether ${name} at ${shortVersion(pin.image)} fixes "${id}". ${describeUnknownOrder(order.unknown)}`
    );
  }
  return order.fixed.length > 0
    ? undefined
    : `Git never pinned ${name} at ${since}, so no other version counts as fixing "${id}". Name the first pinned version that has the fix.`;
}

export function withFixOrder(
  defect: RegisterDefect,
  histories: PinHistory[],
): RegisterDefect {
  const { fixedIn } = defect;
  if (!fixedIn?.since) return defect;
  const order = orderAround(fixedIn.package, fixedIn.since, histories);
  return { ...defect, fixedIn: { ...fixedIn, order } };
}
