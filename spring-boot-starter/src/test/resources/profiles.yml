ebb:
  maxmemory: ${budget:64mb}
  cache:
    "*":
      ttl: 10m
---
spring.config.activate.on-profile: large
budget: 1gb
ebb:
  cache:
    "[*]":
      ttl: off
