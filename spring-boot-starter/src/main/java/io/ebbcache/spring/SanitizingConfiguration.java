package io.ebbcache.spring;

import org.springframework.boot.actuate.endpoint.SanitizingFunction;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Keeps the passwords of Redis out of Actuator, even where it is told to show values. */
@ConditionalOnClass(name = "org.springframework.boot.actuate.endpoint.SanitizingFunction")
@Configuration(proxyBeanMethods = false)
final class SanitizingConfiguration {
  @Bean
  SanitizingFunction ebbSanitizingFunction() {
    return data ->
        EnvironmentSettings.isConfidential(data.getKey()) ? data.withSanitizedValue() : data;
  }
}
