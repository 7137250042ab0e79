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
      package: registry.example.org/platform/function-grafana@sha256:ca580a9b033882e2e7f859778a010e6a16bdbe67fdc16c8fbdd1e3e561bb0198
    status:
      currentIdentifier: registry.example.org/platform/function-grafana@sha256:ca580a9b033882e2e7f859778a010e6a16bdbe67fdc16c8fbdd1e3e561bb0198
      currentRevision: function-grafana-f6c0f3889825
      resolvedPackage: registry.example.org/platform/function-grafana@sha256:ca580a9b033882e2e7f859778a010e6a16bdbe67fdc16c8fbdd1e3e561bb0198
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
      name: function-grafana-f6c0f3889825
      uid: 9df8f8ea-7443-9f0a-c774-f46fbda1b51f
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
      image: registry.example.org/platform/function-grafana@sha256:ca580a9b033882e2e7f859778a010e6a16bdbe67fdc16c8fbdd1e3e561bb0198
      desiredState: Active
      revision: 1
    status:
      resolvedImage: registry.example.org/platform/function-grafana@sha256:ca580a9b033882e2e7f859778a010e6a16bdbe67fdc16c8fbdd1e3e561bb0198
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
      package: registry.example.org/grafana/provider-grafana:v2.14.0
    status:
      currentIdentifier: registry.example.org/grafana/provider-grafana:v2.14.0
      currentRevision: provider-grafana-345c4c6d3a9d
      resolvedPackage: registry.example.org/grafana/provider-grafana:v2.14.0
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
      name: provider-grafana-345c4c6d3a9d
      uid: 2e6e7c9f-c423-aa28-abbd-978cd84523ab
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
      image: registry.example.org/grafana/provider-grafana:v2.14.0
      desiredState: Active
      revision: 1
    status:
      resolvedImage: registry.example.org/grafana/provider-grafana:v2.14.0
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
  - apiVersion: apiextensions.crossplane.io/v2
    kind: CompositeResourceDefinition
    metadata:
      name: messagequeues.platform.example.org
      uid: 08a7cb93-533f-36f6-9f1f-491fca943256
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
    spec:
      group: platform.example.org
      names:
        kind: MessageQueue
        plural: messagequeues
      scope: Namespaced
      versions:
        - name: v1alpha1
          served: true
          referenceable: true
          schema:
            openAPIV3Schema:
              type: object
              description: A queue, with a second one for messages that cannot be delivered.
              properties:
                spec:
                  type: object
                  properties:
                    ordered:
                      type: boolean
                      default: false
                      description: Deliver messages in the order that they were sent.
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
      name: message-queue
      uid: 4a9e6aa3-e1c8-4379-c482-d45c16da60eb
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
    spec:
      compositeTypeRef:
        apiVersion: platform.example.org/v1alpha1
        kind: MessageQueue
      mode: Pipeline
      pipeline:
        - step: render
          functionRef:
            name: function-data
  - apiVersion: apiextensions.crossplane.io/v1
    kind: CompositionRevision
    metadata:
      name: message-queue-34786c0
      uid: e1d7d923-2438-4882-68bf-43f1cd3bc224
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
      labels:
        crossplane.io/composition-name: message-queue
        crossplane.io/composition-hash: 34786c09fe2596cb615e804570e3c9851dec4bb7816762c1be0a2e2902cee85
      ownerReferences:
        - apiVersion: apiextensions.crossplane.io/v1
          kind: Composition
          name: message-queue
          uid: 4a9e6aa3-e1c8-4379-c482-d45c16da60eb
          controller: true
          blockOwnerDeletion: true
    spec:
      compositeTypeRef:
        apiVersion: platform.example.org/v1alpha1
        kind: MessageQueue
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
  - apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: previewenvironments.delivery.example.org
      uid: 79d72f6d-f740-4cb6-2040-857c36639f6e
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
    spec:
      group: delivery.example.org
      names:
        kind: PreviewEnvironment
        plural: previewenvironments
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
              description: A short-lived copy of a service, for one pull request.
              properties:
                spec:
                  type: object
                  required:
                    - pullRequest
                  properties:
                    pullRequest:
                      type: integer
                      minimum: 1
                      description: The number of the pull request.
                status:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
    status:
      conditions:
        - type: NamesAccepted
          status: "True"
          reason: NoConflicts
          lastTransitionTime: "2026-09-27T12:00:00Z"
        - type: Established
          status: "True"
          reason: InitialNamesAccepted
          lastTransitionTime: "2026-09-27T12:00:00Z"
  - apiVersion: platform.example.org/v1beta1
    kind: GrafanaStack
    metadata:
      name: main
      namespace: search
      uid: 182404ff-aca9-1b5c-d5bf-d622b4d4f517
      generation: 1
      creationTimestamp: "2026-07-30T12:00:00Z"
      labels:
        crossplane.io/composite: main
    spec:
      region: eu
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
      namespace: search
      uid: 40cfc626-10f5-8464-b3e6-c8f96cf3ac99
      generation: 1
      creationTimestamp: "2026-07-30T12:00:00Z"
      annotations:
        crossplane.io/composition-resource-name: stack
      ownerReferences:
        - apiVersion: platform.example.org/v1beta1
          kind: GrafanaStack
          name: main
          uid: 182404ff-aca9-1b5c-d5bf-d622b4d4f517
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
  - apiVersion: platform.example.org/v1
    kind: PostgresDatabase
    metadata:
      name: index
      namespace: search
      uid: 5066042c-66c6-8fbb-13a1-418250b3d103
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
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
      endpoint: search-index.db.example.org
      port: 5432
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
  - apiVersion: platform.example.org/v1
    kind: XPostgresDatabase
    metadata:
      name: search-index
      uid: 14883c57-e8a7-569a-6600-e6664269445a
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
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
      creationTimestamp: "2026-09-27T12:00:00Z"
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
      creationTimestamp: "2026-09-27T12:00:00Z"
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
          lastTransitionTime: "2026-09-27T12:00:00Z"
        - type: Ready
          status: "True"
          reason: Available
          lastTransitionTime: "2026-09-27T12:00:00Z"
  - apiVersion: rds.aws.upbound.io/v1beta1
    kind: Instance
    metadata:
      name: search-index
      uid: 519ca714-0d7c-1d36-ac34-a451893a2b43
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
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
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: "2026-09-27T12:00:00Z"
        - type: Ready
          status: "True"
          reason: Available
          lastTransitionTime: "2026-09-27T12:00:00Z"
  - apiVersion: platform.example.org/v1alpha1
    kind: MessageQueue
    metadata:
      name: reindex
      namespace: search
      uid: bd467489-5645-1c63-fd37-1040c401550f
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
      labels:
        crossplane.io/composite: reindex
    spec:
      ordered: false
      crossplane:
        compositionRef:
          name: message-queue
        compositionRevisionRef:
          name: message-queue-34786c0
        compositionUpdatePolicy: Automatic
        resourceRefs:
          - apiVersion: sqs.aws.m.upbound.io/v1beta1
            kind: Queue
            name: reindex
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
  - apiVersion: sqs.aws.m.upbound.io/v1beta1
    kind: Queue
    metadata:
      name: reindex
      namespace: search
      uid: 367de0e6-cf8c-ff28-9c7e-4d6e5668050b
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
      annotations:
        crossplane.io/composition-resource-name: queue
      ownerReferences:
        - apiVersion: platform.example.org/v1alpha1
          kind: MessageQueue
          name: reindex
          uid: bd467489-5645-1c63-fd37-1040c401550f
          controller: true
          blockOwnerDeletion: true
      labels:
        crossplane.io/composite: reindex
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
  - apiVersion: kro.run/v1alpha1
    kind: ResourceGraphDefinition
    metadata:
      name: web-service
      uid: 5730f2b5-4577-41ed-b0a4-6d5e87458d55
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
    spec:
      schema:
        group: platform.example.org
        apiVersion: v1alpha1
        kind: WebService
        spec:
          image: string | required=true description="The image to run, with its tag."
          replicas: integer | default=2 minimum=1 maximum=10 description="How many copies
            run."
          port: integer | default=8080 minimum=1 maximum=65535 description="The port that
            the container listens on."
        status:
          availableReplicas: ${deployment.status.availableReplicas}
      resources:
        - id: deployment
          readyWhen:
            - ${deployment.status.availableReplicas == deployment.spec.replicas}
          template:
            apiVersion: apps/v1
            kind: Deployment
            metadata:
              name: ${schema.metadata.name}
            spec:
              replicas: ${schema.spec.replicas}
              selector:
                matchLabels:
                  app: ${schema.metadata.name}
              template:
                metadata:
                  labels:
                    app: ${schema.metadata.name}
                spec:
                  containers:
                    - name: web
                      image: ${schema.spec.image}
        - id: service
          template:
            apiVersion: v1
            kind: Service
            metadata:
              name: ${schema.metadata.name}
            spec:
              selector: ${deployment.spec.selector.matchLabels}
              ports:
                - port: 80
                  targetPort: ${schema.spec.port}
    status:
      state: Active
      lastIssuedRevision: 1
      conditions:
        - observedGeneration: 1
          type: GraphAccepted
          status: "True"
          reason: Valid
          lastTransitionTime: "2026-09-27T12:00:00Z"
        - observedGeneration: 1
          type: GraphRevisionsResolved
          status: "True"
          reason: Resolved
          lastTransitionTime: "2026-09-27T12:00:00Z"
        - observedGeneration: 1
          type: KindReady
          status: "True"
          reason: Ready
          lastTransitionTime: "2026-09-27T12:00:00Z"
        - observedGeneration: 1
          type: ControllerReady
          status: "True"
          reason: Running
          lastTransitionTime: "2026-09-27T12:00:00Z"
        - observedGeneration: 1
          type: Ready
          status: "True"
          reason: Ready
          lastTransitionTime: "2026-09-27T12:00:00Z"
  - apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: webservices.platform.example.org
      labels:
        kro.run/owned: "true"
        kro.run/resource-graph-definition-name: web-service
    spec:
      group: platform.example.org
      names:
        kind: WebService
        plural: webservices
      scope: Namespaced
      versions:
        - name: v1alpha1
          served: true
          storage: true
          subresources:
            status: {}
          schema:
            openAPIV3Schema:
              type: object
              x-kubernetes-preserve-unknown-fields: true
  - apiVersion: platform.example.org/v1alpha1
    kind: WebService
    metadata:
      name: suggest
      namespace: search
      uid: 819a701a-a2f5-a10d-ba14-f485ec928d77
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
      labels:
        kro.run/owned: "true"
        kro.run/resource-graph-definition-name: web-service
    spec:
      image: registry.example.org/search/suggest:v3.2.0
      replicas: 2
      port: 8080
    status:
      state: ACTIVE
      conditions:
        - observedGeneration: 1
          type: InstanceManaged
          status: "True"
          reason: Managed
          lastTransitionTime: "2026-09-27T12:00:00Z"
        - observedGeneration: 1
          type: GraphResolved
          status: "True"
          reason: Resolved
          lastTransitionTime: "2026-09-27T12:00:00Z"
        - observedGeneration: 1
          type: ResourcesReady
          status: "True"
          reason: AllResourcesReady
          lastTransitionTime: "2026-09-27T12:00:00Z"
        - observedGeneration: 1
          type: Ready
          status: "True"
          reason: Ready
          lastTransitionTime: "2026-09-27T12:00:00Z"
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: suggest
      namespace: search
      uid: d0b639ac-b070-9691-0cd8-86e0e0dd6ccb
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
      labels:
        app.kubernetes.io/managed-by: kro
        kro.run/owned: "true"
        kro.run/node-id: deployment
        kro.run/instance-id: 819a701a-a2f5-a10d-ba14-f485ec928d77
        kro.run/instance-group: platform.example.org
        kro.run/instance-version: v1alpha1
        kro.run/instance-kind: WebService
        kro.run/instance-name: suggest
        kro.run/instance-namespace: search
    spec:
      replicas: 2
      selector:
        matchLabels:
          app: suggest
      template:
        metadata:
          labels:
            app: suggest
        spec:
          containers:
            - name: web
              image: registry.example.org/search/suggest:v3.2.0
    status:
      observedGeneration: 1
      replicas: 2
      updatedReplicas: 2
      readyReplicas: 2
      availableReplicas: 2
      conditions:
        - type: Available
          status: "True"
          reason: MinimumReplicasAvailable
          lastTransitionTime: "2026-09-27T12:00:00Z"
        - type: Progressing
          status: "True"
          reason: NewReplicaSetAvailable
          lastTransitionTime: "2026-09-27T12:00:00Z"
  - apiVersion: v1
    kind: Service
    metadata:
      name: suggest
      namespace: search
      uid: beecbd7e-b151-36a5-0869-020f2fbb00ec
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
      labels:
        app.kubernetes.io/managed-by: kro
        kro.run/owned: "true"
        kro.run/node-id: service
        kro.run/instance-id: 819a701a-a2f5-a10d-ba14-f485ec928d77
        kro.run/instance-group: platform.example.org
        kro.run/instance-version: v1alpha1
        kro.run/instance-kind: WebService
        kro.run/instance-name: suggest
        kro.run/instance-namespace: search
    spec:
      selector:
        app: suggest
      ports:
        - port: 80
          targetPort: 8080
    status:
      loadBalancer: {}
  - apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: securitypolicies.gateway.envoyproxy.io
      uid: 73cc3f48-9e8b-e3af-c0d4-7df71e4b0c81
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
    spec:
      group: gateway.envoyproxy.io
      names:
        kind: SecurityPolicy
        plural: securitypolicies
      scope: Namespaced
      versions:
        - name: v1alpha1
          served: true
          storage: true
          subresources:
            status: {}
          schema:
            openAPIV3Schema:
              type: object
              description: Puts a sign-in in front of a route.
              properties:
                spec:
                  type: object
                  required:
                    - route
                  properties:
                    route:
                      type: string
                      description: The HTTPRoute that needs a sign-in.
                status:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
    status:
      conditions:
        - type: NamesAccepted
          status: "True"
          reason: NoConflicts
          lastTransitionTime: "2026-09-27T12:00:00Z"
        - type: Established
          status: "True"
          reason: InitialNamesAccepted
          lastTransitionTime: "2026-09-27T12:00:00Z"
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: policy-sync
      uid: ec3f54d3-911e-523e-81ac-f74d0e4539d3
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
    rules:
      - apiGroups:
          - gateway.envoyproxy.io
        resources:
          - securitypolicies
          - securitypolicies/finalizers
          - securitypolicies/status
        verbs:
          - get
          - list
          - watch
          - update
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: policy-sync
      uid: 528211bd-6126-76e5-4b27-64765795c71e
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
    subjects:
      - kind: ServiceAccount
        namespace: edge
        name: policy-sync
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: policy-sync
  - apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: SecurityPolicy
    metadata:
      name: login
      namespace: checkout
      uid: fc3a7afb-36d5-4877-5799-b404c23d4718
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
    spec:
      route: web
    status:
      ancestors:
        - ancestorRef:
            name: edge-0
          controllerName: example.org/edge
          conditions:
            - observedGeneration: 1
              type: Accepted
              status: "True"
              reason: Accepted
              lastTransitionTime: "2026-09-27T12:00:00Z"
  - apiVersion: delivery.example.org/v1
    kind: PreviewEnvironment
    metadata:
      name: pr-482
      namespace: checkout
      uid: 0d8acec2-9029-897e-4fd2-5154ba4aea67
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
    spec:
      pullRequest: 482
    status:
      conditions:
        - type: Ready
          status: "True"
          reason: Deployed
          lastTransitionTime: "2026-09-27T12:00:00Z"
kind: List
