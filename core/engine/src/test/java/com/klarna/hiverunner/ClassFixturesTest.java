package com.klarna.hiverunner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.annotations.ClassFixture;
import dev.skep.testing.OnDefaultHiveOnly;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

@OnDefaultHiveOnly
class ClassFixturesTest {
  @ClassFixture
  static final class WithFixture {}

  @Test
  void eachTestKeepsItsOwnTimeout() throws Exception {
    List<Object> instances = List.of(new WithFixture());
    ShellBuilder limited = new ShellBuilder().timeout(Duration.ofMinutes(5));
    try {
      try (Shell first = ClassFixtures.open(instances, limited, rest -> {})) {
        assertThat(first.lifecycle().plan().timeout()).hasMinutes(5);
      }
      try (Shell second = ClassFixtures.open(instances, new ShellBuilder(), rest -> {})) {
        assertThat(second.lifecycle().plan().timeout()).isNull();
      }
    } finally {
      ClassFixtures.release(WithFixture.class);
    }
  }
}
