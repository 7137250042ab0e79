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
      labels:
        kustomize.toolkit.fluxcd.io/name: packages
        kustomize.toolkit.fluxcd.io/namespace: flux-system
      name: function-grafana
      uid: 2593f9cd-83fb-4165-3011-e18d339cef59
      generation: 1
      creationTimestamp: "2026-08-29T12:00:00Z"
    spec:
      package: registry.example.org/platform/function-grafana@sha256:deaad89886c52ab473f48f3bb913fbd9b62807510dd5829d878816bbe31aa480
    status:
      currentIdentifier: registry.example.org/platform/function-grafana@sha256:deaad89886c52ab473f48f3bb913fbd9b62807510dd5829d878816bbe31aa480
      currentRevision: function-grafana-53e8e3b184de
      resolvedPackage: registry.example.org/platform/function-grafana@sha256:deaad89886c52ab473f48f3bb913fbd9b62807510dd5829d878816bbe31aa480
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
      labels:
        pkg.crossplane.io/package: function-grafana
      name: function-grafana-53e8e3b184de
      uid: 853db8b3-9c7f-1945-c068-b316cd4078e5
      generation: 1
      creationTimestamp: "2026-08-29T12:00:00Z"
      ownerReferences:
        - apiVersion: pkg.crossplane.io/v1
          kind: Function
          name: function-grafana
          uid: 2593f9cd-83fb-4165-3011-e18d339cef59
          controller: true
          blockOwnerDeletion: true
    spec:
      image: registry.example.org/platform/function-grafana@sha256:deaad89886c52ab473f48f3bb913fbd9b62807510dd5829d878816bbe31aa480
      desiredState: Active
      revision: 1
    status:
      resolvedImage: registry.example.org/platform/function-grafana@sha256:deaad89886c52ab473f48f3bb913fbd9b62807510dd5829d878816bbe31aa480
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
      labels:
        kustomize.toolkit.fluxcd.io/name: packages
        kustomize.toolkit.fluxcd.io/namespace: flux-system
      name: provider-grafana
      uid: 54449873-51ce-1b61-c3d5-95448e843f0f
      generation: 1
      creationTimestamp: "2026-08-29T12:00:00Z"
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
      labels:
        pkg.crossplane.io/package: provider-grafana
      name: provider-grafana-345c4c6d3a9d
      uid: 2e6e7c9f-c423-aa28-abbd-978cd84523ab
      generation: 1
      creationTimestamp: "2026-08-29T12:00:00Z"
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
  - apiVersion: source.toolkit.fluxcd.io/v1
    kind: GitRepository
    metadata:
      name: platform
      namespace: flux-system
      uid: 9d541ceb-394e-1b51-9aa5-ea08b1174e96
      generation: 1
      creationTimestamp: "2026-08-29T12:00:00Z"
    spec:
      url: https://git.example.org/platform
      ref:
        branch: main
    status:
      observedGeneration: 1
      artifact:
        revision: main@sha1:76ae2bfaf1eac182979b5fdb7a342858004f36af
      conditions:
        - observedGeneration: 1
          type: Ready
          status: "True"
          reason: Succeeded
          lastTransitionTime: "2026-08-29T12:00:00Z"
        - observedGeneration: 1
          type: ArtifactInStorage
          status: "True"
          reason: Succeeded
          lastTransitionTime: "2026-08-29T12:00:00Z"
  - apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata:
      name: packages
      namespace: flux-system
      uid: c6355822-4976-3978-0f86-7d904778a234
      generation: 1
      creationTimestamp: "2026-08-29T12:00:00Z"
    spec:
      path: ./packages
      sourceRef:
        kind: GitRepository
        name: platform
    status:
      observedGeneration: 1
      lastAppliedRevision: main@sha1:7fd092addbb6703d359b2802047cbca9d7b308df
      lastAttemptedRevision: main@sha1:76ae2bfaf1eac182979b5fdb7a342858004f36af
      conditions:
        - observedGeneration: 1
          type: Ready
          status: "False"
          reason: ReconciliationFailed
          message: 'Function/function-grafana dry-run failed (Forbidden): admission
            webhook "images.example.org" denied the request: the image has no
            signature'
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
    kind: GrafanaProvisioningConnection
    metadata:
      name: dashboards
      namespace: checkout
      uid: 68f33479-16b3-00ee-c453-1b4b9931810f
      generation: 1
      creationTimestamp: "2026-09-26T12:00:00Z"
      labels:
        crossplane.io/composite: dashboards
    spec:
      stack: main
      github:
        appId: "1001"
        installationId: "2002"
      credential:
        remoteKey: git-sync
      crossplane:
        compositionRef:
          name: grafana-connection
        compositionRevisionRef:
          name: grafana-connection-0eba671
        compositionUpdatePolicy: Automatic
        resourceRefs:
          - apiVersion: external-secrets.io/v1
            kind: ExternalSecret
            name: dashboards-key
          - apiVersion: oss.grafana.m.crossplane.io/v1alpha1
            kind: ConnectionV0Alpha1
            name: dashboards
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "True"
          reason: ReconcileSuccess
          lastTransitionTime: "2026-09-26T12:00:00Z"
        - observedGeneration: 1
          type: Ready
          status: "True"
          reason: Available
          lastTransitionTime: "2026-09-26T12:00:00Z"
        - observedGeneration: 1
          type: Responsive
          status: "True"
          reason: WatchCircuitClosed
          lastTransitionTime: "2026-09-26T12:00:00Z"
  - apiVersion: external-secrets.io/v1
    kind: ExternalSecret
    metadata:
      name: dashboards-key
      namespace: checkout
      uid: 57044f99-e768-7dbe-5cee-6a052fb28475
      generation: 1
      creationTimestamp: "2026-09-26T12:00:00Z"
      annotations:
        crossplane.io/composition-resource-name: externalsecret
      ownerReferences:
        - apiVersion: platform.example.org/v1beta1
          kind: GrafanaProvisioningConnection
          name: dashboards
          uid: 68f33479-16b3-00ee-c453-1b4b9931810f
          controller: true
          blockOwnerDeletion: true
      labels:
        crossplane.io/composite: dashboards
    status:
      conditions:
        - type: Ready
          status: "True"
          reason: SecretSynced
          lastTransitionTime: "2026-09-26T12:00:00Z"
  - apiVersion: oss.grafana.m.crossplane.io/v1alpha1
    kind: ConnectionV0Alpha1
    metadata:
      name: dashboards
      namespace: checkout
      uid: ddede82f-54b3-3e36-b341-8145724d3634
      generation: 1
      creationTimestamp: "2026-09-26T12:00:00Z"
      annotations:
        crossplane.io/composition-resource-name: connectionv0alpha1
      ownerReferences:
        - apiVersion: platform.example.org/v1beta1
          kind: GrafanaProvisioningConnection
          name: dashboards
          uid: 68f33479-16b3-00ee-c453-1b4b9931810f
          controller: true
          blockOwnerDeletion: true
      labels:
        crossplane.io/composite: dashboards
    spec:
      forProvider:
        spec:
          type: github
    status:
      conditions:
        - observedGeneration: 1
          type: Synced
          status: "False"
          reason: ReconcileError
          message: "create failed: 403 PermissionDenied: identity type access-policy not
            allowed, expected either user or service-account: invalid identity"
          lastTransitionTime: "2026-09-26T12:00:00Z"
        - observedGeneration: 1
          type: Ready
          status: "False"
          reason: Creating
          lastTransitionTime: "2026-09-26T12:00:00Z"
  - apiVersion: v1
    kind: Event
    metadata:
      name: dashboards.603d62cd263a5737
      namespace: checkout
      uid: 37ab040f-bb06-5b15-b915-a1215299289b
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
    type: Warning
    reason: CannotCreateExternalResource
    message: "create failed: 403 PermissionDenied: identity type access-policy not
      allowed, expected either user or service-account: invalid identity"
    involvedObject:
      apiVersion: oss.grafana.m.crossplane.io/v1alpha1
      kind: ConnectionV0Alpha1
      name: dashboards
      namespace: checkout
    lastTimestamp: "2026-09-28T11:57:00Z"
  - apiVersion: platform.example.org/v1beta1
    kind: GrafanaProvisioningRepository
    metadata:
      name: dashboards
      namespace: checkout
      uid: ba96ef9a-ca06-a815-cc90-cf2d6d75a389
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
      labels:
        crossplane.io/composite: dashboards
    spec:
      stack: main
      url: https://git.example.org/dashboards
      sync:
        enabled: true
        intervalSeconds: 60
      crossplane:
        compositionRef:
          name: grafana-repository
        compositionRevisionRef:
          name: grafana-repository-77c1a5f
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
      namespace: checkout
      uid: 98108b94-8aaf-09df-a4af-e11f5cee6379
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
      annotations:
        crossplane.io/composition-resource-name: repositoryv0alpha1
      ownerReferences:
        - apiVersion: platform.example.org/v1beta1
          kind: GrafanaProvisioningRepository
          name: dashboards
          uid: ba96ef9a-ca06-a815-cc90-cf2d6d75a389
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
    kind: GrafanaProvisioningRepository
    metadata:
      name: dashboards
      namespace: search
      uid: 5f904dd8-bf4c-97ad-5329-be1b628d7471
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
          name: grafana-repository-77c1a5f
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
      namespace: search
      uid: 40f4b11d-78eb-0077-cee5-94dcf3ed2283
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
      annotations:
        crossplane.io/composition-resource-name: repositoryv0alpha1
      ownerReferences:
        - apiVersion: platform.example.org/v1beta1
          kind: GrafanaProvisioningRepository
          name: dashboards
          uid: 5f904dd8-bf4c-97ad-5329-be1b628d7471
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
      namespace: checkout
      uid: f10ccfc5-e20d-d0a9-7665-83ccf19fc4cb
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
      namespace: checkout
      uid: 73b48055-1b0c-582a-2e82-5f3d2874af5c
      generation: 1
      creationTimestamp: "2026-07-30T12:00:00Z"
      annotations:
        crossplane.io/composition-resource-name: stack
      ownerReferences:
        - apiVersion: platform.example.org/v1beta1
          kind: GrafanaStack
          name: main
          uid: f10ccfc5-e20d-d0a9-7665-83ccf19fc4cb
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
      name: orders
      namespace: checkout
      uid: 045c0192-0bb9-91da-9cad-6c8a622be606
      generation: 1
      creationTimestamp: "2026-08-19T12:00:00Z"
    spec:
      sizeGb: 50
      writeConnectionSecretToRef:
        name: orders-connection
      compositionRef:
        name: postgres-database
      compositionRevisionRef:
        name: postgres-database-0083dc6
      resourceRef:
        apiVersion: platform.example.org/v1
        kind: XPostgresDatabase
        name: checkout-orders
    status:
      endpoint: checkout-orders.db.example.org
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
      name: checkout-orders
      uid: fb479443-2800-1af8-ac8b-d78ae9c7d664
      generation: 1
      creationTimestamp: "2026-08-19T12:00:00Z"
      labels:
        crossplane.io/composite: checkout-orders
        crossplane.io/claim-name: orders
        crossplane.io/claim-namespace: checkout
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
          name: checkout-orders
        - apiVersion: rds.aws.upbound.io/v1beta1
          kind: Instance
          name: checkout-orders
      claimRef:
        apiVersion: platform.example.org/v1
        kind: PostgresDatabase
        name: orders
        namespace: checkout
  - apiVersion: platform.example.org/v1
    kind: XDatabaseNetwork
    metadata:
      name: checkout-orders
      uid: 82d09765-c9a3-e6ea-c409-b8b695a474c2
      generation: 1
      creationTimestamp: "2026-08-19T12:00:00Z"
      labels:
        crossplane.io/composite: checkout-orders
        crossplane.io/claim-name: orders
        crossplane.io/claim-namespace: checkout
      annotations:
        crossplane.io/composition-resource-name: xdatabasenetwork
      ownerReferences:
        - apiVersion: platform.example.org/v1
          kind: XPostgresDatabase
          name: checkout-orders
          uid: fb479443-2800-1af8-ac8b-d78ae9c7d664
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
          name: checkout-orders
  - apiVersion: rds.aws.upbound.io/v1beta1
    kind: SubnetGroup
    metadata:
      name: checkout-orders
      uid: 45bd41cc-d109-95e4-025e-6445c0be71d3
      generation: 1
      creationTimestamp: "2026-08-19T12:00:00Z"
      annotations:
        crossplane.io/composition-resource-name: subnetgroup
      ownerReferences:
        - apiVersion: platform.example.org/v1
          kind: XDatabaseNetwork
          name: checkout-orders
          uid: 82d09765-c9a3-e6ea-c409-b8b695a474c2
          controller: true
          blockOwnerDeletion: true
      labels:
        crossplane.io/composite: checkout-orders
        crossplane.io/claim-name: orders
        crossplane.io/claim-namespace: checkout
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
      name: checkout-orders
      uid: 6d905db1-5a65-14ab-373b-5c0d12c31126
      generation: 1
      creationTimestamp: "2026-08-19T12:00:00Z"
      annotations:
        crossplane.io/composition-resource-name: instance
      ownerReferences:
        - apiVersion: platform.example.org/v1
          kind: XPostgresDatabase
          name: checkout-orders
          uid: fb479443-2800-1af8-ac8b-d78ae9c7d664
          controller: true
          blockOwnerDeletion: true
      labels:
        crossplane.io/composite: checkout-orders
        crossplane.io/claim-name: orders
        crossplane.io/claim-namespace: checkout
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
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata:
      name: look-around
      namespace: checkout
      uid: 1c0a351d-f996-8c09-4426-ee4a3b318b29
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
    rules:
      - apiGroups:
          - oss.grafana.m.crossplane.io
        resources:
          - "*"
        verbs:
          - get
          - list
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      name: look-around
      namespace: checkout
      uid: a0352339-6e8d-9739-5900-77d8ef06f0c4
      generation: 1
      creationTimestamp: "2026-09-27T12:00:00Z"
    subjects:
      - kind: Group
        name: contractors
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: Role
      name: look-around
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
kind: List
