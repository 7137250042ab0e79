apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: grafanaprovisioningconnections.platform.example.org
spec:
  group: platform.example.org
  names:
    {
      kind: GrafanaProvisioningConnection,
      plural: grafanaprovisioningconnections,
    }
  scope: Namespaced
  versions:
    - name: v1beta1
      served: true
      referenceable: true
      schema:
        openAPIV3Schema:
          type: object
          description: Lets a Grafana stack reach your Git repositories through a GitHub App.
          properties:
            spec:
              type: object
              required: [stack, github, credential]
              x-kubernetes-validations:
                - rule: '!has(self.credential.inline)'
                  message: A request never holds the key. Point credential.remoteKey at the secret store.
              properties:
                stack:
                  type: string
                  description: The name of your GrafanaStack.
                  pattern: '^[a-z][a-z0-9]*$'
                  maxLength: 29
                github:
                  type: object
                  required: [appId, installationId]
                  properties:
                    appId:
                      {
                        type: string,
                        pattern: '^[0-9]+$',
                        description: The id of the GitHub App.,
                      }
                    installationId:
                      {
                        type: string,
                        pattern: '^[0-9]+$',
                        description: The id of its installation.,
                      }
                credential:
                  type: object
                  required: [remoteKey]
                  properties:
                    remoteKey:
                      {
                        type: string,
                        description: Where the secret store keeps the private key.,
                      }
                    inline:
                      {
                        type: string,
                        description: Declared only so that it can be refused.,
                      }
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: grafana-connection
spec:
  compositeTypeRef:
    {
      apiVersion: platform.example.org/v1beta1,
      kind: GrafanaProvisioningConnection,
    }
  mode: Pipeline
  pipeline:
    - step: render
      functionRef: { name: function-grafana }
