import {
  shortVersion,
  type Pin,
  type Problem,
} from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf } from '../../ecosystems';
import { hasFix, isExact } from '../../model/images';
import { groupKindOf, kindKey } from '../../model/kinds';
import type { PinHistory } from '../../model/pinHistory';
import {
  containsLoosely,
  didYouMean,
  isNearMiss,
  listOf,
  nearest,
} from '../../util/strings/phrases';
import type { ApiIdentity, ListedApi } from '../apiIdentity';
import type { ParsedRecord } from '../records/types';
import { missingOutputs } from './outputs';
import { findFormProblems } from './form';
import { lineOf, type ParsedRegister } from './parse';
import { selectApis, selectorOf, selectRecord } from './selectors';
import { describeSinceProblem } from './since';
import { describeUnknownFields } from './unknownFields';

type Report = (path: PropertyKey[], message: string) => void;

function collect(
  { location, lines }: ParsedRegister,
  check: (report: Report) => void,
): Problem[] {
  const problems: Problem[] = [];
  check((path, message) =>
    problems.push({ ...location, line: lineOf(lines, path), message }),
  );
  return problems;
}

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

/** Why a selector does not match exactly one API. */
function describeMiss(
  selector: string,
  matches: ApiIdentity[],
  all: ApiIdentity[],
): string {
  if (matches.length > 1)
    return `"${selector}" could be ${listOf(matches.map(kindKey))}. Give its group.`;
  const hint = didYouMean(
    selector,
    all.map(api => (selector.includes('.') ? kindKey(api) : api.kind)),
  );
  return `No API has the kind "${selector}".${hint} If only the estates define it, list it under "apis" with its group.`;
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

export interface ReferenceTargets {
  apis: ListedApi[];
  records: ParsedRecord[];
  pins: Pin[];
  pinHistories: PinHistory[];
  defectIds: string[];
}

/** References to things that do not exist. They cannot lift a block, so the register is still used. */
export function findDanglingReferences(
  register: ParsedRegister,
  { apis, records, pins, pinHistories, defectIds }: ReferenceTargets,
): Problem[] {
  const { entries, location } = register;
  return collect(register, report => {
    function findRecord(
      path: PropertyKey[],
      id: string | undefined,
    ): ParsedRecord | undefined {
      const record =
        id === undefined
          ? undefined
          : selectRecord(records, id, location.repository);
      // The command reads no issues, so it cannot tell whether one exists.
      const isUnreadIssue =
        /#\d+$/.test(id ?? '') && !records.some(r => r.type === 'issue');
      if (id && !record && !isUnreadIssue)
        report(
          [...path, 'record'],
          `No record has the id "${id}".${didYouMean(
            id,
            records.map(r => r.id),
          )}`,
        );
      return record;
    }

    const pinned = pins.map(pin => pin.name);
    entries.apis.forEach((entry, index) => {
      // An estate may run a package that Git does not pin, so only a near miss is a problem.
      entry.packages?.forEach((name, position) => {
        const hint = pinned.includes(name)
          ? ''
          : didYouMean(
              name,
              pinned.filter(other => isNearMiss(name, other)),
            );
        if (hint)
          report(
            ['apis', index, 'packages', position],
            `No package named "${name}" is pinned.${hint}`,
          );
      });
      for (const api of selectApis(apis, selectorOf(entry)))
        for (const { position, message } of missingOutputs(
          entry,
          api.definition,
        ))
          report(['apis', index, 'outputs', position], message);
      const form = entry.form ?? {};
      const definitions = selectApis(apis, selectorOf(entry)).flatMap(api =>
        [api, ...(api.variants ?? [])].flatMap(one => one.definition ?? []),
      );
      for (const { place, message } of findFormProblems(form, definitions))
        report(['apis', index, 'form', ...place], message);
      for (const [path, kind] of Object.entries(form.references ?? {})) {
        const matches = selectApis(apis, kind ?? '');
        if (kind && matches.length !== 1)
          report(
            ['apis', index, 'form', 'references', path],
            describeMiss(kind, matches, apis),
          );
      }
      if (
        entry.expects &&
        selectApis(apis, selectorOf(entry)).some(
          api => !frameworkOf(api).composes,
        )
      ) {
        report(
          ['apis', index, 'expects'],
          `"expects" has no effect: ${entry.kind} is a plain CRD, whose children are not read.`,
        );
      }
    });
    entries.defects.forEach((defect, index) => {
      const { id, record, fixedIn, when } = defect;
      findRecord(['defects', index], record);
      const definitions = defect.apis
        .flatMap(selector => selectApis(apis, selector))
        .map(api => api.definition);
      if (when && definitions.every(definition => definition !== undefined))
        for (const message of describeUnknownFields(when, definitions))
          report(['defects', index, 'when'], message);
      if (!fixedIn) return;
      const path = ['defects', index, 'fixedIn'];
      const own = pins.filter(pin => pin.name === fixedIn.package);
      if (own.length === 0 && pins.some(pin => !pin.dependencyOf)) {
        report(
          [...path, 'package'],
          `No package named "${fixedIn.package}" is pinned.${didYouMean(
            fixedIn.package,
            pinned,
          )}`,
        );
      }
      const problem = describeSinceProblem(defect, own, pinHistories);
      if (problem) report([...path, 'since'], problem);
      for (const pin of own.filter(
        ({ image }) =>
          fixedIn.versions && isExact(image) && !hasFix(image, fixedIn),
      )) {
        report(
          [...path, 'versions'],
          `${pin.path} pins ${pin.name} at ${shortVersion(pin.image)}, which is not listed as fixing "${id}". An estate on that pin counts as unfixed: list it if it has the fix.`,
        );
      }
    });
    entries.narrowings.forEach(({ record, because }, index) => {
      findRecord(['narrowings', index], record);
      if (because && !defectIds.includes(because)) {
        report(
          ['narrowings', index, 'because'],
          `No defect has the id "${because}".${didYouMean(because, defectIds)}`,
        );
      }
    });
    entries.links?.forEach(({ record, api }, index) => {
      findRecord(['links', index], record);
      const matches = selectApis(apis, api);
      if (matches.length !== 1)
        report(['links', index, 'api'], describeMiss(api, matches, apis));
    });
    entries.cautions?.forEach(({ record: id, quote }, index) => {
      const record = findRecord(['cautions', index], id);
      if (
        quote &&
        record?.stage === 'open' &&
        record.cautions?.every(({ text }) => !containsLoosely(text, quote))
      )
        report(
          ['cautions', index, 'quote'],
          `No caution in ${record.id} has these words. Correct them, or remove the entry.`,
        );
    });
    entries.proofs.forEach((proof, index) => {
      const record = findRecord(['proofs', index], proof.record);
      if (
        record &&
        !record.criteria.some(criterion => criterion.number === proof.criterion)
      ) {
        report(
          ['proofs', index, 'criterion'],
          `${record.id} has no criterion ${proof.criterion}.`,
        );
      }
    });
  });
}
