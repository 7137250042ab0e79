import { SchedulerServiceTaskScheduleDefinitionConfig } from '@backstage/backend-plugin-api';
import { HumanDuration } from '@backstage/types';

export interface Config {
  apiReadiness?: {
    repositories?: Array<{
      url?: string;
      path?: string;
      name?: string;
      exclude?: string[];
      sourceUrl?: string;
    }>;
    issues?: Array<{
      url: string;
      labels: string[];
      name?: string;
    }>;
    grafana?: Array<{
      url: string;
      token: string;
      stackId?: number;
      orgId?: number;
      interval?: HumanDuration | string;
      estates?: string[];
      namespaces?: string[];
      providerConfigs?: string[];
    }>;

    evidence?: {
      retentionDays?: number;
      maxItems?: number;
      mask?: string[];
    };

    notifications?: {
      enabled?: boolean;
      settle?: HumanDuration | string;
      pagePath?: string;
    };
    estates?: Array<{
      name: string;
      cluster?: string;
      kubeconfig?: {
        path?: string;
        context?: string;
      };
      inCluster?: boolean;
      snapshot?: string;
      dryRun?: boolean;
      requests?: {
        url: string;
        path?: string;
        branch?: string;
      };
    }>;
    redact?: string[];
    schedule?: SchedulerServiceTaskScheduleDefinitionConfig;
  };
}
