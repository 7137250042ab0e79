# yaml-language-server: $schema=../../packages/engine/register.schema.json
version: 1

apis:
  - kind: GrafanaProvisioningConnection
    owner: group:default/observability
    packages: [provider-grafana]
    expects: [ConnectionV0Alpha1, ExternalSecret]
  - kind: GrafanaProvisioningRepository
    owner: group:default/observability
    packages: [provider-grafana]
    expects: [RepositoryV0Alpha1]
  - kind: GrafanaStack
    tags: [monitoring, dashboards]
    owner: group:default/observability
    packages: [provider-grafana]
  - kind: PostgresDatabase
    tags: [database, sql]
    links:
      - { title: PostgreSQL manual, url: 'https://www.postgresql.org/docs/' }
    owner: group:default/data-services
    graceMinutes: 60
    objectives: { requestable: 99, worked: 90, readyMinutes: 30 }
    outputs:
      - { field: status.endpoint, label: Endpoint }
      - { field: status.port, label: Port }
    form:
      presets:
        - name: Small
          description: For development and tests.
          values: { spec.sizeGb: 10 }
        - name: Large
          description: For a service in production.
          values: { spec.sizeGb: 200 }
  - kind: MessageQueue
    owner: group:default/platform
  - kind: PreviewEnvironment
    title: Pull request preview
    lifecycle: experimental
    owner: group:default/platform
  - kind: WebService
    owner: group:default/platform
    form:
      advanced: [spec.port]
      labels: { spec.image: Container image, spec.replicas: Copies }
  # Its CRD comes with the gateway, so it is on the estates and not in this repository.
  - kind: SecurityPolicy
    group: gateway.envoyproxy.io
    summary: Puts sign-in and access rules in front of a route on the gateway.
    owner: group:default/platform
    controller: { serviceAccount: edge/policy-sync, verbs: [update] }

defects:
  - id: key-by-reference
    title: Grafana Cloud refuses a private key passed by reference
    vendor: Grafana Cloud
    apis: [GrafanaProvisioningConnection]
    record: PLAT-31
    evidence: observed
    date: 2026-09-08
    upstream: { status: wont-file }
    effect: blocks
    signature: identity type access-policy not allowed
    explanation: >-
      The 403 blames the caller, but every caller gets it, so new permissions will not help.
      What Grafana refuses is the way that the key is passed.
    fixedIn:
      package: function-grafana
      versions:
        - sha256:b519971707be260622cea74505115e07a94a1ad32609184bde7536a22c60a492
        - sha256:ca580a9b033882e2e7f859778a010e6a16bdbe67fdc16c8fbdd1e3e561bb0198

  - id: sync-interval-floor
    title: Sync intervals under 300 seconds are silently raised
    vendor: Grafana Cloud
    apis: [GrafanaProvisioningRepository]
    record: PLAT-31
    evidence: observed
    date: 2026-09-08
    upstream: { status: filed }
    effect: notice
    when: self.spec.sync.intervalSeconds < 300
    explanation: Grafana syncs every 300 seconds, while the cluster goes on showing the number that you asked for.

  - id: webhook-secret-by-reference
    title: A webhook secret would be refused as the private key was
    vendor: Grafana Cloud
    apis: [GrafanaProvisioningRepository]
    evidence: inferred
    date: 2026-09-15
    upstream: { status: not-filed }
    effect: blocks
    when: has(self.spec.webhookSecretRef)
    explanation: It can only be passed by reference. Leave webhookSecretRef out, and rely on the sync interval.

narrowings:
  - id: key-in-composed-connection
    title: The composed connection holds the private key
    apis: [GrafanaProvisioningConnection]
    record: PLAT-31
    rule: Only a Secret may hold a credential.
    summary: >-
      Whoever can read the composed connection in your namespace can read the key.
      Your request still must not contain it.
    status: permanent
    date: 2026-09-09
    because: key-by-reference
    rejected:
      - Wait until the provider can read the key from a Secret.
      - Stop offering Git Sync.
    exposes:
      { group: oss.grafana.m.crossplane.io, resource: connectionv0alpha1s }
    revisit: When a live trial shows that Grafana Cloud accepts a reference.
    reviewEveryDays: 90

  - id: no-short-sync
    title: Dashboards may lag Git by five minutes
    apis: [GrafanaProvisioningRepository]
    rule: A merged change is live within a minute.
    summary: After a merge, wait for the next sync before you look for your change.
    status: temporary
    date: 2026-09-10
    because: sync-interval-floor
    rejected:
      - Trigger a sync from every pipeline, which needs a Grafana token in each.
    revisit: When Grafana Cloud answers our report.

proofs:
  - { record: PLAT-31, criterion: 3, api: GrafanaProvisioningConnection }
  - { record: PLAT-36, criterion: 2, api: MessageQueue }
