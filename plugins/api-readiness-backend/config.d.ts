import { SchedulerServiceTaskScheduleDefinitionConfig } from '@backstage/backend-plugin-api';
import { HumanDuration } from '@backstage/types';

export interface Config {
  apiReadiness?: {
    /** The repositories with the platform's definitions, pins, records and register. Each has a `url` or a `path`. */
    repositories?: Array<{
      /** The URL of a repository or folder, on the Git host of any Backstage integration. */
      url?: string;
      /** A folder on the backend's disk. */
      path?: string;
      /** The display name. By default, the end of the URL or path. */
      name?: string;
      /** Globs of files to leave out. */
      exclude?: string[];
      /** For estates whose Kustomize overlay or Helm values file is not named after them. */
      overlays?: Array<{
        /** The estate's name. */
        estate: string;
        /** A folder or a values file, from the repository's root. */
        path: string;
      }>;
      /** For a `path`: the folder's web URL, used for links to its files. */
      sourceUrl?: string;
    }>;

    /** GitHub repositories whose issues are records. */
    issues?: Array<{
      /** A repository on a GitHub integration, such as https://github.com/acme/platform. */
      url: string;
      /** Issues with any of these labels are read. */
      labels: string[];
      /** The display name. */
      name?: string;
    }>;

    /** Grafana stacks to ask about Git Sync. A managed resource belongs to the first stack that matches. */
    grafana?: Array<{
      /** The stack's URL. */
      url: string;
      /**
       * The token of a service account that may read connections and repositories.
       * @visibility secret
       */
      token: string;
      /** On Grafana Cloud, the stack's numeric id. */
      stackId?: number;
      /** Outside Grafana Cloud, the organisation's id. By default, 1. */
      orgId?: number;
      /** The time between reads, at least 10 seconds. By default, a minute. */
      interval?: HumanDuration | string;
      /** Only managed resources on these estates. */
      estates?: string[];
      /** Only managed resources in these Kubernetes namespaces. */
      namespaces?: string[];
      /** Only managed resources with one of these as `providerConfigRef.name`. */
      providerConfigs?: string[];
    }>;

    /** Whether this backend serves requests, watches Git and the estates, or does both. By default, both. */
    role?: 'both' | 'serve' | 'watch';

    /** How many threads watch and judge the estates. With 0, the main thread does. By default, 2, or 1 with fewer than three cores. */
    workers?: number;

    /** Users and groups who may see, request and review everything, such as group:default/platform. */
    admins?: string[];

    /** The team that each namespace belongs to. The first match wins, and overrules the Namespace's annotation. */
    tenants?: Array<{
      /** The team's entity reference. */
      owner: string;
      /** The team's namespaces. */
      namespaces: string[];
    }>;

    /** Leaves every decision to the permission policy: its ALLOW then allows everything. By default, false. */
    policyOnly?: boolean;

    evidence?: {
      /** Days to keep ended failures, past verdicts and requests. By default, 90. */
      retentionDays?: number;
      /** How many failures are kept, not counting pinned ones. By default, 10,000. */
      maxItems?: number;
      /** Regular expressions for identifiers to hide in exports, beyond the built-in ones. */
      mask?: string[];
    };

    notifications?: {
      /** Whether to send notifications. By default, true. */
      enabled?: boolean;
      /** How long a change must last before owners are notified. By default, a minute. */
      settle?: HumanDuration | string;
      /** Where the portal mounts the plugin's page. By default, /api-readiness. */
      pagePath?: string;
    };

    /** The clusters. Each has exactly one of `cluster`, `kubeconfig`, `inCluster` and `snapshot`. */
    estates?: Array<{
      /** The estate's name, under which its history is stored. */
      name: string;
      /** A cluster of Backstage's Kubernetes plugin, reached with that plugin's credentials. */
      cluster?: string;
      kubeconfig?: {
        /** By default, where kubectl looks. */
        path?: string;
        /** By default, the current context. */
        context?: string;
      };
      /** The cluster that the backend runs in, reached as its ServiceAccount. */
      inCluster?: boolean;
      /** A file or folder that `kubectl get` or `api-readiness snapshot` wrote. */
      snapshot?: string;
      /** Also try each request on this live estate, as a server-side dry run. It needs create and patch permission. */
      dryRun?: boolean;
      /** The estate's earlier names. Data stored under them moves to the current name. */
      formerNames?: string[];
      /** What Argo CD calls this cluster, as names or server URLs. Its `name` and its kubeconfig's server always match. By default, `cluster`. */
      destinations?: string[];
      /** Where pull requests for this estate go. Without it, the requester gets the manifest. */
      requests?: {
        /** A repository on a GitHub or GitLab integration, such as https://github.com/acme/gitops. */
        url: string;
        /** The estate's folder in that repository. By default, the folder that Git shows it applies, or else the root. */
        path?: string;
        /** The branch to merge into. By default, the repository's default branch. */
        branch?: string;
      };
    }>;

    /** Clusters that are no estates, and whose Argo CD manages estates. Each has exactly one of `cluster`, `kubeconfig`, `inCluster` and `snapshot`. */
    hubs?: Array<{
      /** The name by which messages refer to the hub. */
      name: string;
      /** A cluster of Backstage's Kubernetes plugin. */
      cluster?: string;
      kubeconfig?: {
        /** By default, where kubectl looks. */
        path?: string;
        /** By default, the current context. */
        context?: string;
      };
      /** The cluster that the backend runs in. */
      inCluster?: boolean;
      /** A file or folder that `kubectl get` or `api-readiness snapshot --hub` wrote. */
      snapshot?: string;
    }>;

    /** Regular expressions for text to redact, beyond the built-in kinds of secret. */
    redact?: string[];
    /**
     * Confirms patterns in `redact` that would erase much of the stored evidence, comments and history. The log
     * gives their ids.
     */
    confirmRedact?: string[];

    /** How often the repositories are read. By default, every minute. */
    schedule?: SchedulerServiceTaskScheduleDefinitionConfig;
  };
}
