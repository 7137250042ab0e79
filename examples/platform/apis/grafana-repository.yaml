apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: grafanaprovisioningrepositories.platform.example.org
spec:
  group: platform.example.org
  names:
    {
      kind: GrafanaProvisioningRepository,
      plural: grafanaprovisioningrepositories,
    }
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
              required: [stack, url]
              properties:
                stack:
                  type: string
                  description: The name of your GrafanaStack.
                  pattern: '^[a-z][a-z0-9]*$'
                  maxLength: 29
                url:
                  {
                    type: string,
                    pattern: '^https://',
                    description: The Git repository.,
                  }
                path:
                  {
                    type: string,
                    default: dashboards,
                    description: The folder in it that holds the dashboards.,
                  }
                sync:
                  type: object
                  default: {}
                  properties:
                    enabled: { type: boolean, default: true }
                    intervalSeconds:
                      {
                        type: integer,
                        minimum: 10,
                        default: 300,
                        description: How often Grafana pulls.,
                      }
                webhookSecretRef:
                  type: object
                  required: [name]
                  properties:
                    name:
                      {
                        type: string,
                        description: A secure value in the stack.,
                      }
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: grafana-repository
spec:
  compositeTypeRef:
    {
      apiVersion: platform.example.org/v1beta1,
      kind: GrafanaProvisioningRepository,
    }
  mode: Pipeline
  pipeline:
    - step: render
      functionRef: { name: function-grafana }
