ebb:
  # One budget for every cache, Hibernate's too.
  maxmemory: 64mb
  maxmemory-policy: allkeys-lru
  cache:
    covers:
      maxmemory: 1mb
    receipts:
      maxentries: 100
      maxmemory-policy: noeviction
