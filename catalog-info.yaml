apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: api-readiness
  title: API Readiness
  description: Backstage plugins that say whether each self-service Kubernetes API is usable on each estate.
  tags: [backstage, crossplane, kubernetes]
spec:
  type: library
  lifecycle: experimental
  owner: platform
  providesApis: [api-readiness]
---
apiVersion: backstage.io/v1alpha1
kind: API
metadata:
  name: api-readiness
  title: API Readiness REST API
spec:
  type: openapi
  lifecycle: experimental
  owner: platform
  definition:
    $text: ./plugins/api-readiness-backend/openapi.json
