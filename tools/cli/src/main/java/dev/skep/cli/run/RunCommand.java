package dev.skep.cli.run;

import com.klarna.hiverunner.HiveShell;
import dev.skep.cli.options.ShellOptions;
import dev.skep.script.Script;
import dev.skep.table.Table;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "run",
    description = "Runs scripts on an empty Hive, and prints their results.",
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {"0:All statements ran.", "1:A statement failed.", "2:Bad usage."})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class RunCommand implements Runnable {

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

  @Override
  public void run() {
    options.check();
    List<Script> read = scripts.stream().map(ShellOptions::read).toList();
    options.builder().name("skep run").run(shell -> read.forEach(script -> run(script, shell)));
  }

  private void run(Script script, HiveShell shell) {
    shell.forEachStatement(script, statement -> print(shell.query(statement)));
  }

  private void print(Table result) {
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
}
