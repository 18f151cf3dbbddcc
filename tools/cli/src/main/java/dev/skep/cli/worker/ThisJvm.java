package dev.skep.cli.worker;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** How this JVM was started. */
public final class ThisJvm {
  /** The flags in these variables are among the JVM's own, and must not be given twice. */
  private static final List<String> FLAG_VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  private ThisJvm() {}

  /** The command for another JVM with the same flags and class path. */
  public static ProcessBuilder copy(String mainClass, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(flags());
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), mainClass));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().keySet().removeAll(FLAG_VARIABLES);
    return builder;
  }

  /** Whether a debugger can attach. A copy could not listen on the same port. */
  public static boolean isDebugged() {
    return flags().stream().anyMatch(flag -> flag.startsWith("-agentlib:jdwp"));
  }

  private static List<String> flags() {
    return ManagementFactory.getRuntimeMXBean().getInputArguments();
  }
}
