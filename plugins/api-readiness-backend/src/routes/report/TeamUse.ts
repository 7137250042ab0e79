import type {
  Report,
  ReportQuery,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Access } from '../../permissions/Access';
import type { Teams } from '../../permissions/Teams';
import { matching } from '../../state/filter';
import type { InstanceStore } from '../../state/InstanceStore';

/** Which teams have an API's instances. */
export class TeamUse {
  constructor(
    private readonly instances: InstanceStore,
    private readonly teams: Teams,
  ) {}

  async of(
    { api, estate }: ReportQuery,
    access: Access,
  ): Promise<Pick<Report, 'teams' | 'teamsWithheld'>> {
    if (api === undefined) return {};
    const readable = access.readableRows({ api, estate });
    const { estates } = await this.teams.ownership();
    const counts = await this.instances.countByNamespace(
      matching({ api, estate }, [
        { column: 'estate', values: estates },
        readable,
      ]),
    );
    const teams = await this.teams.teamsOf(counts);
    const holders = counts.map(({ namespace, count }, index) => ({
      team: teams[index],
      namespace: teams[index] ? undefined : namespace,
      instances: count,
    }));
    return {
      teams: [
        ...Map.groupBy(
          holders,
          holder => holder.team ?? holder.namespace,
        ).values(),
      ]
        .map(own => ({
          ...own[0],
          instances: own.reduce((sum, { instances }) => sum + instances, 0),
        }))
        .sort((a, b) => b.instances - a.instances),
      teamsWithheld: readable && true,
    };
  }
}
