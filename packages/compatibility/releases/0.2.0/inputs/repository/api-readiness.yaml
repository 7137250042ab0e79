version: 1
apis:
  - kind: Bucket
    owner: group:default/storage
    packages: [function-storage]
    expects: [Store]
    graceMinutes: 10
  - kind: Cache
    group: example.org
    owner: storage
    unusable: Withdrawn until spring
    controller: { serviceAccount: system/cache, verbs: [update] }
defects:
  - id: region-refused
    title: The vendor refuses the default region
    apis: [Bucket]
    effect: blocks
    explanation: The region has to be named.
    signature: region is not supported
    fixedIn: { package: function-storage, versions: ['>=1.1.0'] }
    evidence: observed
    upstream: { status: filed, url: https://vendor.example.org/issues/1 }
    vendor: Example Cloud
    record: TASK-1
    date: 2026-09-01
    reviewEveryDays: 30
  - id: large-is-slow
    title: Large buckets are slow to list
    apis: [Bucket.example.org]
    effect: notice
    when: self.spec.sizeGb > 100
    fixedIn: { package: function-storage, affected: ['<2.0.0'] }
    evidence: inferred
  - id: listing-lags
    title: New files are listed late
    apis: [Bucket]
    effect: notice
    estates: [airgap]
    until: 2027-03-01
    fixedIn: { package: function-storage, since: v1.1.0 }
narrowings:
  - id: key-in-store
    title: The store holds its own key
    apis: [buckets.example.org]
    rule: Only a Secret may hold a credential.
    summary: Whoever can read the store can read the key.
    status: temporary
    because: region-refused
    rejected: [Stop offering buckets.]
    revisit: When the vendor takes a reference.
    record: TASK-1
    date: 2026-09-02
    exposes: { group: cloud.example.org, resource: stores }
    reviewEveryDays: 90
  - id: token-in-cache
    title: The cache holds its own token
    apis: [Cache]
    rule: Only a Secret may hold a credential.
    summary: Whoever can read the cache can read the token.
    exposes: { group: example.org, resource: caches }
proofs:
  - { record: TASK-1, criterion: 2, api: Bucket }
links:
  - { record: TASK-1, api: Cache, linked: false }
cautions:
  - { record: TASK-2, quote: before the pin moves, settled: true }
health:
  - apiVersion: lights.example.org/v1
    kind: Beacon
    current: status.lamp == 1
    failed: status.lamp == 2
    inProgress: has(status.warmingSince)
owners:
  '@acme/storage': group:default/storage
setAside: [Ledger]
