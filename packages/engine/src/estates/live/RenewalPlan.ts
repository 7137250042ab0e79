/** With watches of up to ten minutes, this allows 46 renewals a minute. */
const SLOTS = 460;

/**
 * Chooses how long each watch of an estate lasts: between half of `longest` and all of it, as in client-go. But
 * hundreds start together, so each gets a moment of its own to end, and some of the first must end sooner.
 */
export class RenewalPlan {
  readonly #taken = new Set<number>();

  constructor(private readonly longest: number) {}

  /** The caller must `release` the moment when its watch is over. */
  book(): { seconds: number; release(): void } {
    const slotLength = this.longest / SLOTS;
    const now = Date.now() / slotLength;
    const [first, last] = [
      Math.ceil(now + SLOTS / 10),
      Math.floor(now + SLOTS),
    ];
    const wanted = last - Math.floor((Math.random() * (SLOTS - 2)) / 2);
    let slot = wanted;
    while (slot <= last && this.#taken.has(slot)) slot += 1;
    if (slot > last) slot = wanted;
    while (slot >= first && this.#taken.has(slot)) slot -= 1;
    const isFree = slot >= first;
    if (isFree) this.#taken.add(slot);
    return {
      seconds: Math.ceil(
        (((isFree ? slot : wanted) - now) * slotLength) / 1000,
      ),
      release: () => isFree && this.#taken.delete(slot),
    };
  }
}
