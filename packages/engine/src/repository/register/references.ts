import {
  shortVersion,
  type Pin,
  type Problem,
} from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf } from '../../ecosystems';
import { hasFix, isExact } from '../../model/images';
import type { PinHistory } from '../../model/pinHistory';
import {
  containsLoosely,
  didYouMean,
  isNearMiss,
} from '../../util/strings/phrases';
import type { ListedApi } from '../apiIdentity';
import type { ParsedRecord } from '../records/types';
import { missingOutputs } from './outputs';
import { findFormProblems } from './form';
import type { ParsedRegister } from './parse';
import { collect, describeMiss } from './problems';
import { selectApis, selectorOf, selectRecord } from './selectors';
import { describeSinceProblem } from './since';
import { describeUnknownFields } from './unknownFields';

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
