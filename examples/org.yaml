apiVersion: backstage.io/v1alpha1
kind: User
metadata: { name: guest }
spec: { memberOf: [observability, platform] }
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata: { name: observability, description: Runs Grafana for every team. }
spec: { type: team, children: [] }
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata: { name: data-services, description: Runs databases and queues. }
spec: { type: team, children: [] }
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata: { name: platform, description: Runs the control planes. }
spec: { type: team, children: [] }
