package dev.skep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.skep.cli.init.InitCommand;
import dev.skep.cli.options.ExitCode;
import dev.skep.cli.options.UsageException;
import dev.skep.cli.report.FailureText;
import dev.skep.cli.run.RunCommand;
import dev.skep.cli.test.TestCommand;
import java.io.PrintWriter;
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
    subcommands = {TestCommand.class, RunCommand.class, InitCommand.class, HelpCommand.class},
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Skep.Version.class,
    abbreviateSynopsis = true,
    sortOptions = false)
public final class Skep {

  private Skep() {}

  public static void main(String[] args) {
    System.exit(
        commandLine()
            .setOut(new PrintWriter(System.out, true, UTF_8))
            .setErr(new PrintWriter(System.err, true, UTF_8))
            .execute(args));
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

  private static int fail(Exception failure, CommandLine command, ParseResult parsed) {
    command.getErr().println(FailureText.describe(failure));
    return failure instanceof UsageException ? ExitCode.MISUSED : ExitCode.FAILED;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Skep.class.getPackage().getImplementationVersion();
      return new String[] {"Skep " + requireNonNullElse(version, "(not packaged)")};
    }
  }
}
