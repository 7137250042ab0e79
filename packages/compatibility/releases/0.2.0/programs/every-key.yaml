# It is only started on. No task runs, so none of these addresses is asked.
integrations:
  github: [{ host: github.com }]
apiReadiness:
  repositories:
    - url: https://github.com/acme/platform/tree/main
    - path: ${INPUTS}/repository
      name: local
      exclude: ['vendor/**']
      overlays: [{ estate: prod, path: overlays/prod }]
      sourceUrl: https://git.example.org/platform/tree/main
  issues:
    - { url: https://github.com/acme/platform, labels: [api], name: tracker }
  grafana:
    - url: https://cloud.example.org
      token: stand-in-token
      stackId: 42
      interval: { minutes: 2 }
      estates: [prod]
      namespaces: [team]
      providerConfigs: [default]
    - { url: https://grafana.example.org, token: stand-in-token, orgId: 2, interval: 90s }
  evidence: { retentionDays: 30, maxItems: 500, mask: ['acct-\d+'] }
  notifications: { enabled: true, settle: { minutes: 5 }, pagePath: /readiness }
  estates:
    - name: prod
      cluster: prod
      dryRun: true
      formerNames: [production]
      requests: { url: https://github.com/acme/gitops, path: prod, branch: main }
    - { name: lab, kubeconfig: { path: '${INPUTS}/kubeconfig', context: lab } }
    - { name: here, inCluster: true }
    - { name: airgap, snapshot: '${INPUTS}/snapshot.json' }
  redact: ['acme_[A-Za-z0-9]{32}']
  schedule: { frequency: { minutes: 5 }, timeout: { minutes: 3 }, initialDelay: { seconds: 5 }, scope: global }
  catalog:
    namespace: platform-apis
    defaultOwner: group:default/storage
    placeholderOwners: false
    templates: false
    formDecorators: false
    instances:
      enabled: true
      apis: [buckets.example.org]
      namespaces: [team]
      tenants: [{ owner: group:default/web, namespaces: [team] }]
      ownedByNamespace: true
    schedule: { frequency: { minutes: 1 }, timeout: { minutes: 1 } }
