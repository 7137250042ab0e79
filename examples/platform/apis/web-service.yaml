apiVersion: kro.run/v1alpha1
kind: ResourceGraphDefinition
metadata:
  name: web-service
  annotations:
    kubernetes.io/description: A container that serves HTTP inside the cluster.
spec:
  schema:
    group: platform.example.org
    apiVersion: v1alpha1
    kind: WebService
    spec:
      image: string | required=true description="The image to run, with its tag."
      replicas: integer | default=2 minimum=1 maximum=10 description="How many copies run."
      port: integer | default=8080 minimum=1 maximum=65535 description="The port that the container listens on."
    status:
      availableReplicas: ${deployment.status.availableReplicas}
  resources:
    - id: deployment
      readyWhen:
        - ${deployment.status.availableReplicas == deployment.spec.replicas}
      template:
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: ${schema.metadata.name}
        spec:
          replicas: ${schema.spec.replicas}
          selector:
            matchLabels:
              app: ${schema.metadata.name}
          template:
            metadata:
              labels:
                app: ${schema.metadata.name}
            spec:
              containers:
                - name: web
                  image: ${schema.spec.image}
    - id: service
      template:
        apiVersion: v1
        kind: Service
        metadata:
          name: ${schema.metadata.name}
        spec:
          selector: ${deployment.spec.selector.matchLabels}
          ports:
            - port: 80
              targetPort: ${schema.spec.port}
