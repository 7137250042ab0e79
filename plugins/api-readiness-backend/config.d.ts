import { SchedulerServiceTaskScheduleDefinitionConfig } from '@backstage/backend-plugin-api';
import { HumanDuration } from '@backstage/types';

export interface Config {
  apiReadiness?: {
    /** Where the platform's definitions, pins, records and register are. Each has a `url` or a `path`. */
    repositories?: Array<{
      /** A tree on the Git host of any Backstage integration. */
      url?: string;
      /** A folder on the backend's disk. */
      path?: string;
      /** What the portal calls it. By default, the end of its URL or path. */
      name?: string;
      /** Globs of files to leave out. */
      exclude?: string[];
      /** For estates whose Kustomize overlay or Helm values file is not named after them. */
      overlays?: Array<{
        estate: string;
        /** A folder or a values file, from the repository's root. */
        path: string;
      }>;
      /** For a `path`: the URL that its files' paths are added to, to link to their source. */
      sourceUrl?: string;
    }>;

    /** GitHub repositories whose issues are records. */
    issues?: Array<{
      /** A repository on a GitHub integration, such as https://github.com/acme/platform. */
      url: string;
      /** An issue with any of these is read. */
      labels: string[];
      /** What the portal calls this source. */
      name?: string;
    }>;

    /** Grafana stacks to ask about Git Sync. A managed resource belongs to the first that matches it. */
    grafana?: Array<{
      url: string;
      /**
       * Of a service account that may read connections and repositories.
       * @visibility secret
       */
      token: string;
      /** On Grafana Cloud, the stack's numeric id. */
      stackId?: number;
      /** Elsewhere, the organisation's. By default, 1. */
      orgId?: number;
      /** Between two reads. By default, a minute. */
      interval?: HumanDuration | string;
      /** Only managed resources on these estates. */
      estates?: string[];
      /** Only those in these Kubernetes namespaces. */
      namespaces?: string[];
      /** Only those with one of these as `providerConfigRef.name`. */
      providerConfigs?: string[];
    }>;

    /** Users and groups who may see, request and review everything, such as group:default/platform. */
    admins?: string[];

    /** The team that each namespace belongs to. The first match wins, and comes before the Namespace's own annotation. */
    tenants?: Array<{ owner: string; namespaces: string[] }>;

    /** Leaves every decision to the permission policy: its ALLOW then allows everything. By default, false. */
    policyOnly?: boolean;

    evidence?: {
      /** How long failures that have ended, past verdicts and requests are kept. By default, 90. */
      retentionDays?: number;
      /** How many failures are kept, beside the pinned ones. By default, 10,000. */
      maxItems?: number;
      /** Regular expressions for identifiers to hide in exports, beyond the built-in ones. */
      mask?: string[];
    };

    notifications?: {
      /** By default, true. */
      enabled?: boolean;
      /** How long a change must last before owners hear of it. By default, a minute. */
      settle?: HumanDuration | string;
      /** Where the portal mounts the plugin's page. By default, /api-readiness. */
      pagePath?: string;
    };

    /** The Kubernetes control planes. Each has one of `cluster`, `kubeconfig`, `inCluster` and `snapshot`. */
    estates?: Array<{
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
      /** Names that it had before. What is stored under them is moved to this one. */
      formerNames?: string[];
      /** Where pull requests for this estate go. Without it, the requester gets the manifest. */
      requests?: {
        /** A repository on a GitHub or GitLab integration, such as https://github.com/acme/gitops. */
        url: string;
        /** The estate's folder in it. By default, its top. */
        path?: string;
        /** The branch to merge into. By default, the repository's. */
        branch?: string;
      };
    }>;

    /** Regular expressions for text to redact, beyond the built-in kinds of secret. */
    redact?: string[];
    /** The ids, from the log, of the patterns in `redact` that may erase much of the stored evidence, comments and history. */
    confirmRedact?: string[];

    /** How often the repositories are read. By default, every minute. */
    schedule?: SchedulerServiceTaskScheduleDefinitionConfig;
  };
}
