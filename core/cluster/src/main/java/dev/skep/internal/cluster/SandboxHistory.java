package dev.skep.internal.cluster;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** How a remote sandbox came to its state. A cluster cannot roll back, so this is done again. */
record SandboxHistory(
    Map<String, String> settings,
    Map<String, String> variables,
    List<Consumer<RemoteSandbox>> steps) {

  static final SandboxHistory EMPTY = new SandboxHistory(Map.of(), Map.of(), List.of());
}
