# Prometheus alert rules for Ebb. Add this file to rule_files in prometheus.yml.
groups:
  - name: ebb
    rules:
      # A full cache always evicts. It is too small once it evicts more often than it hits.
      - alert: EbbHighEvictionRate
        expr: |
          rate(ebb_evicted_keys_total[5m]) > 1
            and rate(ebb_evicted_keys_total[5m]) > rate(ebb_keyspace_hits_total[5m])
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: Cache {{ $labels.cache }} on {{ $labels.instance }} evicts more often than it hits
          description: It evicts {{ $value | humanize }} keys a second. Raise maxmemory or maxentries, or cache less.

      # The second half catches a cache that was created and refused writes between two scrapes.
      - alert: EbbWritesRefused
        expr: |
          increase(ebb_refused_writes_total[5m]) > 0
            or (ebb_refused_writes_total > 0 unless ebb_refused_writes_total offset 5m)
        labels:
          severity: critical
        annotations:
          summary: Cache {{ $labels.cache }} on {{ $labels.instance }} refuses writes
          description: It is full and has nothing that it may evict. Raise the limit, or choose an allkeys policy.
