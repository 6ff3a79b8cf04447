# For `promtool test rules`. Each case also has a series that must stay quiet.
rule_files: [../../../docker/alerts.yml]
tests:
  - name: hosts alert once, however many replicas report them
    interval: 1m
    input_series:
      - {series: 'precedent_host_check_node_jobs{host="gpu-041", instance="a"}', values: 1 2 2}
      - {series: 'precedent_host_check_node_jobs{host="gpu-041", instance="b"}', values: 1 1 2}
      - {series: 'precedent_host_blamed_jobs{host="gpu-041", instance="a"}', values: 1 6 6}
      - {series: 'precedent_host_blamed_jobs{host="gpu-007", instance="a"}', values: 4 5 5}
      - {series: 'precedent_host_blamed_jobs{host="gpu-008", instance="a"}', values: 4 4 4}
      - {series: 'precedent_host_blamed_jobs{host="gpu-008", instance="b"}', values: 4 4 4}
    alert_rule_test:
      - {eval_time: 0m, alertname: PrecedentHostIsFaulty}
      - eval_time: 2m
        alertname: PrecedentHostIsFaulty
        exp_alerts:
          - exp_labels: {host: gpu-041, severity: critical}
            exp_annotations: {summary: gpu-041 broke 2 jobs in 24 hours. Drain it and check it.}
      - eval_time: 2m
        alertname: PrecedentHostKeepsBeingBlamed
        exp_alerts:
          - exp_labels: {host: gpu-007, severity: warning}
            exp_annotations: {summary: '5 failures began on gpu-007 in 24 hours. See /jobs?host=gpu-007'}

  - name: a new error alerts once it spreads, and ends when it is new no longer
    interval: 1m
    input_series:
      - {series: 'precedent_new_error_jobs{error_key="0a", kind="cuda_oom"}', values: 1 9 stale}
      - {series: 'precedent_new_error_jobs{error_key="0b", kind="cuda_oom"}', values: 1 4 4}
    alert_rule_test:
      - eval_time: 1m
        alertname: PrecedentNewErrorIsSpreading
        exp_alerts:
          - exp_labels: {error_key: 0a, kind: cuda_oom, severity: warning}
            exp_annotations: {summary: '9 jobs have hit a new cuda_oom error. See /jobs?error_key=0a'}
      - {eval_time: 2m, alertname: PrecedentNewErrorIsSpreading}

  - name: a source alerts after an hour without a good pass
    interval: 1m
    input_series:
      - {series: 'precedent_source_failing{source="down.example"}', values: 1x70}
      - {series: 'precedent_source_failing{source="flaky.example"}', values: 1x30 0x10 1x30}
    alert_rule_test:
      - {eval_time: 59m, alertname: PrecedentSourceIsFailing}
      - eval_time: 65m
        alertname: PrecedentSourceIsFailing
        exp_alerts:
          - exp_labels: {source: down.example, severity: warning}
            exp_annotations: {summary: down.example has not synced for an hour. /sources says why.}

  - name: an index alerts when it stays behind, and not for a restart of the database
    interval: 1m
    input_series:
      - {series: 'precedent_index_lag_seconds{instance="a"}', values: 0+60x10}
      - {series: 'precedent_index_lag_seconds{instance="b"}', values: 0 60 120 0x8}
    alert_rule_test:
      - eval_time: 8m
        alertname: PrecedentIndexIsLagging
        exp_alerts:
          - exp_labels: {instance: a, severity: warning}
            exp_annotations: {summary: 'a is not following the database, so its answers are going stale.'}

  - name: a job that was not kept alerts for a while
    interval: 1m
    input_series:
      - {series: precedent_job_reports_not_kept_total, values: 0 0 1x30}
    alert_rule_test:
      - eval_time: 3m
        alertname: PrecedentJobsAreNotKept
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: 'Some jobs were diagnosed but not kept. The log has the reason, under job_not_kept.'}
      - {eval_time: 25m, alertname: PrecedentJobsAreNotKept}
