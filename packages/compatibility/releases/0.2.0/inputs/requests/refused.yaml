apiVersion: example.org/v1
kind: Bucket
metadata: { name: empty, namespace: team }
spec: { sizeGb: 0 }
