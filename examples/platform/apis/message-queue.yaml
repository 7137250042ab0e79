apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: messagequeues.platform.example.org
spec:
  group: platform.example.org
  names: { kind: MessageQueue, plural: messagequeues }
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
                  {
                    type: boolean,
                    default: false,
                    description: Deliver messages in the order that they were sent.,
                  }
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: message-queue
spec:
  compositeTypeRef:
    { apiVersion: platform.example.org/v1alpha1, kind: MessageQueue }
  mode: Pipeline
  pipeline:
    - step: render
      functionRef: { name: function-data }
