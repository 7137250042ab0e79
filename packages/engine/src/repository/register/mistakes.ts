import type { Problem } from 'backstage-plugin-api-readiness-common/internal';
import { groupKindOf, kindKey } from '../../model/kinds';
import { isNearMiss, listOf, nearest } from '../../util/strings/phrases';
import type { ApiIdentity, ListedApi } from '../apiIdentity';
import { lineOf, type ParsedRegister } from './parse';
import { collect, describeMiss } from './problems';
import { selectApis, selectorOf } from './selectors';

export interface KnownKinds {
  /** The APIs that Git or an estate defines. */
  defined: ListedApi[];
  /** Those, and the ones that a register names by kind and group. */
  all: ApiIdentity[];
  unread: string[];
  /** Estates that cannot be read, and whose definitions have never been seen. */
  unseenEstates: string[];
}

/** Whether a selector that matches nothing could be a typo of a known API. */
function resemblesAny(selector: string, apis: ApiIdentity[]): boolean {
  const names = apis.flatMap(api => [
    api.kind,
    api.plural,
    api.compositeKind ?? api.kind,
  ]);
  return nearest(selector.trim().split('.')[0], names) !== undefined;
}

/**
 * Finds the `mistakes` that could lift a block, so that the register must not be used as it stands,
 * and the kinds that stay `unconfirmed` until an estate can be read.
 */
export function checkRegister(
  register: ParsedRegister,
  { defined, all, unread, unseenEstates }: KnownKinds,
): { mistakes: Problem[]; unconfirmed: Problem[] } {
  const { apis, defects, narrowings, proofs } = register.entries;
  const unconfirmed: Problem[] = [];
  const mistakes = collect(register, report => {
    function checkKind(path: PropertyKey[], selector: string): void {
      const matches = selectApis(all, selector);
      const isUnread = unread.includes(selector.split('.')[0]);
      if (matches.length === 1 || (matches.length === 0 && isUnread)) return;
      if (
        matches.length > 1 ||
        unseenEstates.length === 0 ||
        resemblesAny(selector, all)
      )
        report(path, describeMiss(selector, matches, all));
      else
        unconfirmed.push({
          ...register.location,
          line: lineOf(register.lines, path),
          message: `No API has the kind "${selector}" so far. It may be defined on ${listOf(unseenEstates)}, which cannot be read. If it is a mistake, this entry has no effect.`,
        });
    }

    const listed = new Set(
      apis.flatMap(entry => selectApis(defined, selectorOf(entry))),
    );
    apis.forEach((entry, index) => {
      const path = ['apis', index, 'kind'];
      checkKind(path, selectorOf(entry));
      if (
        apis.findIndex(other => selectorOf(other) === selectorOf(entry)) < index
      )
        report(path, `${entry.kind} is listed twice.`);
      // With a group, any kind makes an API, so a typo must be distinguished from a new kind.
      const isNew =
        entry.group && selectApis(defined, selectorOf(entry)).length === 0;
      const twin =
        isNew &&
        defined.find(
          api =>
            api.location &&
            !listed.has(api) &&
            isNearMiss(kindKey(api), selectorOf(entry)),
        );
      if (twin)
        report(
          path,
          `No API is "${selectorOf(entry)}". Did you mean "${kindKey(twin)}"?`,
        );
    });
    for (const [list, entries] of [
      ['defects', defects],
      ['narrowings', narrowings],
    ] as const) {
      entries.forEach((entry, index) => {
        entry.apis.forEach((selector, position) =>
          checkKind([list, index, 'apis', position], selector),
        );
        if (entries.findIndex(other => other.id === entry.id) < index)
          report([list, index, 'id'], `The id "${entry.id}" is used twice.`);
      });
    }
    const ruled = (register.entries.health ?? []).map(rule =>
      kindKey(groupKindOf(rule)),
    );
    ruled.forEach((kind, index) => {
      if (ruled.indexOf(kind) < index)
        report(['health', index, 'kind'], `${kind} has two health rules.`);
    });
    proofs.forEach((proof, index) =>
      checkKind(['proofs', index, 'api'], proof.api),
    );
  });
  return { mistakes, unconfirmed };
}
