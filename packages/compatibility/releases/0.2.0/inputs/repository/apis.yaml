apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata: { name: buckets.example.org }
spec:
  group: example.org
  names: { kind: Bucket, plural: buckets }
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
              required: [sizeGb]
              properties:
                sizeGb: { type: integer, minimum: 1 }
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: { name: bucket }
spec:
  compositeTypeRef: { apiVersion: example.org/v1, kind: Bucket }
  mode: Pipeline
  pipeline:
    - { step: render, functionRef: { name: function-storage } }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: caches.example.org }
spec:
  group: example.org
  names: { kind: Cache, plural: caches }
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      subresources: { status: {} }
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: { type: object }
            status: { type: object, x-kubernetes-preserve-unknown-fields: true }
---
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata: { name: function-storage }
spec: { package: registry.example.org/function-storage:v1.1.0 }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: ledgers.example.org }
spec:
  group: example.org
  names: { kind: Ledger, plural: ledgers }
  scope: Namespaced
  versions:
    - { name: v1, served: true, storage: true, schema: { openAPIV3Schema: { type: object } } }
