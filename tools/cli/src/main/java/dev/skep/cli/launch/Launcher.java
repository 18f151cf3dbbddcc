package dev.skep.cli.launch;

import dev.skep.cli.options.UsageException;
import dev.skep.internal.hive.HiveVersion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The script bin/skep. One JVM has one Hive, and only this script can start a JVM on another. */
public final class Launcher {
  private static final @Nullable String SCRIPT = System.getenv("SKEP_LAUNCHER");
  private static final @Nullable String DEFAULT_HIVE = System.getenv("SKEP_DEFAULT_HIVE");

  /** Ends a command that has done nothing yet, so that it can start again on another Hive. */
  public static final class OtherHiveNeeded extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final HiveVersion hive;

    private OtherHiveNeeded(HiveVersion hive) {
      super("This needs Hive " + hive + ".");
      this.hive = hive;
    }

    /** Runs the command again on that Hive, and returns its exit code. */
    public int restart(List<String> arguments) throws IOException, InterruptedException {
      ProcessBuilder command = command(hive, arguments.get(0));
      command.command().addAll(arguments.subList(1, arguments.size()));
      return JavaCommand.runToEnd(command.inheritIO(), line -> {});
    }
  }

  private Launcher() {}

  /**
   * The Hive for a test or a script that names none. The script may have started this JVM on
   * another, because a project file named that one.
   */
  public static HiveVersion defaultHive() {
    return DEFAULT_HIVE == null ? HiveVersion.installed() : HiveVersion.named(DEFAULT_HIVE);
  }

  /**
   * For a command that runs Hive in its own JVM. It must call this before it prints or writes.
   *
   * @param named the Hive that the options or the project file name, if any
   * @throws OtherHiveNeeded if this JVM has another Hive
   * @throws UsageException if no JVM can be started on that Hive
   */
  public static void require(@Nullable HiveVersion named) {
    HiveVersion hive = named == null ? defaultHive() : named;
    if (hive != HiveVersion.installed()) {
      requireAvailable(hive);
      throw new OtherHiveNeeded(hive);
    }
  }

  /** Refuses a Hive on which no JVM can be started, with a {@link UsageException}. */
  public static void requireAvailable(HiveVersion hive) {
    try {
      hive.requireJava(Runtime.version().feature());
    } catch (IllegalStateException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
    if (!exists() && hive != HiveVersion.installed()) {
      throw new UsageException(
          "This JVM has Hive %s, and only the launcher bin/skep can start Hive %s beside it."
              .formatted(HiveVersion.installed(), hive));
    }
  }

  /** Whether the script has started this JVM. The Maven plugin starts one without it. */
  public static boolean exists() {
    return SCRIPT != null;
  }

  /** The process that runs a subcommand on a Hive. */
  public static ProcessBuilder command(HiveVersion hive, String subcommand) {
    return new ProcessBuilder(
        new ArrayList<>(List.of(String.valueOf(SCRIPT), subcommand, "--hive", hive.number())));
  }
}
