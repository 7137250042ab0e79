# A hand-written template that uses the estate picker and the publish action.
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
          pattern: '^[\w.-]{1,63}$'
          ui:field: ApiReadinessEstatePicker
          ui:options: { api: postgresdatabases.platform.example.org }
        # The scaffolder stores parameters before any step runs, so credentials are refused here.
        # ApiReadinessText checks the form. The pattern also checks calls to the scaffolder's API.
        name:
          title: Name
          type: string
          ui:field: ApiReadinessText
          pattern: '^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$'
          errorMessage:
            pattern: Use up to 63 lower-case letters, digits and hyphens, and never a credential.
        namespace:
          title: Namespace
          type: string
          ui:field: ApiReadinessText
          pattern: '^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$'
          errorMessage:
            pattern: Use up to 63 lower-case letters, digits and hyphens, and never a credential.
  steps:
    - id: request
      name: Check and send the request
      action: api-readiness:publish
      input:
        api: postgresdatabases.platform.example.org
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
