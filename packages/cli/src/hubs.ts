import {
  estateAsHub,
  HUB_PLAN,
  hubReadingOf,
  loadSnapshot,
  readLiveEstate,
  type EstateReading,
  type Hub,
  type HubContext,
} from 'api-readiness-engine';
import { describeUnreadable, hidden, type NamedReading } from './inputs';
import { CommandError, warn, type Io } from './io';
import type { HubOptions } from './options';
import { transportTo } from './transports';

const readHub = (
  { name, snapshot }: NonNullable<HubOptions['hub']>[number],
  kubeconfig: string | undefined,
  io: Io,
): Promise<EstateReading> =>
  snapshot
    ? loadSnapshot(snapshot, HUB_PLAN)
    : readLiveEstate({
        transport: transportTo(name, kubeconfig, io),
        plan: HUB_PLAN,
      });

/** Reads each `--hub`, and gives for an estate the other clusters that may deliver to it. */
export async function readHubs(
  options: HubOptions,
  estates: NamedReading[],
  io: Io,
): Promise<(estate: string) => HubContext> {
  const { hub = [], destination = [] } = options;
  const isEstate = (name: string) => estates.some(one => one.name === name);
  for (const { estate, value } of destination)
    if (!isEstate(estate))
      throw new CommandError(
        `--destination ${estate}=${value}: no estate has that name.`,
      );
  const destinationsOf = (name: string) =>
    destination.filter(({ estate }) => estate === name).map(one => one.value);

  const hubs: Hub[] = estates.map(estate =>
    estateAsHub(estate.name, destinationsOf(estate.name), hubReadingOf(estate)),
  );
  for (const source of hub) {
    const { name } = source;
    if (hubs.some(other => other.name === name))
      throw new CommandError(
        `--hub ${name}: an estate or another hub has that name. An estate's Applications are read anyway.`,
      );
    const reading = await readHub(source, options.kubeconfig, io);
    const found = hubReadingOf(reading);
    if ('error' in reading)
      warn(io, describeUnreadable(hidden({ ...reading, name }, options)));
    else if (!found.deliverers)
      warn(io, `The Applications on ${name} cannot be listed.`);
    hubs.push({ ...found, name });
  }
  return estate => ({
    hubs: hubs.filter(({ name }) => name !== estate),
    destinations: destinationsOf(estate),
  });
}
