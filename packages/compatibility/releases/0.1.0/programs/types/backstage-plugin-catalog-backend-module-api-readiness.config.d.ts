import { SchedulerServiceTaskScheduleDefinitionConfig } from '@backstage/backend-plugin-api';

export interface Config {
  apiReadiness?: {
    catalog?: {
      namespace?: string;
      defaultOwner?: string;
      templates?: boolean;
      schedule?: SchedulerServiceTaskScheduleDefinitionConfig;
    };
  };
}
