import { SchedulerServiceTaskScheduleDefinitionConfig } from '@backstage/backend-plugin-api';

export interface Config {
  apiReadiness?: {
    catalog?: {
      /** The catalog namespace of the entities. By default `api-readiness`. */
      namespace?: string;
      /** The owner of estates, and of APIs that have no owner in Git. By default `group:default/platform`. */
      defaultOwner?: string;
      /**
       * Whether to create an empty `Group` or `User` for an API's owner that is not in the catalog. A
       * real entity replaces it. By default false.
       */
      placeholderOwners?: boolean;
      /** Whether each API gets a request template. Turn it off in a portal without the scaffolder. */
      templates?: boolean;
      /**
       * Whether the templates' Create button waits until the portal's backend can be reached. Needs
       * the new frontend system. By default false.
       */
      formDecorators?: boolean;
      /** A `Resource` for each instance. Anyone who can read the catalog then sees instances' names and namespaces. */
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
