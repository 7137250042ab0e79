import {
  isStuck,
  nextStep,
} from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf } from '../../ecosystems';
import { deliveryStep } from '../../ecosystems/delivery/wording';
import { unique } from '../../util/json/values';
import { listOf } from '../../util/strings/phrases';
import type { Check, CheckContext } from '../types';
import { definitionEvents } from './definitionEvents';

const variantOf = ({ api, estate }: CheckContext) =>
  api.variants?.find(variant => variant.estate === estate);

export function schemaDifferences(context: CheckContext): string[] {
  const { api, installed } = context;
  // Without the rendered overlay or chart, the schema that the estate should have is not known.
  if (
    api.failedRenders?.some(
      ({ estate }) => !estate || estate === context.estate,
    )
  )
    return [];
  const own = variantOf(context);
  const shared = api.isOnlyInOverlays ? undefined : api.definition;
  const inGit = api.location && (own?.definition ?? shared)?.servedSchemas;
  const onEstate = installed?.definition.servedSchemas;
  // A derived CRD has fields that its source does not.
  if (!inGit || !onEstate || installed.definition.type !== api.type) return [];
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
      ...(waiting ??
        nextStep(
          team,
          `apply ${(variantOf(context) ?? api).location?.path} to this estate. Until then, requests follow the estate's schema.`,
        )),
    },
  ];
};

/** A definition stays Established when the update of its CRD is refused. */
export const staleCrd: Check = ({ installed, view, team }) => {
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
      ...nextStep(
        team,
        `read the ${definitionName}'s Warning events for why its CRD was not updated. Until then, requests follow the CRD.`,
      ),
      details: details.length > 0 ? details : undefined,
    },
  ];
};
