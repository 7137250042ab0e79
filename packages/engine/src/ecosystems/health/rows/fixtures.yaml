# Small objects of our own, each with the state of its node. `conditions` holds `Type=Status Reason: message`.
kubernetes:
  - {
      is: ready,
      of: v1 Pod,
      status: { phase: Succeeded },
      conditions: [Ready=False PodCompleted],
    }
  - {
      is: not-ready,
      of: v1 Pod,
      status: { phase: Running },
      conditions: [Ready=False ContainersNotReady],
    }
  - is: error
    of: v1 Pod
    says: no such image
    status:
      {
        phase: Pending,
        containerStatuses:
          [
            {
              state:
                { waiting: { reason: ErrImagePull, message: no such image } },
            },
          ],
      }
  - is: not-ready
    of: v1 Pod
    status:
      {
        phase: Running,
        containerStatuses:
          [{ state: { waiting: { reason: CrashLoopBackOff } } }],
      }
  - { is: exists, of: v1 Service, spec: { type: ClusterIP } }
  - {
      is: not-ready,
      of: v1 Service,
      spec: { type: LoadBalancer },
      status: { loadBalancer: {} },
    }
  - {
      is: not-ready,
      of: apps/v1 DaemonSet,
      status: { desiredNumberScheduled: 2, numberReady: 1 },
    }
  - {
      is: ready,
      of: apps/v1 StatefulSet,
      spec: { replicas: 0 },
      status: { replicas: 0 },
    }
  - { is: not-ready, of: batch/v1 Job, status: { active: 1 } }
  - {
      is: ready,
      of: batch/v1 Job,
      status: { failed: 1, succeeded: 1 },
      conditions: [Complete=True],
    }
  - { is: exists, of: batch/v1 CronJob }
  - is: not-ready
    of: batch/v1 CronJob
    status:
      {
        lastScheduleTime: '2026-09-02T00:00:00Z',
        lastSuccessfulTime: '2026-09-01T00:00:09Z',
      }
  - is: ready
    of: autoscaling/v2 HorizontalPodAutoscaler
    conditions: [AbleToScale=True, ScalingActive=False FailedGetResourceMetric]
  - is: ready
    of: policy/v1 PodDisruptionBudget
    status: { currentHealthy: 1, desiredHealthy: 1 }
    conditions: [DisruptionAllowed=False InsufficientPods]
  - is: error
    of: gateway.networking.k8s.io/v1 Gateway
    conditions: [Accepted=True, Programmed=True]
    status:
      { listeners: [{ conditions: [{ type: ResolvedRefs, status: 'False' }] }] }
clouds:
  - {
      is: not-ready,
      of: ec2.aws.upbound.io/v1 Subnet,
      conditions: [Synced=True ReconcileSuccess],
    }
  - is: not-ready
    of: ec2.aws.upbound.io/v1 Subnet
    conditions:
      [
        'Synced=False ReconcileError: cannot resolve references: referenced field was empty',
      ]
  - is: error
    of: helm.crossplane.io/v1beta1 Release
    says: hook timed out
    conditions: [Synced=True, Ready=False Unavailable]
    status:
      { atProvider: { state: failed, releaseDescription: hook timed out } }
  - is: error
    of: kubernetes.crossplane.io/v1alpha2 Object
    conditions: [Synced=True, Ready=True]
    status:
      {
        atProvider:
          {
            manifest:
              {
                apiVersion: v1,
                kind: PersistentVolumeClaim,
                status: { phase: Lost },
              },
          },
      }
  - is: ready
    of: kubernetes.crossplane.io/v1alpha2 Object
    conditions: [Synced=True, Ready=True]
    status:
      { atProvider: { manifest: { apiVersion: example.org/v1, kind: Note } } }
  - {
      is: ready,
      of: ops.crossplane.io/v1alpha1 CronOperation,
      conditions: [Synced=True],
    }
  - {
      is: ready,
      of: sqs.services.k8s.aws/v1alpha1 Queue,
      conditions: [ACK.ResourceSynced=True, ACK.Terminal=False],
    }
  - {
      is: not-ready,
      of: sqs.services.k8s.aws/v1alpha1 Queue,
      conditions: [ACK.ResourceSynced=False],
    }
  - is: error
    of: sqs.services.k8s.aws/v1alpha1 Queue
    says: AccessDenied
    conditions:
      ['ACK.Recoverable=True: AccessDenied', ACK.ResourceSynced=Unknown]
  - {
      is: not-ready,
      of: sql.cnrm.cloud.google.com/v1beta1 SQLUser,
      conditions: [Ready=False DependencyNotReady],
    }
  - {
      is: error,
      of: sql.cnrm.cloud.google.com/v1beta1 SQLUser,
      conditions: [Ready=False ManagementConflict],
    }
  - {
      is: ready,
      of: karpenter.sh/v1 NodePool,
      conditions: [Ready=True, NodeRegistrationHealthy=Unknown],
    }
