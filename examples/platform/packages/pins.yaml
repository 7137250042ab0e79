apiVersion: pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-grafana
spec:
  package: registry.example.org/platform/function-grafana@sha256:ca580a9b033882e2e7f859778a010e6a16bdbe67fdc16c8fbdd1e3e561bb0198
---
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-data
spec:
  package: registry.example.org/platform/function-data:v1.8.0
---
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  name: provider-grafana
spec:
  package: registry.example.org/grafana/provider-grafana:v2.14.0
