apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xpostgresdatabases.platform.example.org
spec:
  group: platform.example.org
  names: { kind: XPostgresDatabase, plural: xpostgresdatabases }
  claimNames: { kind: PostgresDatabase, plural: postgresdatabases }
  versions:
    - name: v1
      served: true
      referenceable: true
      additionalPrinterColumns:
        - { name: Endpoint, type: string, jsonPath: .status.endpoint }
      schema:
        openAPIV3Schema:
          type: object
          description: A managed PostgreSQL database, with backups.
          properties:
            spec:
              type: object
              required: [sizeGb]
              properties:
                sizeGb:
                  {
                    type: integer,
                    minimum: 10,
                    maximum: 2000,
                    description: Storage in gigabytes.,
                  }
                version: { type: string, enum: ['16', '17'], default: '17' }
            status:
              type: object
              properties:
                endpoint: { type: string }
                port: { type: integer }
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: postgres-database
spec:
  compositeTypeRef:
    { apiVersion: platform.example.org/v1, kind: XPostgresDatabase }
  mode: Pipeline
  pipeline:
    - step: render
      functionRef: { name: function-data }
