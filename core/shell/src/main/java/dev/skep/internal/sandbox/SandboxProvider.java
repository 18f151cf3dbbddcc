package dev.skep.internal.sandbox;

import dev.skep.internal.sql.HiveLibrary;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;

/** A kind of Hive that tests can run on: the embedded engine, or a cluster. It is a service. */
public interface SandboxProvider {

  /** Returns the provider that serves a test with these settings. */
  static SandboxProvider of(Map<String, String> settings) {
    HiveLibrary unused = HiveLibrary.installed();
    final class Found {
      static final List<SandboxProvider> ALL =
          ServiceLoader.load(SandboxProvider.class, SandboxProvider.class.getClassLoader()).stream()
              .map(ServiceLoader.Provider::get)
              .toList();
    }
    return Found.ALL.stream()
        .filter(provider -> provider.serves(settings))
        .findFirst()
        .orElseThrow();
  }

  boolean serves(Map<String, String> settings);

  /** Starts in the background, for a caller that knows that a test is coming. */
  default void warmUp() {}

  /**
   * Leases an empty sandbox, and waits for it if need be.
   *
   * @param holder names the test, for the message that a second lease inside it gets
   */
  Sandbox lease(String holder, Map<String, String> settings);
}
