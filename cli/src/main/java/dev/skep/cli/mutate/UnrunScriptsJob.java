package dev.skep.cli.mutate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.klarna.hiverunner.HiveShell;
import com.klarna.hiverunner.sql.cli.hive.HiveCliEmulator;
import dev.skep.cli.options.ShellOptions;
import dev.skep.cli.worker.Job;
import dev.skep.coverage.internal.mutate.FirstRun;
import dev.skep.coverage.internal.mutate.Mutant;
import dev.skep.coverage.internal.sql.ParsedSql;
import dev.skep.internal.shell.ShellInternals;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Script;
import dev.skep.script.Statement;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the mutants of scripts that no test runs, as far as they parse with no test's variables.
 */
record UnrunScriptsJob(List<Path> files, ShellOptions options) implements Job<FirstRun> {

  @Override
  public FirstRun run() {
    Set<Mutant> mutants = new HashSet<>();
    Map<String, String> scripts = new HashMap<>();
    try (HiveShell shell = options.builderWithoutJars().start()) {
      for (Path file : files) {
        try {
          Script script = Script.read(file, UTF_8);
          scripts.put(file.toString(), script.text());
          for (Statement statement : HiveCliEmulator.INSTANCE.split(script)) {
            if (((ShellInternals) shell).classify(statement) instanceof HiveStatement.Sql parsed) {
              ParsedSql sql = new ParsedSql(statement, parsed, shell::expandVariableSubstitutes);
              mutants.addAll(Mutant.allOf(file.toString(), sql));
            }
          }
        } catch (IllegalArgumentException e) {
          // What Hive could not read has no mutants. Coverage lists the script.
        }
      }
    }
    return new FirstRun(null, mutants, scripts);
  }
}
