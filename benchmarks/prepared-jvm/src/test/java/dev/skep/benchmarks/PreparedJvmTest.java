package dev.skep.benchmarks;

import static org.junit.Assert.assertTrue;

import org.junit.Test;

/** Times the Typical workload in a JVM that Surefire has started. */
public class PreparedJvmTest {
  @Test
  public void typical() {
    assertTrue(Bench.measure(Workloads.Typical.class, 20));
  }
}
