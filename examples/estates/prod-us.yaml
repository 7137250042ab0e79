# Made by `yarn generate`, in the form that `kubectl get -o yaml` writes.
apiVersion: v1
items:
  - apiVersion: apiextensions.crossplane.io/v2
    kind: CompositeResourceDefinition
    metadata:
      name: grafanaprovisioningconnections.platform.example.org
      uid: b7d8f919-45f1-87b2-832a-0fbdd47366e3
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
    spec:
      group: platform.example.org
      names:
        kind: GrafanaProvisioningConnection
        plural: grafanaprovisioningconnections
      scope: Namespaced
      versions:
        - name: v1beta1
          served: true
          referenceable: true
          schema:
            openAPIV3Schema:
              type: object
              description: Lets a Grafana stack reach your Git repositories through a GitHub
                App.
              properties:
                spec:
                  type: object
                  required:
                    - stack
                    - github
                    - credential
                  x-kubernetes-validations:
                    - rule: "!has(self.credential.inline)"
                      message: A request never holds the key. Point credential.remoteKey at the secret
                        store.
                  properties:
                    stack:
                      type: string
                      description: The name of your GrafanaStack.
                      pattern: ^[a-z][a-z0-9]*$
                      maxLength: 29
                    github:
                      type: object
                      required:
                        - appId
                        - installationId
                      properties:
                        appId:
                          type: string
                          pattern: ^[0-9]+$
                          description: The id of the GitHub App.
                        installationId:
                          type: string
                          pattern: ^[0-9]+$
                          description: The id of its installation.
                    credential:
                      type: object
                      required:
                        - remoteKey
                      properties:
                        remoteKey:
                          type: string
                          description: Where the secret store keeps the private key.
                        inline:
                          type: string
                          description: Declared only so that it can be refused.
    status:
      conditions:
        - observedGeneration: 1
          type: Established
          status: "True"
          reason: WatchingCompositeResource
          lastTransitionTime: "2026-09-27T12:00:00Z"
  - apiVersion: apiextensions.crossplane.io/v1
    kind: Composition
    metadata:
      name: grafana-connection
      uid: 8e0c128a-69d9-c6dd-88c2-567ef13cccf7
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
    spec:
      compositeTypeRef:
        apiVersion: platform.example.org/v1beta1
        kind: GrafanaProvisioningConnection
      mode: Pipeline
      pipeline:
        - step: render
          functionRef:
            name: function-grafana
  - apiVersion: apiextensions.crossplane.io/v1
    kind: CompositionRevision
    metadata:
      name: grafana-connection-0eba671
      uid: 63f7f822-2ebe-3427-685c-976448c91b4d
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
      labels:
        crossplane.io/composition-name: grafana-connection
        crossplane.io/composition-hash: 0eba671ce4c2b530428b4d0fb0c3d1416de15afe7f17d2e12992ccfab861452
      ownerReferences:
        - apiVersion: apiextensions.crossplane.io/v1
          kind: Composition
          name: grafana-connection
          uid: 8e0c128a-69d9-c6dd-88c2-567ef13cccf7
          controller: true
          blockOwnerDeletion: true
    spec:
      compositeTypeRef:
        apiVersion: platform.example.org/v1beta1
        kind: GrafanaProvisioningConnection
      mode: Pipeline
      pipeline:
        - step: render
          functionRef:
            name: function-grafana
      revision: 1
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: "2026-09-27T12:00:00Z"
        - observedGeneration: 1
          type: ValidPipeline
          status: "True"
          reason: ValidPipeline
          lastTransitionTime: "2026-09-27T12:00:00Z"
  - apiVersion: apiextensions.crossplane.io/v2
    kind: CompositeResourceDefinition
    metadata:
      name: grafanaprovisioningrepositories.platform.example.org
      uid: bc12de46-d965-1606-40ba-a28f8a46a7b3
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
    spec:
      group: platform.example.org
      names:
        kind: GrafanaProvisioningRepository
        plural: grafanaprovisioningrepositories
      scope: Namespaced
      versions:
        - name: v1beta1
          served: true
          referenceable: true
          schema:
            openAPIV3Schema:
              type: object
              description: Keeps a Grafana folder in step with a path in Git.
              properties:
                spec:
                  type: object
                  required:
                    - stack
                    - url
                  properties:
                    stack:
                      type: string
                      description: The name of your GrafanaStack.
                      pattern: ^[a-z][a-z0-9]*$
                      maxLength: 29
                    url:
                      type: string
                      pattern: ^https://
                      description: The Git repository.
                    path:
                      type: string
                      default: dashboards
                      description: The folder in it that holds the dashboards.
                    sync:
                      type: object
                      default: {}
                      properties:
                        enabled:
                          type: boolean
                          default: true
                        intervalSeconds:
                          type: integer
                          minimum: 10
                          default: 300
                          description: How often Grafana pulls.
                    webhookSecretRef:
                      type: object
                      required:
                        - name
                      properties:
                        name:
                          type: string
                          description: A secure value in the stack.
    status:
      conditions:
        - observedGeneration: 1
          type: Established
          status: "True"
          reason: WatchingCompositeResource
          lastTransitionTime: "2026-09-27T12:00:00Z"
  - apiVersion: apiextensions.crossplane.io/v1
    kind: Composition
    metadata:
      name: grafana-repository
      uid: 0173ff08-83a2-d6c4-a5ec-df33c1d71232
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
    spec:
      compositeTypeRef:
        apiVersion: platform.example.org/v1beta1
        kind: GrafanaProvisioningRepository
      mode: Pipeline
      pipeline:
        - step: render
          functionRef:
            name: function-grafana
  - apiVersion: apiextensions.crossplane.io/v1
    kind: CompositionRevision
    metadata:
      name: grafana-repository-77c1a5f
      uid: ee38596f-5e50-b032-5613-3db2722a7067
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
      labels:
        crossplane.io/composition-name: grafana-repository
        crossplane.io/composition-hash: 77c1a5f8368119f7427c77b5834c58bc08b169ed6f3e9f7d1bf08afdc68f460
      ownerReferences:
        - apiVersion: apiextensions.crossplane.io/v1
          kind: Composition
          name: grafana-repository
          uid: 0173ff08-83a2-d6c4-a5ec-df33c1d71232
          controller: true
          blockOwnerDeletion: true
    spec:
      compositeTypeRef:
        apiVersion: platform.example.org/v1beta1
        kind: GrafanaProvisioningRepository
      mode: Pipeline
      pipeline:
        - step: render
          functionRef:
            name: function-grafana
      revision: 1
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: "2026-09-27T12:00:00Z"
        - observedGeneration: 1
          type: ValidPipeline
          status: "True"
          reason: ValidPipeline
          lastTransitionTime: "2026-09-27T12:00:00Z"
  - apiVersion: apiextensions.crossplane.io/v2
    kind: CompositeResourceDefinition
    metadata:
      name: grafanastacks.platform.example.org
      uid: 814e6b65-c37a-36ec-62e6-dd6cc0fb8102
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
    spec:
      group: platform.example.org
      names:
        kind: GrafanaStack
        plural: grafanastacks
      scope: Namespaced
      versions:
        - name: v1beta1
          served: true
          referenceable: true
          schema:
            openAPIV3Schema:
              type: object
              description: A Grafana Cloud stack for one team.
              properties:
                spec:
                  type: object
                  required:
                    - region
                  properties:
                    region:
                      type: string
                      enum:
                        - eu
                        - us
                      description: Where its data is kept.
    status:
      conditions:
        - observedGeneration: 1
          type: Established
          status: "True"
          reason: WatchingCompositeResource
          lastTransitionTime: "2026-09-27T12:00:00Z"
  - apiVersion: apiextensions.crossplane.io/v1
    kind: Composition
    metadata:
      name: grafana-stack
      uid: 3bf5e160-3ebe-7498-a614-ff10963fbe46
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
    spec:
      compositeTypeRef:
        apiVersion: platform.example.org/v1beta1
        kind: GrafanaStack
      mode: Pipeline
      pipeline:
        - step: render
          functionRef:
            name: function-grafana
  - apiVersion: apiextensions.crossplane.io/v1
    kind: CompositionRevision
    metadata:
      name: grafana-stack-81de26c
      uid: 986b35af-3e7e-ea76-b55c-7ff78b85e467
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
      labels:
        crossplane.io/composition-name: grafana-stack
        crossplane.io/composition-hash: 81de26c2f2256256d5189afffb270e2aede216931494aaa5532c5105724b52a
      ownerReferences:
        - apiVersion: apiextensions.crossplane.io/v1
          kind: Composition
          name: grafana-stack
          uid: 3bf5e160-3ebe-7498-a614-ff10963fbe46
          controller: true
          blockOwnerDeletion: true
    spec:
      compositeTypeRef:
        apiVersion: platform.example.org/v1beta1
        kind: GrafanaStack
      mode: Pipeline
      pipeline:
        - step: render
          functionRef:
            name: function-grafana
      revision: 1
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: "2026-09-27T12:00:00Z"
        - observedGeneration: 1
          type: ValidPipeline
          status: "True"
          reason: ValidPipeline
          lastTransitionTime: "2026-09-27T12:00:00Z"
  - apiVersion: pkg.crossplane.io/v1
    kind: Function
    metadata:
      name: function-grafana
      uid: 2593f9cd-83fb-4165-3011-e18d339cef59
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
    spec:
      package: registry.example.org/platform/function-grafana@sha256:73bcb1a8129f7150a08713406fd304b271a854ec320f800a1854c7d35c808f7f
    status:
      currentIdentifier: registry.example.org/platform/function-grafana@sha256:73bcb1a8129f7150a08713406fd304b271a854ec320f800a1854c7d35c808f7f
      currentRevision: function-grafana-eab7df02d5a7
      resolvedPackage: registry.example.org/platform/function-grafana@sha256:73bcb1a8129f7150a08713406fd304b271a854ec320f800a1854c7d35c808f7f
      conditions:
        - observedGeneration: 1
          type: Installed
          status: "True"
          reason: ActivePackageRevision
          lastTransitionTime: "2026-09-27T12:00:00Z"
        - observedGeneration: 1
          type: Healthy
          status: "True"
          reason: HealthyPackageRevision
          lastTransitionTime: "2026-09-27T12:00:00Z"
  - apiVersion: pkg.crossplane.io/v1
    kind: FunctionRevision
    metadata:
      name: function-grafana-eab7df02d5a7
      uid: 0ffde7ab-119a-64bb-98ea-a85ce54eedcf
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
      labels:
        pkg.crossplane.io/package: function-grafana
      ownerReferences:
        - apiVersion: pkg.crossplane.io/v1
          kind: Function
          name: function-grafana
          uid: 2593f9cd-83fb-4165-3011-e18d339cef59
          controller: true
          blockOwnerDeletion: true
    spec:
      image: registry.example.org/platform/function-grafana@sha256:73bcb1a8129f7150a08713406fd304b271a854ec320f800a1854c7d35c808f7f
      desiredState: Active
      revision: 1
    status:
      resolvedImage: registry.example.org/platform/function-grafana@sha256:73bcb1a8129f7150a08713406fd304b271a854ec320f800a1854c7d35c808f7f
      conditions:
        - observedGeneration: 1
          type: RevisionHealthy
          status: "True"
          reason: HealthyPackageRevision
          lastTransitionTime: "2026-09-27T12:00:00Z"
        - observedGeneration: 1
          type: RuntimeHealthy
          status: "True"
          reason: HealthyPackageRevision
          lastTransitionTime: "2026-09-27T12:00:00Z"
  - apiVersion: pkg.crossplane.io/v1
    kind: Provider
    metadata:
      name: provider-grafana
      uid: 54449873-51ce-1b61-c3d5-95448e843f0f
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
    spec:
      package: registry.example.org/grafana/provider-grafana:v2.13.0
    status:
      currentIdentifier: registry.example.org/grafana/provider-grafana:v2.13.0
      currentRevision: provider-grafana-0aa1edae941f
      resolvedPackage: registry.example.org/grafana/provider-grafana:v2.13.0
      conditions:
        - observedGeneration: 1
          type: Installed
          status: "True"
          reason: ActivePackageRevision
          lastTransitionTime: "2026-09-27T12:00:00Z"
        - observedGeneration: 1
          type: Healthy
          status: "True"
          reason: HealthyPackageRevision
          lastTransitionTime: "2026-09-27T12:00:00Z"
  - apiVersion: pkg.crossplane.io/v1
    kind: ProviderRevision
    metadata:
      name: provider-grafana-0aa1edae941f
      uid: 61f28be3-33b2-33f4-a62e-b62aeecbc633
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
      labels:
        pkg.crossplane.io/package: provider-grafana
      ownerReferences:
        - apiVersion: pkg.crossplane.io/v1
          kind: Provider
          name: provider-grafana
          uid: 54449873-51ce-1b61-c3d5-95448e843f0f
          controller: true
          blockOwnerDeletion: true
    spec:
      image: registry.example.org/grafana/provider-grafana:v2.13.0
      desiredState: Active
      revision: 1
    status:
      resolvedImage: registry.example.org/grafana/provider-grafana:v2.13.0
      conditions:
        - observedGeneration: 1
          type: RevisionHealthy
          status: "True"
          reason: HealthyPackageRevision
          lastTransitionTime: "2026-09-27T12:00:00Z"
        - observedGeneration: 1
          type: RuntimeHealthy
          status: "True"
          reason: HealthyPackageRevision
          lastTransitionTime: "2026-09-27T12:00:00Z"
  - apiVersion: apiextensions.crossplane.io/v1
    kind: CompositeResourceDefinition
    metadata:
      name: xpostgresdatabases.platform.example.org
      uid: e9672501-cadc-d462-c312-2b091a4a53d0
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
    spec:
      group: platform.example.org
      names:
        kind: XPostgresDatabase
        plural: xpostgresdatabases
      claimNames:
        kind: PostgresDatabase
        plural: postgresdatabases
      versions:
        - name: v1
          served: true
          referenceable: true
          additionalPrinterColumns:
            - name: Endpoint
              type: string
              jsonPath: .status.endpoint
          schema:
            openAPIV3Schema:
              type: object
              description: A managed PostgreSQL database, with backups.
              properties:
                spec:
                  type: object
                  required:
                    - sizeGb
                  properties:
                    sizeGb:
                      type: integer
                      minimum: 10
                      maximum: 2000
                      description: Storage in gigabytes.
                    version:
                      type: string
                      enum:
                        - "16"
                        - "17"
                      default: "17"
                status:
                  type: object
                  properties:
                    endpoint:
                      type: string
                    port:
                      type: integer
    status:
      conditions:
        - observedGeneration: 1
          type: Established
          status: "True"
          reason: WatchingCompositeResource
          lastTransitionTime: "2026-09-27T12:00:00Z"
        - observedGeneration: 1
          type: Offered
          status: "True"
          reason: WatchingCompositeResourceClaim
          lastTransitionTime: "2026-09-27T12:00:00Z"
  - apiVersion: apiextensions.crossplane.io/v1
    kind: Composition
    metadata:
      name: postgres-database
      uid: 2bab44a3-39ef-5ab9-71bb-76924dbd9f33
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
    spec:
      compositeTypeRef:
        apiVersion: platform.example.org/v1
        kind: XPostgresDatabase
      mode: Pipeline
      pipeline:
        - step: render
          functionRef:
            name: function-data
  - apiVersion: apiextensions.crossplane.io/v1
    kind: CompositionRevision
    metadata:
      name: postgres-database-0083dc6
      uid: 59135319-506e-b839-def1-646b22a0d394
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
      labels:
        crossplane.io/composition-name: postgres-database
        crossplane.io/composition-hash: 0083dc62226ac7de48ee1be59d7f7c4d74f1dd40cc1341773007b266104e71c
      ownerReferences:
        - apiVersion: apiextensions.crossplane.io/v1
          kind: Composition
          name: postgres-database
          uid: 2bab44a3-39ef-5ab9-71bb-76924dbd9f33
          controller: true
          blockOwnerDeletion: true
    spec:
      compositeTypeRef:
        apiVersion: platform.example.org/v1
        kind: XPostgresDatabase
      mode: Pipeline
      pipeline:
        - step: render
          functionRef:
            name: function-data
      revision: 1
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: "2026-09-27T12:00:00Z"
        - observedGeneration: 1
          type: ValidPipeline
          status: "True"
          reason: ValidPipeline
          lastTransitionTime: "2026-09-27T12:00:00Z"
  - apiVersion: pkg.crossplane.io/v1
    kind: Function
    metadata:
      name: function-data
      uid: a1934b66-b5fa-3890-e61a-8b0d634a052d
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
    spec:
      package: registry.example.org/platform/function-data:v1.8.0
    status:
      currentIdentifier: registry.example.org/platform/function-data:v1.8.0
      currentRevision: function-data-5c6e87bc3712
      resolvedPackage: registry.example.org/platform/function-data:v1.8.0
      conditions:
        - observedGeneration: 1
          type: Installed
          status: "True"
          reason: ActivePackageRevision
          lastTransitionTime: "2026-09-27T12:00:00Z"
        - observedGeneration: 1
          type: Healthy
          status: "True"
          reason: HealthyPackageRevision
          lastTransitionTime: "2026-09-27T12:00:00Z"
  - apiVersion: pkg.crossplane.io/v1
    kind: FunctionRevision
    metadata:
      name: function-data-5c6e87bc3712
      uid: 5f945374-688f-74f0-b443-f479bf9e4d2c
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
      labels:
        pkg.crossplane.io/package: function-data
      ownerReferences:
        - apiVersion: pkg.crossplane.io/v1
          kind: Function
          name: function-data
          uid: a1934b66-b5fa-3890-e61a-8b0d634a052d
          controller: true
          blockOwnerDeletion: true
    spec:
      image: registry.example.org/platform/function-data:v1.8.0
      desiredState: Active
      revision: 1
    status:
      resolvedImage: registry.example.org/platform/function-data:v1.8.0
      conditions:
        - observedGeneration: 1
          type: RevisionHealthy
          status: "True"
          reason: HealthyPackageRevision
          lastTransitionTime: "2026-09-27T12:00:00Z"
        - observedGeneration: 1
          type: RuntimeHealthy
          status: "True"
          reason: HealthyPackageRevision
          lastTransitionTime: "2026-09-27T12:00:00Z"
  - apiVersion: platform.example.org/v1beta1
    kind: GrafanaProvisioningRepository
    metadata:
      name: dashboards
      namespace: billing
      uid: e46c0234-0982-b7c8-f0e2-09d75915a062
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
      labels:
        crossplane.io/composite: dashboards
    spec:
      stack: main
      url: https://git.example.org/dashboards
      sync:
        enabled: true
        intervalSeconds: 300
      crossplane:
        compositionRef:
          name: grafana-repository
        compositionRevisionRef:
          name: grafana-repository-b0a3587
        compositionUpdatePolicy: Automatic
        resourceRefs:
          - apiVersion: oss.grafana.m.crossplane.io/v1alpha1
            kind: RepositoryV0Alpha1
            name: dashboards
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: "2026-09-27T12:00:00Z"
        - observedGeneration: 1
          type: Ready
          status: "True"
          reason: Available
          lastTransitionTime: "2026-09-27T12:00:00Z"
        - observedGeneration: 1
          type: Responsive
          status: "True"
          reason: WatchCircuitClosed
          lastTransitionTime: "2026-09-27T12:00:00Z"
  - apiVersion: oss.grafana.m.crossplane.io/v1alpha1
    kind: RepositoryV0Alpha1
    metadata:
      name: dashboards
      namespace: billing
      uid: cf34a221-699c-40f6-c96f-98378005385d
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
      annotations:
        crossplane.io/composition-resource-name: repositoryv0alpha1
      ownerReferences:
        - apiVersion: platform.example.org/v1beta1
          kind: GrafanaProvisioningRepository
          name: dashboards
          uid: e46c0234-0982-b7c8-f0e2-09d75915a062
          controller: true
          blockOwnerDeletion: true
      labels:
        crossplane.io/composite: dashboards
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: "2026-09-27T12:00:00Z"
        - type: Ready
          status: "True"
          reason: Available
          lastTransitionTime: "2026-09-27T12:00:00Z"
  - apiVersion: platform.example.org/v1beta1
    kind: GrafanaStack
    metadata:
      name: main
      namespace: billing
      uid: 9c1ac15a-ca1b-d7ad-ee70-609ce95efcb8
      generation: 1
      creationTimestamp: "2026-07-30T12:00:00Z"
      labels:
        crossplane.io/composite: main
    spec:
      region: us
      crossplane:
        compositionRef:
          name: grafana-stack
        compositionRevisionRef:
          name: grafana-stack-81de26c
        compositionUpdatePolicy: Automatic
        resourceRefs:
          - apiVersion: cloud.grafana.m.crossplane.io/v1alpha1
            kind: Stack
            name: main
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: "2026-09-27T12:00:00Z"
        - observedGeneration: 1
          type: Ready
          status: "True"
          reason: Available
          lastTransitionTime: "2026-09-27T12:00:00Z"
        - observedGeneration: 1
          type: Responsive
          status: "True"
          reason: WatchCircuitClosed
          lastTransitionTime: "2026-09-27T12:00:00Z"
  - apiVersion: cloud.grafana.m.crossplane.io/v1alpha1
    kind: Stack
    metadata:
      name: main
      namespace: billing
      uid: 53870dfc-9032-d52f-69d2-7ffd8d48a6c0
      generation: 1
      creationTimestamp: "2026-07-30T12:00:00Z"
      annotations:
        crossplane.io/composition-resource-name: stack
      ownerReferences:
        - apiVersion: platform.example.org/v1beta1
          kind: GrafanaStack
          name: main
          uid: 9c1ac15a-ca1b-d7ad-ee70-609ce95efcb8
          controller: true
          blockOwnerDeletion: true
      labels:
        crossplane.io/composite: main
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: "2026-09-27T12:00:00Z"
        - type: Ready
          status: "True"
          reason: Available
          lastTransitionTime: "2026-09-27T12:00:00Z"
  - apiVersion: platform.example.org/v1beta1
    kind: GrafanaStack
    metadata:
      name: main
      namespace: payments
      uid: 29c74cdf-7728-764f-7ed2-870cf2329e1c
      generation: 1
      creationTimestamp: "2026-07-30T12:00:00Z"
      labels:
        crossplane.io/composite: main
    spec:
      region: us
      crossplane:
        compositionRef:
          name: grafana-stack
        compositionRevisionRef:
          name: grafana-stack-81de26c
        compositionUpdatePolicy: Automatic
        resourceRefs:
          - apiVersion: cloud.grafana.m.crossplane.io/v1alpha1
            kind: Stack
            name: main
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: "2026-09-28T10:30:00Z"
        - observedGeneration: 1
          type: Ready
          status: "False"
          reason: Creating
          lastTransitionTime: "2026-09-28T10:30:00Z"
          message: "Unready resources: stack"
        - observedGeneration: 1
          type: Responsive
          status: "True"
          reason: WatchCircuitClosed
          lastTransitionTime: "2026-09-28T10:30:00Z"
  - apiVersion: cloud.grafana.m.crossplane.io/v1alpha1
    kind: Stack
    metadata:
      name: main
      namespace: payments
      uid: 9b0bf50f-a956-d0c5-1092-a438587b4ccf
      generation: 1
      creationTimestamp: "2026-07-30T12:00:00Z"
      annotations:
        crossplane.io/composition-resource-name: stack
      ownerReferences:
        - apiVersion: platform.example.org/v1beta1
          kind: GrafanaStack
          name: main
          uid: 29c74cdf-7728-764f-7ed2-870cf2329e1c
          controller: true
          blockOwnerDeletion: true
      labels:
        crossplane.io/composite: main
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "False"
          reason: ReconcileError
          message: 'connect failed: cannot get referenced ProviderConfig:
            ClusterProviderConfig.grafana.m.crossplane.io "regulated" not found'
          lastTransitionTime: "2026-09-28T10:30:00Z"
  - apiVersion: platform.example.org/v1beta1
    kind: GrafanaProvisioningRepository
    metadata:
      name: audits
      namespace: payments
      uid: 3a53685d-e5f7-11ea-d7ba-63c0ca19f143
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
      labels:
        crossplane.io/composite: audits
    spec:
      stack: main
      url: https://git.example.org/dashboards
      sync:
        enabled: true
        intervalSeconds: 300
      crossplane:
        compositionRef:
          name: grafana-repository
        compositionRevisionRef:
          name: grafana-repository-b0a3587
        compositionUpdatePolicy: Automatic
        resourceRefs:
          - apiVersion: oss.grafana.m.crossplane.io/v1alpha1
            kind: RepositoryV0Alpha1
            name: audits
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: "2026-09-28T10:30:00Z"
        - observedGeneration: 1
          type: Ready
          status: "False"
          reason: Creating
          lastTransitionTime: "2026-09-28T10:30:00Z"
          message: "Unready resources: repositoryv0alpha1"
        - observedGeneration: 1
          type: Responsive
          status: "True"
          reason: WatchCircuitClosed
          lastTransitionTime: "2026-09-28T10:30:00Z"
  - apiVersion: oss.grafana.m.crossplane.io/v1alpha1
    kind: RepositoryV0Alpha1
    metadata:
      name: audits
      namespace: payments
      uid: af48234d-48f0-d9f1-4c47-6d0a7ed138f0
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
      annotations:
        crossplane.io/composition-resource-name: repositoryv0alpha1
      ownerReferences:
        - apiVersion: platform.example.org/v1beta1
          kind: GrafanaProvisioningRepository
          name: audits
          uid: 3a53685d-e5f7-11ea-d7ba-63c0ca19f143
          controller: true
          blockOwnerDeletion: true
      labels:
        crossplane.io/composite: audits
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "False"
          reason: ReconcileError
          message: 'connect failed: cannot get referenced ProviderConfig:
            ClusterProviderConfig.grafana.m.crossplane.io "regulated" not found'
          lastTransitionTime: "2026-09-28T10:30:00Z"
  - apiVersion: platform.example.org/v1beta1
    kind: GrafanaProvisioningRepository
    metadata:
      name: alerts
      namespace: risk
      uid: 5aee0608-c014-2697-94ed-92b9b5f4782a
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
      labels:
        crossplane.io/composite: alerts
    spec:
      stack: main
      url: https://git.example.org/dashboards
      sync:
        enabled: true
        intervalSeconds: 300
      crossplane:
        compositionRef:
          name: grafana-repository
        compositionRevisionRef:
          name: grafana-repository-b0a3587
        compositionUpdatePolicy: Automatic
        resourceRefs:
          - apiVersion: oss.grafana.m.crossplane.io/v1alpha1
            kind: RepositoryV0Alpha1
            name: alerts
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: "2026-09-28T10:30:00Z"
        - observedGeneration: 1
          type: Ready
          status: "False"
          reason: Creating
          lastTransitionTime: "2026-09-28T10:30:00Z"
          message: "Unready resources: repositoryv0alpha1"
        - observedGeneration: 1
          type: Responsive
          status: "True"
          reason: WatchCircuitClosed
          lastTransitionTime: "2026-09-28T10:30:00Z"
  - apiVersion: oss.grafana.m.crossplane.io/v1alpha1
    kind: RepositoryV0Alpha1
    metadata:
      name: alerts
      namespace: risk
      uid: e58faaa8-3d94-8d9d-7df8-779d4cdf26ab
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
      annotations:
        crossplane.io/composition-resource-name: repositoryv0alpha1
      ownerReferences:
        - apiVersion: platform.example.org/v1beta1
          kind: GrafanaProvisioningRepository
          name: alerts
          uid: 5aee0608-c014-2697-94ed-92b9b5f4782a
          controller: true
          blockOwnerDeletion: true
      labels:
        crossplane.io/composite: alerts
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "False"
          reason: ReconcileError
          message: 'connect failed: cannot get referenced ProviderConfig:
            ClusterProviderConfig.grafana.m.crossplane.io "regulated" not found'
          lastTransitionTime: "2026-09-28T10:30:00Z"
  - apiVersion: platform.example.org/v1
    kind: PostgresDatabase
    metadata:
      name: invoices
      namespace: billing
      uid: 074c61a5-b383-8aa5-b348-dc1053d3ef1c
      generation: 1
      creationTimestamp: "2026-08-19T12:00:00Z"
    spec:
      sizeGb: 50
      writeConnectionSecretToRef:
        name: invoices-connection
      compositionRef:
        name: postgres-database
      compositionRevisionRef:
        name: postgres-database-0083dc6
      resourceRef:
        apiVersion: platform.example.org/v1
        kind: XPostgresDatabase
        name: billing-invoices
    status:
      endpoint: billing-invoices.db.example.org
      port: 5432
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: "2026-08-19T12:00:00Z"
        - observedGeneration: 1
          type: Ready
          status: "True"
          reason: Available
          lastTransitionTime: "2026-08-19T12:00:00Z"
  - apiVersion: platform.example.org/v1
    kind: XPostgresDatabase
    metadata:
      name: billing-invoices
      uid: ca0111a7-d851-b19c-7090-f55a65283a6b
      generation: 1
      creationTimestamp: "2026-08-19T12:00:00Z"
      labels:
        crossplane.io/composite: billing-invoices
        crossplane.io/claim-name: invoices
        crossplane.io/claim-namespace: billing
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: "2026-08-19T12:00:00Z"
        - observedGeneration: 1
          type: Ready
          status: "True"
          reason: Available
          lastTransitionTime: "2026-08-19T12:00:00Z"
        - observedGeneration: 1
          type: Responsive
          status: "True"
          reason: WatchCircuitClosed
          lastTransitionTime: "2026-08-19T12:00:00Z"
    spec:
      compositionRef:
        name: postgres-database
      compositionRevisionRef:
        name: postgres-database-0083dc6
      compositionUpdatePolicy: Automatic
      resourceRefs:
        - apiVersion: platform.example.org/v1
          kind: XDatabaseNetwork
          name: billing-invoices
        - apiVersion: rds.aws.upbound.io/v1beta1
          kind: Instance
          name: billing-invoices
      claimRef:
        apiVersion: platform.example.org/v1
        kind: PostgresDatabase
        name: invoices
        namespace: billing
  - apiVersion: platform.example.org/v1
    kind: XDatabaseNetwork
    metadata:
      name: billing-invoices
      uid: 8f794349-b2b6-834a-cd8e-9b812a8e87c0
      generation: 1
      creationTimestamp: "2026-08-19T12:00:00Z"
      labels:
        crossplane.io/composite: billing-invoices
        crossplane.io/claim-name: invoices
        crossplane.io/claim-namespace: billing
      annotations:
        crossplane.io/composition-resource-name: xdatabasenetwork
      ownerReferences:
        - apiVersion: platform.example.org/v1
          kind: XPostgresDatabase
          name: billing-invoices
          uid: ca0111a7-d851-b19c-7090-f55a65283a6b
          controller: true
          blockOwnerDeletion: true
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: "2026-08-19T12:00:00Z"
        - observedGeneration: 1
          type: Ready
          status: "True"
          reason: Available
          lastTransitionTime: "2026-08-19T12:00:00Z"
        - observedGeneration: 1
          type: Responsive
          status: "True"
          reason: WatchCircuitClosed
          lastTransitionTime: "2026-08-19T12:00:00Z"
    spec:
      resourceRefs:
        - apiVersion: rds.aws.upbound.io/v1beta1
          kind: SubnetGroup
          name: billing-invoices
  - apiVersion: rds.aws.upbound.io/v1beta1
    kind: SubnetGroup
    metadata:
      name: billing-invoices
      uid: d8bb8b3c-0c30-9689-fc88-07382ad4d788
      generation: 1
      creationTimestamp: "2026-08-19T12:00:00Z"
      annotations:
        crossplane.io/composition-resource-name: subnetgroup
      ownerReferences:
        - apiVersion: platform.example.org/v1
          kind: XDatabaseNetwork
          name: billing-invoices
          uid: 8f794349-b2b6-834a-cd8e-9b812a8e87c0
          controller: true
          blockOwnerDeletion: true
      labels:
        crossplane.io/composite: billing-invoices
        crossplane.io/claim-name: invoices
        crossplane.io/claim-namespace: billing
    spec:
      forProvider: {}
      deletionPolicy: Delete
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: "2026-08-19T12:00:00Z"
        - type: Ready
          status: "True"
          reason: Available
          lastTransitionTime: "2026-08-19T12:00:00Z"
  - apiVersion: rds.aws.upbound.io/v1beta1
    kind: Instance
    metadata:
      name: billing-invoices
      uid: 3d3d41d4-f938-8b09-8709-6bf56c6d9735
      generation: 1
      creationTimestamp: "2026-08-19T12:00:00Z"
      annotations:
        crossplane.io/composition-resource-name: instance
      ownerReferences:
        - apiVersion: platform.example.org/v1
          kind: XPostgresDatabase
          name: billing-invoices
          uid: ca0111a7-d851-b19c-7090-f55a65283a6b
          controller: true
          blockOwnerDeletion: true
      labels:
        crossplane.io/composite: billing-invoices
        crossplane.io/claim-name: invoices
        crossplane.io/claim-namespace: billing
    spec:
      forProvider: {}
      deletionPolicy: Orphan
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: "2026-08-19T12:00:00Z"
        - type: Ready
          status: "True"
          reason: Available
          lastTransitionTime: "2026-08-19T12:00:00Z"
  - apiVersion: platform.example.org/v1
    kind: PostgresDatabase
    metadata:
      name: ledger
      namespace: billing
      uid: 2d3562d4-5ab3-cdb8-2f7d-3c0f69a0ea44
      generation: 1
      creationTimestamp: "2026-09-21T12:00:00Z"
    spec:
      sizeGb: 50
      writeConnectionSecretToRef:
        name: ledger-connection
      compositionRef:
        name: postgres-database
      compositionRevisionRef:
        name: postgres-database-0083dc6
      resourceRef:
        apiVersion: platform.example.org/v1
        kind: XPostgresDatabase
        name: billing-ledger
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: "2026-09-21T12:00:00Z"
        - observedGeneration: 1
          type: Ready
          status: "False"
          reason: Waiting
          lastTransitionTime: "2026-09-21T12:00:00Z"
          message: Claim is waiting for composite resource to become Ready
  - apiVersion: platform.example.org/v1
    kind: XPostgresDatabase
    metadata:
      name: billing-ledger
      uid: a3031a2c-a00f-f3de-9f95-a21c68fe4faf
      generation: 1
      creationTimestamp: "2026-09-21T12:00:00Z"
      labels:
        crossplane.io/composite: billing-ledger
        crossplane.io/claim-name: ledger
        crossplane.io/claim-namespace: billing
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: "2026-09-21T12:00:00Z"
        - observedGeneration: 1
          type: Ready
          status: "False"
          reason: Creating
          lastTransitionTime: "2026-09-21T12:00:00Z"
          message: "Unready resources: instance"
        - observedGeneration: 1
          type: Responsive
          status: "True"
          reason: WatchCircuitClosed
          lastTransitionTime: "2026-09-21T12:00:00Z"
    spec:
      compositionRef:
        name: postgres-database
      compositionRevisionRef:
        name: postgres-database-0083dc6
      compositionUpdatePolicy: Automatic
      resourceRefs:
        - apiVersion: platform.example.org/v1
          kind: XDatabaseNetwork
          name: billing-ledger
        - apiVersion: rds.aws.upbound.io/v1beta1
          kind: Instance
          name: billing-ledger
      claimRef:
        apiVersion: platform.example.org/v1
        kind: PostgresDatabase
        name: ledger
        namespace: billing
  - apiVersion: platform.example.org/v1
    kind: XDatabaseNetwork
    metadata:
      name: billing-ledger
      uid: 04f57e5e-f497-8104-cfb2-354bb688edeb
      generation: 1
      creationTimestamp: "2026-09-21T12:00:00Z"
      labels:
        crossplane.io/composite: billing-ledger
        crossplane.io/claim-name: ledger
        crossplane.io/claim-namespace: billing
      annotations:
        crossplane.io/composition-resource-name: xdatabasenetwork
      ownerReferences:
        - apiVersion: platform.example.org/v1
          kind: XPostgresDatabase
          name: billing-ledger
          uid: a3031a2c-a00f-f3de-9f95-a21c68fe4faf
          controller: true
          blockOwnerDeletion: true
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: "2026-09-21T12:00:00Z"
        - observedGeneration: 1
          type: Ready
          status: "True"
          reason: Available
          lastTransitionTime: "2026-09-21T12:00:00Z"
        - observedGeneration: 1
          type: Responsive
          status: "True"
          reason: WatchCircuitClosed
          lastTransitionTime: "2026-09-21T12:00:00Z"
    spec:
      resourceRefs:
        - apiVersion: rds.aws.upbound.io/v1beta1
          kind: SubnetGroup
          name: billing-ledger
  - apiVersion: rds.aws.upbound.io/v1beta1
    kind: SubnetGroup
    metadata:
      name: billing-ledger
      uid: fc636174-758a-f7ff-0bee-21b1c0023a00
      generation: 1
      creationTimestamp: "2026-09-21T12:00:00Z"
      annotations:
        crossplane.io/composition-resource-name: subnetgroup
      ownerReferences:
        - apiVersion: platform.example.org/v1
          kind: XDatabaseNetwork
          name: billing-ledger
          uid: 04f57e5e-f497-8104-cfb2-354bb688edeb
          controller: true
          blockOwnerDeletion: true
      labels:
        crossplane.io/composite: billing-ledger
        crossplane.io/claim-name: ledger
        crossplane.io/claim-namespace: billing
    spec:
      forProvider: {}
      deletionPolicy: Delete
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: "2026-09-21T12:00:00Z"
        - type: Ready
          status: "True"
          reason: Available
          lastTransitionTime: "2026-09-21T12:00:00Z"
  - apiVersion: rds.aws.upbound.io/v1beta1
    kind: Instance
    metadata:
      name: billing-ledger
      uid: 720c8715-b2f4-8dd2-fad3-d2f74e5abc5e
      generation: 1
      creationTimestamp: "2026-09-21T12:00:00Z"
      annotations:
        crossplane.io/composition-resource-name: instance
      ownerReferences:
        - apiVersion: platform.example.org/v1
          kind: XPostgresDatabase
          name: billing-ledger
          uid: a3031a2c-a00f-f3de-9f95-a21c68fe4faf
          controller: true
          blockOwnerDeletion: true
      labels:
        crossplane.io/composite: billing-ledger
        crossplane.io/claim-name: ledger
        crossplane.io/claim-namespace: billing
    spec:
      forProvider: {}
      deletionPolicy: Orphan
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "False"
          reason: ReconcileError
          message: "create failed: operation error RDS: CreateDBInstance, https response
            error StatusCode: 400, InstanceQuotaExceeded: DB instance quota
            reached"
          lastTransitionTime: "2026-09-21T12:00:00Z"
        - observedGeneration: 1
          type: Ready
          status: "False"
          reason: Creating
          lastTransitionTime: "2026-09-21T12:00:00Z"
  - apiVersion: platform.example.org/v1
    kind: PostgresDatabase
    metadata:
      name: index
      namespace: search
      uid: 5066042c-66c6-8fbb-13a1-418250b3d103
      generation: 1
      creationTimestamp: "2026-09-25T12:00:00Z"
    spec:
      sizeGb: 50
      writeConnectionSecretToRef:
        name: index-connection
      compositionRef:
        name: postgres-database
      compositionRevisionRef:
        name: postgres-database-0083dc6
      resourceRef:
        apiVersion: platform.example.org/v1
        kind: XPostgresDatabase
        name: search-index
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: "2026-09-25T12:00:00Z"
        - observedGeneration: 1
          type: Ready
          status: "False"
          reason: Waiting
          lastTransitionTime: "2026-09-25T12:00:00Z"
          message: Claim is waiting for composite resource to become Ready
  - apiVersion: platform.example.org/v1
    kind: XPostgresDatabase
    metadata:
      name: search-index
      uid: 14883c57-e8a7-569a-6600-e6664269445a
      generation: 1
      creationTimestamp: "2026-09-25T12:00:00Z"
      labels:
        crossplane.io/composite: search-index
        crossplane.io/claim-name: index
        crossplane.io/claim-namespace: search
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: "2026-09-25T12:00:00Z"
        - observedGeneration: 1
          type: Ready
          status: "False"
          reason: Creating
          lastTransitionTime: "2026-09-25T12:00:00Z"
          message: "Unready resources: instance"
        - observedGeneration: 1
          type: Responsive
          status: "True"
          reason: WatchCircuitClosed
          lastTransitionTime: "2026-09-25T12:00:00Z"
    spec:
      compositionRef:
        name: postgres-database
      compositionRevisionRef:
        name: postgres-database-0083dc6
      compositionUpdatePolicy: Automatic
      resourceRefs:
        - apiVersion: platform.example.org/v1
          kind: XDatabaseNetwork
          name: search-index
        - apiVersion: rds.aws.upbound.io/v1beta1
          kind: Instance
          name: search-index
      claimRef:
        apiVersion: platform.example.org/v1
        kind: PostgresDatabase
        name: index
        namespace: search
  - apiVersion: platform.example.org/v1
    kind: XDatabaseNetwork
    metadata:
      name: search-index
      uid: c9ac4abd-d7f1-39ef-4607-8bf894bce176
      generation: 1
      creationTimestamp: "2026-09-25T12:00:00Z"
      labels:
        crossplane.io/composite: search-index
        crossplane.io/claim-name: index
        crossplane.io/claim-namespace: search
      annotations:
        crossplane.io/composition-resource-name: xdatabasenetwork
      ownerReferences:
        - apiVersion: platform.example.org/v1
          kind: XPostgresDatabase
          name: search-index
          uid: 14883c57-e8a7-569a-6600-e6664269445a
          controller: true
          blockOwnerDeletion: true
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: "2026-09-25T12:00:00Z"
        - observedGeneration: 1
          type: Ready
          status: "True"
          reason: Available
          lastTransitionTime: "2026-09-25T12:00:00Z"
        - observedGeneration: 1
          type: Responsive
          status: "True"
          reason: WatchCircuitClosed
          lastTransitionTime: "2026-09-25T12:00:00Z"
    spec:
      resourceRefs:
        - apiVersion: rds.aws.upbound.io/v1beta1
          kind: SubnetGroup
          name: search-index
  - apiVersion: rds.aws.upbound.io/v1beta1
    kind: SubnetGroup
    metadata:
      name: search-index
      uid: fcc68f0a-179e-b7db-c90d-923394639d90
      generation: 1
      creationTimestamp: "2026-09-25T12:00:00Z"
      annotations:
        crossplane.io/composition-resource-name: subnetgroup
      ownerReferences:
        - apiVersion: platform.example.org/v1
          kind: XDatabaseNetwork
          name: search-index
          uid: c9ac4abd-d7f1-39ef-4607-8bf894bce176
          controller: true
          blockOwnerDeletion: true
      labels:
        crossplane.io/composite: search-index
        crossplane.io/claim-name: index
        crossplane.io/claim-namespace: search
    spec:
      forProvider: {}
      deletionPolicy: Delete
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: "2026-09-25T12:00:00Z"
        - type: Ready
          status: "True"
          reason: Available
          lastTransitionTime: "2026-09-25T12:00:00Z"
  - apiVersion: rds.aws.upbound.io/v1beta1
    kind: Instance
    metadata:
      name: search-index
      uid: 519ca714-0d7c-1d36-ac34-a451893a2b43
      generation: 1
      creationTimestamp: "2026-09-25T12:00:00Z"
      annotations:
        crossplane.io/composition-resource-name: instance
      ownerReferences:
        - apiVersion: platform.example.org/v1
          kind: XPostgresDatabase
          name: search-index
          uid: 14883c57-e8a7-569a-6600-e6664269445a
          controller: true
          blockOwnerDeletion: true
      labels:
        crossplane.io/composite: search-index
        crossplane.io/claim-name: index
        crossplane.io/claim-namespace: search
    spec:
      forProvider: {}
      deletionPolicy: Orphan
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "False"
          reason: ReconcileError
          message: "create failed: operation error RDS: CreateDBInstance, https response
            error StatusCode: 403, api error AccessDenied: User:
            arn:aws:sts::111122223333:assumed-role/provider-aws/crossplane is
            not authorized to perform: rds:CreateDBInstance on resource:
            arn:aws:rds:us-west-1:111122223333:db:search-index with an explicit
            deny in a service control policy"
          lastTransitionTime: "2026-09-25T12:00:00Z"
        - observedGeneration: 1
          type: Ready
          status: "False"
          reason: Creating
          lastTransitionTime: "2026-09-25T12:00:00Z"
  - apiVersion: apiextensions.crossplane.io/v1
    kind: CompositionRevision
    metadata:
      name: grafana-repository-b0a3587
      uid: 8cfd415e-096b-5db1-05e9-3f86ab4dd0b4
      generation: 1
      creationTimestamp: "2026-09-28T10:23:00Z"
      ownerReferences:
        - apiVersion: apiextensions.crossplane.io/v1
          kind: Composition
          name: grafana-repository
          uid: 0173ff08-83a2-d6c4-a5ec-df33c1d71232
          controller: true
          blockOwnerDeletion: true
      labels:
        crossplane.io/composition-name: grafana-repository
        crossplane.io/composition-hash: b0a3587dae6b292a26d4c4b65f9e24fcae242e8e9b3d39051de24351cb53345
    spec:
      compositeTypeRef:
        apiVersion: platform.example.org/v1beta1
        kind: GrafanaProvisioningRepository
      mode: Pipeline
      pipeline:
        - step: render
          functionRef:
            name: function-grafana
      revision: 2
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: "2026-09-28T10:23:00Z"
        - observedGeneration: 1
          type: ValidPipeline
          status: "True"
          reason: ValidPipeline
          lastTransitionTime: "2026-09-28T10:23:00Z"
kind: List
