import { SchedulerServiceTaskScheduleDefinitionConfig } from '@backstage/backend-plugin-api';

export interface Config {
  apiReadiness?: {
    catalog?: {
      /** The catalog namespace of the entities. By default `api-readiness`. */
      namespace?: string;
      /** The owner of estates, and of APIs for which Git names none. By default `group:default/platform`. */
      defaultOwner?: string;
      /** Whether an API's owner that the catalog lacks gets an empty `Group` or `User`, until a real one comes. By default false. */
      placeholderOwners?: boolean;
      /** Whether each API gets a request template. Turn it off in a portal without the scaffolder. */
      templates?: boolean;
      /** Whether the templates hold Create until the portal can be reached. It needs the new frontend system. By default false. */
      formDecorators?: boolean;
      /** A `Resource` for each instance. Whoever reads the catalog then sees their names and namespaces. */
      instances?: {
        /** Whether instances get entities. By default false. */
        enabled?: boolean;
        /** Only the instances of these APIs, each as `<plural>.<group>`. By default, all. */
        apis?: string[];
        /** Only the instances in these Kubernetes namespaces. By default, all instances, including cluster-scoped ones. */
        namespaces?: string[];
      };
      /** How often the entities are brought up to date. By default, every 30 seconds. */
      schedule?: SchedulerServiceTaskScheduleDefinitionConfig;
    };
  };
}