delivery:
  - {
      is: exists,
      of: source.toolkit.fluxcd.io/v1 HelmRepository,
      spec: { type: oci },
    }
  - { is: silent, of: source.toolkit.fluxcd.io/v1 HelmRepository }
  - {
      is: paused,
      of: helm.toolkit.fluxcd.io/v2 HelmRelease,
      spec: { suspend: true },
    }
  - is: error
    of: helm.toolkit.fluxcd.io/v2 HelmRelease
    conditions:
      [
        Ready=False RollbackSucceeded,
        Released=False UpgradeFailed,
        Stalled=True RetriesExceeded,
      ]
  - { is: not-ready, of: argoproj.io/v1alpha1 Application }
  - {
      is: ready,
      of: argoproj.io/v1alpha1 Application,
      status: { health: { status: Healthy } },
    }
  - is: error
    of: argoproj.io/v1alpha1 Application
    says: no such path
    status:
      {
        health: { status: Healthy },
        conditions: [{ type: ComparisonError, message: no such path }],
      }
  - {
      is: not-ready,
      of: cert-manager.io/v1 Certificate,
      conditions: [Ready=False DoesNotExist, Issuing=True],
    }
  - {
      is: error,
      of: cert-manager.io/v1 Issuer,
      conditions: [Ready=False ErrGetKeyPair],
    }
  - { is: exists, of: generators.external-secrets.io/v1alpha1 Password }
  - {
      is: ready,
      of: external-secrets.io/v1 ClusterExternalSecret,
      conditions: [NotReady=True, Ready=True],
    }
  - {
      is: ready,
      of: bitnami.com/v1alpha1 SealedSecret,
      conditions: [Synced=True],
    }
services:
  - {
      is: not-ready,
      of: postgresql.cnpg.io/v1 Cluster,
      status: { phase: Failing over },
      conditions: [Ready=False],
    }
  - {
      is: error,
      of: postgresql.cnpg.io/v1 Cluster,
      status: { phase: Unable to create required cluster objects },
    }
  - is: ready
    of: postgresql.cnpg.io/v1 Cluster
    conditions: [Ready=True, LastBackupSucceeded=False LastBackupFailed]
  - {
      is: exists,
      of: postgresql.cnpg.io/v1 ScheduledBackup,
      status: { lastCheckTime: '2026-09-01T00:00:00Z' },
    }
  - {
      is: error,
      of: postgresql.cnpg.io/v1 ScheduledBackup,
      says: no plugin,
      status: { error: no plugin },
    }
  - {
      is: not-ready,
      of: kafka.strimzi.io/v1 Kafka,
      conditions: [NotReady=True Creating],
    }
  - {
      is: error,
      of: kafka.strimzi.io/v1 KafkaTopic,
      conditions: [NotReady=True TopicExistsException],
    }
  - {
      is: ready,
      of: keda.sh/v1alpha1 ScaledObject,
      conditions: [Ready=True, Active=False],
    }
  - {
      is: error,
      of: keda.sh/v1alpha1 ScaledObject,
      conditions: [Ready=True, Fallback=True],
    }
  - {
      is: not-ready,
      of: serving.knative.dev/v1 Service,
      conditions: [Ready=Unknown RevisionMissing],
    }
  - { is: exists, of: monitoring.coreos.com/v1 PodMonitor }
  - {
      is: not-ready,
      of: monitoring.coreos.com/v1 Prometheus,
      conditions: [Available=True, Reconciled=False],
    }
  - {
      is: ready,
      of: grafana.integreatly.org/v1beta1 Grafana,
      status: { stage: complete, stageStatus: success },
    }
  - {
      is: not-ready,
      of: grafana.integreatly.org/v1beta1 GrafanaFolder,
      status: { NoMatchingInstances: true },
    }
