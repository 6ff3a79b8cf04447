# Prometheus rules for precedent. Every replica reports the same jobs and sources, so `max` makes
# one alert of them. The thresholds suit a cluster of some hundred nodes; change them for yours.
groups:
  - name: precedent
    rules:
      - alert: PrecedentHostIsFaulty
        expr: max by (host) (precedent_host_check_node_jobs) >= 2
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.host }} broke {{ $value }} jobs in 24 hours. Drain it and check it."

      # A bug in one rank's code is blamed on that rank's host too, so this takes more jobs.
      - alert: PrecedentHostKeepsBeingBlamed
        expr: >-
          max by (host) (precedent_host_blamed_jobs) >= 5
          unless max by (host) (precedent_host_check_node_jobs) >= 2
        labels:
          severity: warning
        annotations:
          summary: "{{ $value }} failures began on {{ $labels.host }} in 24 hours. See /jobs?host={{ $labels.host }}"

      - alert: PrecedentNewErrorIsSpreading
        expr: max by (error_key, kind) (precedent_new_error_jobs) >= 5
        labels:
          severity: warning
        annotations:
          summary: "{{ $value }} jobs have hit a new {{ $labels.kind }} error. See /jobs?error_key={{ $labels.error_key }}"

      - alert: PrecedentSourceIsFailing
        expr: max by (source) (precedent_source_failing) == 1
        for: 1h
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.source }} has not synced for an hour. /sources says why."

      - alert: PrecedentIndexIsLagging
        expr: precedent_index_lag_seconds > 60
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} is not following the database, so its answers are going stale."

      - alert: PrecedentJobsAreNotKept
        expr: sum(increase(precedent_job_reports_not_kept_total[15m])) > 0
        labels:
          severity: warning
        annotations:
          summary: Some jobs were diagnosed but not kept. The log has the reason, under job_not_kept.
