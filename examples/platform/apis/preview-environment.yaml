apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: previewenvironments.delivery.example.org
spec:
  group: delivery.example.org
  names: { kind: PreviewEnvironment, plural: previewenvironments }
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      subresources: { status: {} }
      schema:
        openAPIV3Schema:
          type: object
          description: A short-lived copy of a service, for one pull request.
          properties:
            spec:
              type: object
              required: [pullRequest]
              properties:
                pullRequest:
                  {
                    type: integer,
                    minimum: 1,
                    description: The number of the pull request.,
                  }
            status:
              type: object
              x-kubernetes-preserve-unknown-fields: true
