ebb:
  maxmemory: 1mb
  maxmemory-policy: allkeys-lru
  cache:
    "*":
      ttl: 10m
