import { SchedulerServiceTaskScheduleDefinitionConfig } from '@backstage/backend-plugin-api';

export interface Config {
  apiReadiness?: {
    catalog?: {
      /** The catalog namespace of the entities. By default `api-readiness`, where they can collide with nothing. */
      namespace?: string;
      /** The owner of estates, and of APIs for which Git names none. By default `group:default/platform`. */
      defaultOwner?: string;
      /** Whether each API gets a request template. Turn it off in a portal without the scaffolder. */
      templates?: boolean;
      /** How often the entities are brought up to date. By default, every 30 seconds. */
      schedule?: SchedulerServiceTaskScheduleDefinitionConfig;
    };
  };
}
