# A hand-written template that uses the estate picker and the request action.
apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: small-database
  title: A small database
  description: Asks for less than the generated form does, and is checked in the same way.
spec:
  type: resource
  owner: data-services
  parameters:
    - title: Database
      required: [estate, name, namespace]
      properties:
        estate:
          title: Estate
          type: string
          ui:field: ApiReadinessEstatePicker
          ui:options: { api: postgresdatabases.platform.example.org }
        name: { title: Name, type: string }
        namespace: { title: Namespace, type: string }
  steps:
    - id: request
      name: Check the request, and write its manifest
      action: api-readiness:request
      input:
        estate: ${{ parameters.estate }}
        request:
          apiVersion: platform.example.org/v1
          kind: PostgresDatabase
          metadata:
            name: ${{ parameters.name }}
            namespace: ${{ parameters.namespace }}
          spec: { sizeGb: 10 }
  output:
    text:
      - title: Your request
        content: ${{ steps.request.output.summary }}
