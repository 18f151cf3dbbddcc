package dev.skep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.skep.cli.check.CheckCommand;
import dev.skep.cli.diff.DiffCommand;
import dev.skep.cli.init.InitCommand;
import dev.skep.cli.launch.Launcher;
import dev.skep.cli.mutate.MutateCommand;
import dev.skep.cli.options.ExitCode;
import dev.skep.cli.options.UsageException;
import dev.skep.cli.report.FailureText;
import dev.skep.cli.run.RunCommand;
import dev.skep.cli.suite.HiveWorker;
import dev.skep.cli.suite.HiveWorkers;
import dev.skep.cli.test.TestCommand;
import dev.skep.cli.worker.ExitReason;
import dev.skep.yaml.internal.format.BadFileException;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point of the {@code skep} command. */
@Command(
    name = "skep",
    description = "Tests Hive SQL on real Hive, with no cluster.",
    subcommands = {
      TestCommand.class,
      CheckCommand.class,
      MutateCommand.class,
      DiffCommand.class,
      RunCommand.class,
      InitCommand.class,
      HelpCommand.class
    },
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Skep.Version.class,
    abbreviateSynopsis = true,
    sortOptions = false)
public final class Skep {

  private static final Set<String> USING_WORKERS = Set.of("test", "mutate", "diff");

  private static final int SECONDS_TO_CLEAN_UP = 2;

  private Skep() {}

  public static void main(String[] args) throws IOException {
    HiveWorker.closeTemporaryFolders();
    String command = args.length == 0 ? "" : args[0];
    if (command.equals("worker")) {
      HiveWorker.main(args);
    } else if (USING_WORKERS.contains(command)) {
      HiveWorkers.startEarly(List.of(args));
    }
    Thread main = Thread.currentThread();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> failIfCutShort(main), "skep-exit"));
    System.exit(
        commandLine()
            .setOut(new PrintWriter(System.out, true, UTF_8))
            .setErr(new PrintWriter(System.err, true, UTF_8))
            .execute(args));
  }

  /** A UDF that runs in this JVM and calls {@code System.exit(0)} must not pass for success. */
  private static void failIfCutShort(Thread main) {
    Optional<String> exitCall = ExitReason.ofExitCall(main);
    if (exitCall.isPresent()) {
      System.err.println(exitCall.get());
      // Only halt can change the exit code, and it does not wait for the other shutdown hooks.
      LockSupport.parkNanos(SECONDS.toNanos(SECONDS_TO_CLEAN_UP));
      Runtime.getRuntime().halt(ExitCode.FAILED);
    }
  }

  static CommandLine commandLine() {
    return new CommandLine(new Skep())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setParameterExceptionHandler(Skep::refuse)
        .setExecutionExceptionHandler(Skep::fail);
  }

  private static int refuse(ParameterException refusal, String[] args) {
    CommandLine command = refusal.getCommandLine();
    PrintWriter err = command.getErr();
    if (args.length == 0) {
      command.usage(err);
      return ExitCode.MISUSED;
    }
    err.println(refusal.getMessage());
    UnmatchedArgumentException.printSuggestions(refusal, err);
    err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    return ExitCode.MISUSED;
  }

  private static int fail(Exception failure, CommandLine command, ParseResult parsed)
      throws IOException, InterruptedException {
    if (failure instanceof Launcher.OtherHiveNeeded other) {
      return other.restart(parsed.originalArgs());
    }
    command.getErr().println(FailureText.describe(failure));
    return failure instanceof UsageException || failure instanceof BadFileException
        ? ExitCode.MISUSED
        : ExitCode.FAILED;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Skep.class.getPackage().getImplementationVersion();
      return new String[] {"Skep " + requireNonNullElse(version, "(not packaged)")};
    }
  }
}
