package dev.skep.cli.run;

import dev.skep.cli.launch.Launcher;
import dev.skep.cli.options.ExitCode;
import dev.skep.cli.options.ShellOptions;
import dev.skep.cli.report.FailureText;
import dev.skep.script.ScriptException;
import dev.skep.table.Table;
import dev.skep.yaml.internal.format.Step.Sql;
import dev.skep.yaml.internal.format.YamlTest;
import dev.skep.yaml.internal.run.RunObserver;
import dev.skep.yaml.internal.run.TestRun;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/**
 * {@code skep run}: the observer that prints each result, and each error that a script lets pass.
 */
@Command(
    name = "run",
    description =
        "Runs scripts on a Hive with only the project's schema, and prints their results.",
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {"0:All statements ran.", "1:A statement failed.", "2:Bad usage."})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class RunCommand implements Callable<Integer>, RunObserver {

  @Parameters(paramLabel = "SCRIPT", arity = "1..*", description = "Run in turn, in one session.")
  List<Path> scripts;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), csv or json.")
  ResultFormat format = ResultFormat.TABLE;

  @Mixin ShellOptions options;
  @Spec CommandSpec spec;

  private boolean printed;
  private boolean hasFailed;
  private final List<ScriptException> unprinted = new ArrayList<>();

  @Override
  public Integer call() {
    options.check();
    List<Sql> steps = scripts.stream().map(ShellOptions::read).map(Sql::new).toList();
    YamlTest test = options.projects().of(scripts.get(0)).testOf("skep run", List.copyOf(steps));
    Launcher.require(test.hive() == null ? options.hiveVersion() : test.hive());
    TestRun.observe(test, options.builderWithoutJars(), options.jars, List.of(this));
    return hasFailed ? ExitCode.FAILED : ExitCode.PASSED;
  }

  @Override
  public void before(Step step) {
    printFailures();
  }

  @Override
  public void after(Step step, Table result) {
    if (result.columns().isEmpty()) {
      return;
    }
    PrintWriter out = spec.commandLine().getOut();
    if (printed) {
      out.println();
    }
    format.print(result, out);
    if (out.checkError()) {
      throw new IllegalStateException("Cannot write the results: the output is closed or full.");
    }
    printed = true;
  }

  @Override
  public boolean failed(Step step, ScriptException failure) {
    hasFailed = true;
    unprinted.add(failure);
    return false;
  }

  @Override
  public void finished(TestRun run) {
    printFailures();
  }

  /** Called once the script has gone on. A failure that ends it is printed by the caller. */
  private void printFailures() {
    unprinted.forEach(
        failure -> spec.commandLine().getErr().println(FailureText.describe(failure)));
    unprinted.clear();
  }
}
