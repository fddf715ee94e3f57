ebb:
  # One budget for every cache, Hibernate's too.
  maxmemory: 64mb
  maxmemory-policy: allkeys-lru
  cache:
    quotes:
      ttl: 2s
    covers:
      maxmemory: 1mb
    receipts:
      maxentries: 100
      maxmemory-policy: noeviction

spring:
  main:
    banner-mode: off
    web-application-type: none
  jpa:
    open-in-view: false
    properties:
      hibernate.hbm2ddl.import_files: books.sql

logging:
  level:
    root: warn

---
spring:
  config:
    activate:
      on-profile: server
  main:
    web-application-type: servlet

server:
  address: 127.0.0.1

management:
  endpoints:
    web:
      exposure:
        include: health, prometheus