general:
  - { is: ready, conditions: [example.org/cache-ready=True] }
  - { is: ready, conditions: [NoErrors=True] }
  - { is: ready, conditions: [Degraded=False] }
  - { is: not-ready, conditions: [Available=True, Degraded=True Starting] }
  - {
      is: error,
      says: bad size,
      conditions: [Ready=True, 'SpecInvalid=True: bad size'],
    }
  - { is: error, conditions: [Advertised=False LookupError] }
  - { is: ready, conditions: [Ready=True, BackupReady=False BackupFailed] }
  - { is: ready, conditions: [CacheReady=True, BackupReady=False Disabled] }
  - {
      is: not-ready,
      conditions: [PodsHealthy=False],
      status: { phase: Running },
    }
  - { is: unknown, conditions: [Created=True] }
  - { is: paused, conditions: [Ready=False, Paused=True] }
  - { is: ready, status: { state: UP_TO_DATE } }
  - { is: not-ready, status: { phase: NotReady } }
  - { is: not-ready, status: { phase: Ready, health: red } }
  - {
      is: error,
      says: disk full,
      status: { phase: CreateFailed, message: disk full },
    }
  - {
      is: not-ready,
      says: no owner,
      status: { applied: false, message: no owner },
    }
  - { is: error, says: too big, status: { errors: [{ message: too big }] } }
  - { is: not-ready, status: { error: waiting for the network } }
  - { is: ready, status: { ready: true, error: '', lastError: an old one } }
  - { is: not-ready, spec: { replicas: 3 }, status: { readyReplicas: 2 } }
  - { is: ready, status: { workersReady: 2/2 } }
  - {
      is: error,
      status: { zones: { east: { state: Active }, west: { state: Rejected } } },
    }
  - {
      is: unknown,
      conditions: [Ready=True],
      status: { tasks: [{ state: Failed }] },
    }
  - {
      is: ready,
      conditions: [Ready=True],
      status: { history: [{ state: Failed }] },
    }
  - { is: unknown, status: { state: 1 } }
  - { is: ready, conditions: [NotificationsConfigured=True] }
  - { is: not-ready, conditions: [NotificationsConfigured=False] }
  - { is: error, conditions: [Ready=True, NotarisationFailed=True] }
  - { is: not-ready, conditions: [NotReady=True] }
  - { is: not-ready, status: { phase: NOTREADY } }
  - { is: not-ready, status: { state: NotFound } }
  - { is: not-ready, status: { state: OutOfSync } }
  - { is: ready, status: { state: Exists } }
  - { is: ready, conditions: [Synced=True Uploaded] }
  - { is: not-ready, conditions: [Synced=True ReconcileSuccess] }
  - { is: not-ready, conditions: [Orphaned=True] }
  - { is: error, conditions: [Ready=True, Layout=True RuleViolations] }
  - { is: ready, conditions: [Ready=True, Layout=True NoViolations] }
  - { is: ready, conditions: [Ready=True, LastAudit=True AuditFailed] }
  - { is: ready, conditions: [PodsHealthy=True, UpgradeAvailable=False] }
  - { is: ready, conditions: [Running=False, Completed=True] }
  - { is: not-ready, conditions: [Running=False, Configured=True] }
  - { is: not-ready, status: { phase: Created, pool: { health: Warn } } }
  - { is: ready, status: { phase: Created, lastPool: { health: Warn } } }
  - { is: error, says: no clay, status: { errorDescription: no clay } }
  - { is: not-ready, status: { phase: Ready, health: yellow } }
  - { is: not-ready, conditions: [Configured=True, Terminating=True] }
  - { is: not-ready, conditions: [Configured=True, Completed=Unknown] }
  - { is: error, conditions: [Complete=True FiringFailed] }
  - {
      is: unknown,
      conditions: [Applied=True],
      status: { kilns: [{ health: Unhealthy }] },
    }
