package dev.skep.cli.options;

/** The exit codes of every command. */
public final class ExitCode {
  public static final int PASSED = 0;
  public static final int FAILED = 1;
  public static final int MISUSED = 2;

  private ExitCode() {}
}
