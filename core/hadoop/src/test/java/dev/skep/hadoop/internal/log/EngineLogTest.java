package dev.skep.hadoop.internal.log;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

class EngineLogTest {
  private static final Logger LOG = LoggerFactory.getLogger("org.apache.hadoop.Engine");

  @Test
  void eachCaptureGetsItsOwnLevelWhileItIsOpen() {
    try (var quiet = EngineLog.capture(false)) {
      assertThat(LOG.isInfoEnabled()).isFalse();
      var verbose = EngineLog.capture(true);
      LOG.debug("debug");
      LOG.info("info {}", 1);
      verbose.close();
      org.apache.log4j.Logger.getLogger("Pig").warn("old", new IllegalStateException("cause"));

      assertThat(verbose.text()).isEqualTo("INFO Engine: info 1\n");
      assertThat(quiet.text()).startsWith("WARN Pig: old\njava.lang.IllegalStateException: cause");
      assertThat(LOG.isInfoEnabled()).isFalse();
    }
  }

  @Test
  void aLongLogKeepsItsEnd() {
    try (var log = EngineLog.capture(false)) {
      for (int i = 0; i < 100; i++) {
        LOG.warn("x".repeat(100_000));
      }
      LOG.warn("last");

      assertThat(log.text())
          .startsWith("(93 earlier entries left out)")
          .endsWith("WARN Engine: last\n")
          .hasSizeLessThan(300_000);
    }
  }
}
