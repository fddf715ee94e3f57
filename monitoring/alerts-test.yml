# Run with: promtool test rules monitoring/alerts-test.yml
rule_files:
  - alerts.yml
evaluation_interval: 1m

tests:
  - name: eviction rate
    interval: 1m
    input_series:
      - series: ebb_evicted_keys_total{instance="app", cache="thrashing"}
        values: 0+3000x30
      - series: ebb_keyspace_hits_total{instance="app", cache="thrashing"}
        values: 0+600x30
      - series: ebb_evicted_keys_total{instance="app", cache="full-but-useful"}
        values: 0+3000x30
      - series: ebb_keyspace_hits_total{instance="app", cache="full-but-useful"}
        values: 0+60000x30
      - series: ebb_evicted_keys_total{instance="app", cache="nearly-idle"}
        values: 0+6x30
      - series: ebb_keyspace_hits_total{instance="app", cache="nearly-idle"}
        values: 0+0x30
      - series: ebb_evicted_keys_total{instance="app", cache="one-scan"}
        values: 0+0x10 100000+0x19
      - series: ebb_keyspace_hits_total{instance="app", cache="one-scan"}
        values: 0+600x30
    alert_rule_test:
      - alertname: EbbHighEvictionRate
        eval_time: 9m
      - alertname: EbbHighEvictionRate
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, instance: app, cache: thrashing}
            exp_annotations:
              summary: Cache thrashing on app evicts more often than it hits
              description: It evicts 50 keys a second. Raise maxmemory or maxentries, or cache less.

  - name: refusals
    interval: 1m
    input_series:
      - series: ebb_refused_writes_total{instance="app", cache="healthy"}
        values: 0+0x40
      - series: ebb_refused_writes_total{instance="app", cache="one-refusal"}
        values: 0+0x9 1+0x30
      - series: ebb_refused_writes_total{instance="app", cache="new-and-full"}
        values: _x20 7+0x20
    alert_rule_test:
      - alertname: EbbWritesRefused
        eval_time: 9m
      - alertname: EbbWritesRefused
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: critical, instance: app, cache: one-refusal}
            exp_annotations:
              summary: Cache one-refusal on app refuses writes
              description: It is full and has nothing that it may evict. Raise the limit, or choose an allkeys policy.
      - alertname: EbbWritesRefused
        eval_time: 21m
        exp_alerts:
          - exp_labels: {severity: critical, instance: app, cache: new-and-full}
            exp_annotations:
              summary: Cache new-and-full on app refuses writes
              description: It is full and has nothing that it may evict. Raise the limit, or choose an allkeys policy.
      - alertname: EbbWritesRefused
        eval_time: 30m
