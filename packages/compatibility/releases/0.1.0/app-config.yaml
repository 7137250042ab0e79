integrations:
  github: [{ host: github.com }]
apiReadiness:
  repositories:
    - { name: platform, path: '${INPUTS}/repository' }
  estates:
    - name: lab
      snapshot: ${INPUTS}/kubectl.yaml
      requests: { url: https://github.com/acme/gitops, path: lab, branch: main }
    - name: airgap
      snapshot: ${INPUTS}/snapshot.json
  notifications: { settle: 0s }
