apiVersion: v1
kind: List
items:
  - apiVersion: apiextensions.crossplane.io/v2
    kind: CompositeResourceDefinition
    metadata:
      name: buckets.example.org
      uid: cdcc23e0-86ca-5001-b85f-48d5fedab607
      generation: 1
      creationTimestamp: 2026-09-27T12:00:00Z
    spec:
      group: example.org
      names:
        kind: Bucket
        plural: buckets
      scope: Namespaced
      versions:
        - name: v1
          served: true
          referenceable: true
          schema:
            openAPIV3Schema:
              type: object
              description: A place for files.
              properties:
                spec:
                  type: object
                  required:
                    - sizeGb
                  properties:
                    sizeGb:
                      type: integer
                      minimum: 1
    status:
      conditions:
        - type: Established
          status: "True"
          reason: Watching
          lastTransitionTime: 2026-09-27T12:00:00Z
  - apiVersion: apiextensions.crossplane.io/v1
    kind: Composition
    metadata:
      name: bucket
      uid: f542eee9-d5fc-49b7-781a-7db05e951b2f
      generation: 1
      creationTimestamp: 2026-09-27T12:00:00Z
    spec:
      compositeTypeRef:
        apiVersion: example.org/v1
        kind: Bucket
      mode: Pipeline
      pipeline:
        - step: render
          functionRef:
            name: function-storage
  - apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: caches.example.org
      uid: 47eb868d-7d58-da8b-882a-d1d7a3dd8c36
      generation: 1
      creationTimestamp: 2026-09-27T12:00:00Z
    spec:
      group: example.org
      names:
        kind: Cache
        plural: caches
      scope: Namespaced
      versions:
        - name: v1
          served: true
          storage: true
          subresources:
            status: {}
          schema:
            openAPIV3Schema:
              type: object
              properties:
                spec:
                  type: object
                status:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
    status:
      conditions:
        - type: Established
          status: "True"
          reason: Watching
          lastTransitionTime: 2026-09-27T12:00:00Z
  - apiVersion: pkg.crossplane.io/v1
    kind: Function
    metadata:
      name: function-storage
      uid: 6bfc54da-26c4-078f-0d85-ce27a10f931c
      generation: 1
      creationTimestamp: 2026-09-27T12:00:00Z
    spec:
      package: registry.example.org/function-storage:v1.1.0
    status:
      conditions:
        - type: Installed
          status: "True"
          reason: ActivePackageRevision
          lastTransitionTime: 2026-09-27T12:00:00Z
        - type: Healthy
          status: "True"
          reason: HealthyPackageRevision
          lastTransitionTime: 2026-09-27T12:00:00Z
  - apiVersion: pkg.crossplane.io/v1
    kind: FunctionRevision
    metadata:
      name: function-storage-99ff0a1e3ae3
      uid: 26a38e6f-b5e0-654c-839e-ecc0d1ebe108
      generation: 1
      creationTimestamp: 2026-09-27T12:00:00Z
      labels:
        pkg.crossplane.io/package: function-storage
    spec:
      image: registry.example.org/function-storage:v1.1.0
      desiredState: Active
    status:
      conditions:
        - type: RevisionHealthy
          status: "True"
          reason: HealthyPackageRevision
          lastTransitionTime: 2026-09-27T12:00:00Z
        - type: RuntimeHealthy
          status: "True"
          reason: HealthyPackageRevision
          lastTransitionTime: 2026-09-27T12:00:00Z
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: cache
      uid: 9cb7e4b1-e350-b1bf-5546-ed6dd5526215
      generation: 1
      creationTimestamp: 2026-09-27T12:00:00Z
    rules:
      - apiGroups:
          - example.org
        resources:
          - caches
          - caches/status
        verbs:
          - get
          - list
          - watch
          - update
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: cache
      uid: e4175c70-2bc7-5d4e-1268-6fee5a548bb4
      generation: 1
      creationTimestamp: 2026-09-27T12:00:00Z
    subjects:
      - kind: ServiceAccount
        namespace: system
        name: cache
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: cache
  - apiVersion: example.org/v1
    kind: Cache
    metadata:
      name: pages
      namespace: team
      uid: 0aefbdfc-5870-ecbd-c85d-fff33b1bc789
      generation: 1
      creationTimestamp: 2026-09-27T12:00:00Z
    spec: {}
    status:
      conditions:
        - type: Ready
          status: "True"
          reason: Available
          lastTransitionTime: 2026-09-27T12:00:00Z
  - apiVersion: example.org/v1
    kind: Bucket
    metadata:
      name: logs
      namespace: team
      uid: 1d48278d-7e78-723b-79d1-c9ba20498cc7
      generation: 1
      creationTimestamp: 2026-09-27T12:00:00Z
    spec:
      sizeGb: 10
      crossplane:
        resourceRefs:
          - apiVersion: cloud.example.org/v1
            kind: Store
            name: logs
    status:
      conditions:
        - type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: 2026-09-27T12:00:00Z
        - type: Ready
          status: "True"
          reason: Available
          lastTransitionTime: 2026-09-27T12:00:00Z
  - apiVersion: cloud.example.org/v1
    kind: Store
    metadata:
      name: logs
      namespace: team
      uid: aa727f9e-72b5-cacf-1282-40fe7f4a3a94
      generation: 1
      creationTimestamp: 2026-09-27T12:00:00Z
    status:
      conditions:
        - type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: 2026-09-27T12:00:00Z
        - type: Ready
          status: "True"
          reason: Available
          lastTransitionTime: 2026-09-27T12:00:00Z
  - apiVersion: example.org/v1
    kind: Bucket
    metadata:
      name: backups
      namespace: team
      uid: f901552b-cfa3-3284-0670-c5bcc6dc7deb
      generation: 1
      creationTimestamp: 2026-09-27T12:00:00Z
    spec:
      sizeGb: 10
      crossplane:
        resourceRefs:
          - apiVersion: cloud.example.org/v1
            kind: Store
            name: backups
    status:
      conditions:
        - type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: 2026-09-27T12:00:00Z
        - type: Ready
          status: "False"
          reason: Creating
          lastTransitionTime: 2026-09-27T12:00:00Z
  - apiVersion: cloud.example.org/v1
    kind: Store
    metadata:
      name: backups
      namespace: team
      uid: 5e015070-29ce-f72f-4186-4aadd87720ab
      generation: 1
      creationTimestamp: 2026-09-27T12:00:00Z
    status:
      conditions:
        - type: Synced
          status: "False"
          reason: ReconcileError
          message: "create failed: the quota of 3 stores is used up"
          lastTransitionTime: 2026-09-27T12:00:00Z
        - type: Ready
          status: "False"
          reason: Unavailable
          message: "create failed: the quota of 3 stores is used up"
          lastTransitionTime: 2026-09-27T12:00:00Z
  - apiVersion: example.org/v1
    kind: Bucket
    metadata:
      name: archive
      namespace: team
      uid: a101552b-cfa3-3284-0670-c5bcc6dc7deb
      generation: 1
      creationTimestamp: 2026-09-27T12:00:00Z
    spec:
      sizeGb: 10
      crossplane:
        resourceRefs:
          - apiVersion: cloud.example.org/v1
            kind: Store
            name: archive
    status:
      conditions:
        - type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: 2026-09-27T12:00:00Z
        - type: Ready
          status: "False"
          reason: Creating
          lastTransitionTime: 2026-09-27T12:00:00Z
  - apiVersion: cloud.example.org/v1
    kind: Store
    metadata:
      name: archive
      namespace: team
      uid: b1015070-29ce-f72f-4186-4aadd87720ab
      generation: 1
      creationTimestamp: 2026-09-27T12:00:00Z
    status:
      conditions:
        - type: Synced
          status: "False"
          reason: ReconcileError
          message: 'secrets "vendor" is forbidden: User "system:serviceaccount:system:provider" cannot get resource "secrets" in API group "" in the namespace "system"'
          lastTransitionTime: 2026-09-27T12:00:00Z
        - type: Ready
          status: "False"
          reason: Unavailable
          message: 'secrets "vendor" is forbidden: User "system:serviceaccount:system:provider" cannot get resource "secrets" in API group "" in the namespace "system"'
          lastTransitionTime: 2026-09-27T12:00:00Z
  - apiVersion: example.org/v1
    kind: Bucket
    metadata:
      name: exports
      namespace: team
      uid: a201552b-cfa3-3284-0670-c5bcc6dc7deb
      generation: 1
      creationTimestamp: 2026-09-27T12:00:00Z
    spec:
      sizeGb: 10
      crossplane:
        resourceRefs:
          - apiVersion: cloud.example.org/v1
            kind: Store
            name: exports
    status:
      conditions:
        - type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: 2026-09-27T12:00:00Z
        - type: Ready
          status: "False"
          reason: Creating
          lastTransitionTime: 2026-09-27T12:00:00Z
  - apiVersion: cloud.example.org/v1
    kind: Store
    metadata:
      name: exports
      namespace: team
      uid: b2015070-29ce-f72f-4186-4aadd87720ab
      generation: 1
      creationTimestamp: 2026-09-27T12:00:00Z
    status:
      conditions:
        - type: Synced
          status: "False"
          reason: ReconcileError
          message: 'secrets "vendor" is forbidden: User "system:serviceaccount:system:provider" cannot get resource "secrets" in API group "" in the namespace "system"'
          lastTransitionTime: 2026-09-27T12:00:00Z
        - type: Ready
          status: "False"
          reason: Unavailable
          message: 'secrets "vendor" is forbidden: User "system:serviceaccount:system:provider" cannot get resource "secrets" in API group "" in the namespace "system"'
          lastTransitionTime: 2026-09-27T12:00:00Z
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata: { name: store-reader }
    rules:
      - { apiGroups: [cloud.example.org], resources: [stores], verbs: [get, list] }
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata: { name: store-reader }
    subjects:
      - { kind: Group, name: auditors }
    roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: store-reader }
  - apiVersion: example.org/v1
    kind: Bucket
    metadata:
      name: media
      namespace: team
      uid: c148278d-7e78-723b-79d1-c9ba20498cc7
      generation: 1
      creationTimestamp: 2026-12-27T01:40:00Z
    spec:
      sizeGb: 10
      crossplane:
        resourceRefs:
          - apiVersion: cloud.example.org/v1
            kind: Store
            name: media
    status:
      conditions:
        - type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: 2026-12-27T01:40:00Z
        - type: Ready
          status: "True"
          reason: Available
          lastTransitionTime: 2026-12-27T01:40:00Z
  - apiVersion: cloud.example.org/v1
    kind: Store
    metadata:
      name: media
      namespace: team
      uid: c2727f9e-72b5-cacf-1282-40fe7f4a3a94
      generation: 1
      creationTimestamp: 2026-12-27T01:40:00Z
    status:
      conditions:
        - type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: 2026-12-27T01:40:00Z
        - type: Ready
          status: "True"
          reason: Available
          lastTransitionTime: 2026-12-27T01:40:00Z
