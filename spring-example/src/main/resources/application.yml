ebb:
  cache:
    quotes:
      ttl: 2s

spring:
  config:
    # The limits of the heap, or the database that the nodes on Redis share.
    import: classpath:store-${ebb.store:heap}.yml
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
