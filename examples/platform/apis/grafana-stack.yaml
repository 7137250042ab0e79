apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: grafanastacks.platform.example.org
spec:
  group: platform.example.org
  names: { kind: GrafanaStack, plural: grafanastacks }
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
              required: [region]
              properties:
                region:
                  {
                    type: string,
                    enum: [eu, us],
                    description: Where its data is kept.,
                  }
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: grafana-stack
spec:
  compositeTypeRef:
    { apiVersion: platform.example.org/v1beta1, kind: GrafanaStack }
  mode: Pipeline
  pipeline:
    - step: render
      functionRef: { name: function-grafana }
