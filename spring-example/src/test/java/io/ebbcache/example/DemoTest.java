package io.ebbcache.example;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class DemoTest {
  @Test
  void run_withNoArguments_tellsOfHitsExpiryEvictionAndRefusal(CapturedOutput output) {
    SpringApplication.run(BookshopApplication.class).close();

    assertThat(output.getOut())
        .contains(
            "Hibernate:  100 misses went to the database, 900 hits did not",
            "@Cacheable: 100 misses ran the method, 900 hits did not",
            "0 keys in 0 bytes; 100 expired in the background",
            "Kept 100 receipts",
            "OOM command not allowed when used memory > 'maxmemory'.",
            "refused_writes:1")
        .containsPattern("Kept \\d+ in 1,0[34]\\d,\\d+ bytes; evicted [89]\\d\\d ")
        .doesNotContain("WARN");
  }
}
