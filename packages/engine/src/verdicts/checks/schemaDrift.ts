import {
  isStuck,
  nextStep,
} from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf } from '../../ecosystems';
import { deliveryStep } from '../../ecosystems/delivery/wording';
import {
  immutableDifferences,
  type ApiDefinition,
} from '../../model/definitions';
import { definedFor } from '../../repository/apiIdentity';
import { unique } from '../../util/json/values';
import { listOf } from '../../util/strings/phrases';
import { diagnoseSetup } from '../diagnoseSetup';
import type { Check, CheckContext } from '../types';
import { definitionEvents } from './definitionEvents';
import { installStep, isStarting } from './packageSteps';

type Sides = [inGit: ApiDefinition, onEstate: ApiDefinition];

function sidesOf(context: CheckContext): Sides | undefined {
  const { api, installed } = context;
  // Without the rendered overlay or chart, the schema that the estate should have is not known.
  if (
    api.failedRenders?.some(
      ({ estate }) => !estate || estate === context.estate,
    )
  )
    return undefined;
  const inGit = definedFor(api, context.estate)?.definition;
  // A derived CRD has fields that its source does not.
  return inGit && installed?.definition.type === api.type
    ? [inGit, installed.definition]
    : undefined;
}

const fixedDifferences = ([inGit, onEstate]: Sides) =>
  immutableDifferences(onEstate, inGit).map(
    ({ path, from, to }) => `its ${path} is ${from} where Git has ${to}`,
  );

function versionDifferences(sides: Sides): string[] {
  const [inGit, onEstate] = sides.map(({ servedSchemas }) => servedSchemas);
  return unique([...Object.keys(inGit), ...Object.keys(onEstate)]).flatMap(
    version => {
      if (inGit[version] === onEstate[version]) return [];
      if (!onEstate[version]) return `${version} is not served`;
      return inGit[version]
        ? `${version} has other fields or rules`
        : `${version} is served, and is not in Git`;
    },
  );
}

export function schemaDifferences(context: CheckContext): string[] {
  const sides = sidesOf(context);
  return sides
    ? [...fixedDifferences(sides), ...versionDifferences(sides)]
    : [];
}

/** The step when no GitOps object is about to apply the definition. */
function applyStep(context: CheckContext) {
  const { api, packages, team } = context;
  const failed = packages
    .configurationsOf(api)
    .filter(state => state.troubles.length > 0 && !isStarting(state, context));
  if (failed.length > 0) return installStep(failed, context);
  const sides = sidesOf(context);
  const path = (definedFor(api, context.estate) ?? api).location?.path;
  return nextStep(
    team,
    sides && fixedDifferences(sides).length > 0
      ? `put the scope and names back in ${path}, and offer the change as a new API. They cannot change once it is installed.`
      : `apply ${path} to this estate. Until then, requests follow the estate's schema.`,
  );
}

/** Drift with a stuck delivery is reported by `deliveryStuck`. */
export const schemaDrift: Check = context => {
  const { api, deliveries, team } = context;
  const differences = schemaDifferences(context);
  if (differences.length === 0) return [];
  const delivery = deliveries.ofDefinition(api);
  if (delivery && isStuck(delivery)) return [];
  const waiting = deliveryStep(delivery, team, 'the definition');
  return [
    {
      code: 'schema-drift',
      effect: 'notice',
      message: `The estate's schema differs from the one in Git: ${listOf(differences)}.${waiting ? ' A rollout is under way.' : ''}`,
      delivery: waiting && delivery,
      ...(waiting ?? applyStep(context)),
    },
  ];
};

/** A definition stays Established when the update of its CRD is refused. */
export const staleCrd: Check = context => {
  const { installed, view } = context;
  const served = installed && view.crdSchemasOf(installed.definition);
  if (!served) return [];
  const { definition } = installed;
  const { staleVersions, definitionName } = frameworkOf(definition);
  const stale = staleVersions?.(definition, served) ?? [];
  if (stale.length === 0) return [];
  const details = definitionEvents(definition, view);
  return [
    {
      code: 'schema-drift',
      effect: 'notice',
      message: `The CRD that the estate serves differs from its ${definitionName} in ${listOf(stale)}.`,
      ...diagnoseSetup(
        details,
        {
          otherwise: `${details.length > 0 ? `fix the error that the ${definitionName} reports` : `read the ${definitionName}'s Warning events for why its CRD was not updated`}. Until then, requests follow the CRD.`,
          outcome: `Until the ${definitionName} is accepted, requests follow the CRD.`,
        },
        context,
      ),
    },
  ];
};
