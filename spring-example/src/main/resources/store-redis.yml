# The limits are the server's. Nodes that share a cache must share their database too.
spring:
  datasource:
    url: jdbc:h2:file:./target/bookshop;AUTO_SERVER=TRUE
  jpa:
    hibernate:
      ddl-auto: update
    defer-datasource-initialization: true
  sql:
    init:
      mode: always
      data-locations: classpath:books.sql
