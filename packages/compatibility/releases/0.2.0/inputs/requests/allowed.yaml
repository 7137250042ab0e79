apiVersion: example.org/v1
kind: Bucket
metadata: { name: photos, namespace: team }
spec: { sizeGb: 200 }
