# Alert rules for Prometheus. They find the replicas by their metrics, so the scrape job may have any name.
groups:
  - name: piggery-outages
    rules:
      - alert: PiggeryDown
        expr: absent(piggery_open_streams)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No replica of piggery answers Prometheus.
          description: Read the replicas' logs. During an upgrade, none answers until the migration is done.
      - alert: PiggeryReplicaDown
        expr: up == 0 and on (job, instance) last_over_time(piggery_open_streams[1d])
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: The replica {{ $labels.instance }} does not answer Prometheus.
          description: Read its log, and start it again. The other replicas take over its jobs.
      - alert: PiggeryRedisDown
        expr: min(piggery_store_up{store="redis"}) == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: Redis takes no writes, so nobody can move.
          description: It is down, slow, full or read-only. The replicas' logs say which.
      - alert: PiggeryArchiveDown
        expr: min(piggery_store_up{store="archive"}) == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: The archive can't be read.
          description: Running games go on, but old matches can't be opened, and none leaves Redis.

  - name: piggery-memory
    rules:
      - alert: PiggeryRedisFilling
        expr: max(piggery_redis_memory_ratio) >= 0.8
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Redis uses {{ $value | humanizePercentage }} of its memory.
          description: Raise its maxmemory, or lower PIGGERY_ARCHIVE_AFTER_SECONDS, before it reaches 90%.
      - alert: PiggeryRedisFull
        expr: max(piggery_redis_memory_ratio) >= 0.9
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: Redis is so full that new players and matches are refused.
          description: Raise its maxmemory, or make room with `piggery purge`.

  - name: piggery-requests
    rules:
      - alert: PiggeryInternalErrors
        # A count appears with its first error, and `increase` alone would miss that one.
        expr: >-
          sum by (operation) (
            increase(piggery_requests_total{code="INTERNAL_ERROR"}[10m]) > 0
            or piggery_requests_total{code="INTERNAL_ERROR"}
            unless last_over_time(piggery_requests_total{code="INTERNAL_ERROR"}[1h] offset 10m)
          )
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.operation }} has failed with INTERNAL_ERROR."
          description: The log has the traceback, at level error.
      - alert: PiggeryRequestsFailing
        expr: >-
          sum(rate(piggery_requests_total{
            code=~"INTERNAL_ERROR|STORE_UNAVAILABLE|STORE_FULL|SIGN_IN_UNAVAILABLE|UNKNOWN_FORMAT"
          }[5m])) / sum(rate(piggery_requests_total[5m])) > 0.02
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "{{ $value | humanizePercentage }} of the requests get a 500 or a 503."
          description: The dashboard's "Errors of the service" shows their codes.
      - alert: PiggerySlow
        expr: histogram_quantile(0.99, sum by (le) (rate(piggery_request_seconds_bucket[5m]))) > 0.25
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Over 1% of the requests take more than a quarter of a second.
          description: The replicas have too little CPU, or Redis or the archive is slow.

  - name: piggery-jobs
    rules:
      - alert: PiggeryTurnsLate
        expr: max by (queue) (piggery_oldest_overdue_job_seconds{queue=~"timers|searches"}) > 10
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: Players wait for clocks or bots, since {{ $labels.queue }} is behind.
          description: Unless Redis is down, the replicas have too little CPU. Add one.
      - alert: PiggeryJobsLate
        expr: max by (queue) (piggery_oldest_overdue_job_seconds{queue!~"timers|searches|archiving"}) > 300
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The jobs in {{ $labels.queue }} are over five minutes behind.
          description: Stats, deletions or webhooks come late. Look at the replicas' CPU and logs.
      - alert: PiggeryArchivingLate
        expr: max(piggery_oldest_overdue_job_seconds{queue="archiving"}) > 900
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Matches reach the archive over 15 minutes late.
          description: They stay in Redis's memory meanwhile. Check that the database keeps up.
      - alert: PiggeryJobsFailing
        expr: sum by (queue) (increase(piggery_job_failures_total[30m])) > 0
        labels: { severity: warning }
        annotations:
          summary: A job in {{ $labels.queue }} has failed.
          description: It is tried again, ever more seldom. The log has the cause.
      - alert: PiggeryWebhooksWaiting
        expr: max(piggery_webhook_backlog) > 100
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Over 100 webhooks are waiting, and the backlog doesn't clear.
          description: Check the receiver at PIGGERY_WEBHOOK_URL. A message is dropped after three days.
