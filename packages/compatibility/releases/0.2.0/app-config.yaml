integrations:
  github:
    - { host: git.example.org, token: stand-in, apiBaseUrl: 'http://git.example.org/api/v3' }
apiReadiness:
  repositories:
    - { name: platform, path: '${INPUTS}/repository' }
    - { name: queues, url: 'http://git.example.org/acme/gitops/tree/main/queues' }
  estates:
    - name: lab
      snapshot: ${INPUTS}/kubectl.yaml
      requests: { url: 'http://git.example.org/acme/gitops', path: lab, branch: main }
    - name: airgap
      snapshot: ${INPUTS}/snapshot.json
  notifications: { settle: 0s }
  catalog:
    instances:
      enabled: true
      tenants: [{ owner: group:default/web, namespaces: [team] }]
