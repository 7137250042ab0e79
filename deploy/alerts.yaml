# Example Prometheus rules. Every replica reports the same gauges, hence `max`.
groups:
  - name: api-readiness
    rules:
      - alert: ControllerCannotWriteStatus
        expr: max by (api, estate, owner) (api_readiness_finding{code="status-write-denied"}) == 1
        for: 5m
        labels: { severity: page }
        annotations:
          summary: 'The controller of {{ $labels.api }} may not write status on {{ $labels.estate }}'

      # A controller that fails every write, whatever the cause.
      - alert: NoInstanceWorks
        expr: >-
          sum by (api, estate, owner) (max by (api, estate, owner, state) (api_readiness_instances{state=~"failing|silent"})) > 0
          unless max by (api, estate, owner) (api_readiness_instances{state="healthy"}) > 0
        for: 15m
        labels: { severity: page }
        annotations:
          summary: 'Every settled {{ $labels.api }} on {{ $labels.estate }} is failing or silent'

      - alert: RetryingARefusedCall
        expr: max by (api, estate, owner) (api_readiness_finding{code="retry-loop"}) == 1
        labels: { severity: ticket }
        annotations:
          summary: '{{ $labels.api }} on {{ $labels.estate }} keeps retrying a call that its vendor refuses'

      - alert: ApiBlockedOrDegraded
        expr: max by (api, estate, owner, verdict) (api_readiness_verdict{verdict=~"blocked|degraded"}) == 1
        for: 30m
        labels: { severity: ticket }
        annotations:
          summary: '{{ $labels.api }} is {{ $labels.verdict }} on {{ $labels.estate }}'

      # Such as when one kind cannot be read, and the rest of the estate can.
      - alert: ApiReadinessUnknown
        expr: max by (api, estate, owner) (api_readiness_verdict{verdict="unknown"}) == 1
        for: 30m
        labels: { severity: ticket }
        annotations:
          summary: 'Whether {{ $labels.api }} works on {{ $labels.estate }} is not known'

      - alert: ReadinessSourceDown
        expr: max by (source, type) (api_readiness_source_up) == 0
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: 'The {{ $labels.type }} {{ $labels.source }} cannot be read'

      # Mostly for snapshots, which stay readable however old they are.
      - alert: ReadinessDataOld
        expr: max by (source, type) (api_readiness_data_age_seconds) > 86400
        labels: { severity: ticket }
        annotations:
          summary: 'What is known of {{ $labels.source }} is over a day old'

      - alert: ReadinessCannotStore
        expr: sum by (source) (rate(api_readiness_sync_errors_total{type="database"}[5m])) > 0
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: 'The portal cannot store what it reads of {{ $labels.source }}'

      # Without this, none of the others could fire, and nobody would know.
      - alert: ReadinessMetricsAbsent
        expr: absent(api_readiness_source_up)
        for: 15m
        labels: { severity: ticket }
        annotations:
          summary: API Readiness reports no metrics
