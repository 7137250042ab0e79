// Whether the kinds that an API starts composing would work on an estate.
import {
  nextStep,
  type Change,
  type Finding,
  type Readiness,
} from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf } from '../ecosystems';
import { isServed } from '../ecosystems/served';
import type { EstateView } from '../model/EstateView';
import { kindKey, type GroupKind } from '../model/kinds';
import type { PlatformApi } from '../repository/types';
import { unique } from '../util/json/values';
import { listOf } from '../util/strings/phrases';
import { about, AUTHOR, notChecked, type Sides } from './sides';
import { stepFor, type Doubt } from './verdictChanges';

const KIND_FAULTS = new Set<Finding['code']>([
  'kind-unserved',
  'compose-denied',
  'scope-mismatch',
]);

interface Options {
  api: PlatformApi;
  estate?: string;
  started: GroupKind[];
  readiness: Sides<Readiness>;
  /** The estate after the change. */
  view: EstateView;
  doubtOf: Doubt;
}

/** The faults that do not block. Instances are healthy only because they have yet to meet the new kind, so they prove nothing. */
function faultsOf({
  api,
  started,
  readiness,
  view,
}: Options): Pick<Finding, 'code' | 'message' | 'next' | 'step'>[] {
  const known = new Set(
    readiness.before.findings.map(({ message }) => message),
  );
  const found = readiness.after.findings.filter(
    ({ code, effect, message }) =>
      KIND_FAULTS.has(code) &&
      effect !== 'blocks' &&
      !known.has(message) &&
      started.some(({ kind }) => message.includes(kind)),
  );
  const { unservedKinds, essentialKinds, definitionName } = frameworkOf(api);
  const unserved = unservedKinds
    ? []
    : started.filter(kind => isServed(kind, view, essentialKinds) === false);
  if (unserved.length === 0) return found;
  const names = listOf(unserved.map(kindKey));
  return [
    {
      code: 'kind-unserved',
      message: `This estate does not serve ${names}, so the ${definitionName} would not be accepted.`,
      ...nextStep(AUTHOR, `have the CRD of ${names} installed first.`),
    },
  ];
}

export function newKindChanges(options: Options): Change[] {
  const { api, estate, started, readiness, view, doubtOf } = options;
  const subject = about(api, estate);
  const faults = faultsOf(options).map((fault): Change => {
    const doubt = doubtOf(fault);
    return doubt
      ? notChecked(`${fault.message} ${doubt}`, subject)
      : {
          code: 'kind-refused',
          effect: 'breaks',
          ...subject,
          message: `Instances that get a newly composed kind would fail. ${fault.message}`,
          ...stepFor(fault),
        };
  });
  const isReported = readiness.after.findings.some(
    ({ code }) => code === 'kind-unserved',
  );
  const unknown = unique(
    started
      .filter(
        kind =>
          estate &&
          !isReported &&
          isServed(kind, view, frameworkOf(api).essentialKinds) === undefined,
      )
      .map(kindKey),
  );
  if (unknown.length === 0) return faults;
  return [
    ...faults,
    notChecked(
      `This API would compose ${listOf(unknown)}. Whether the estate serves ${unknown.length > 1 ? 'those kinds' : 'that kind'} was not checked.`,
      subject,
    ),
  ];
}
