package dev.skep.cli.mutate;

import com.klarna.hiverunner.HiveShell;
import com.klarna.hiverunner.sql.cli.hive.HiveCliEmulator;
import dev.skep.cli.options.ShellOptions;
import dev.skep.cli.worker.Job;
import dev.skep.coverage.internal.mutate.FirstRun;
import dev.skep.coverage.internal.mutate.Mutant;
import dev.skep.coverage.internal.report.UnrunScripts;
import dev.skep.internal.shell.SessionHolder;
import dev.skep.internal.shell.TestSession;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Script;
import dev.skep.script.Statement;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.text.TextRange;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the mutants of scripts that no test runs. */
record UnrunScriptsJob(List<Path> files, ShellOptions options) implements Job<FirstRun> {

  private static final Pattern VARIABLE = Pattern.compile("\\$\\{[^}]*}");

  @Override
  public FirstRun run() {
    Set<Mutant> mutants = new HashSet<>();
    Map<String, String> scripts = new HashMap<>();
    SessionHolder holder = new SessionHolder();
    try (HiveShell unused = options.builderWithoutJars().listener(holder).start()) {
      for (Path file : files) {
        String text = UnrunScripts.textOf(file);
        scripts.put(file.toString(), text);
        mutants.addAll(mutantsOf(file.toString(), text, holder.session()));
      }
    }
    return new FirstRun(null, mutants, scripts, Set.of());
  }

  /** What cannot be parsed without a test's values, such as a template, counts as one mutant. */
  private static List<Mutant> mutantsOf(String file, String text, TestSession shell) {
    List<Mutant> mutants = new ArrayList<>();
    try {
      for (Statement statement : HiveCliEmulator.INSTANCE.split(Script.of(file, text))) {
        HiveStatement classified = shell.classify(statement.withText(filled(statement.text())));
        if (classified instanceof HiveStatement.Sql sql) {
          mutants.addAll(
              Mutant.allOf(
                  new ParsedSql(statement, sql, UnrunScriptsJob::filled),
                  any -> Optional.of(file)));
        } else if (classified instanceof HiveStatement.Unparsed) {
          mutants.add(Mutant.dropping(file, ParsedSql.inScript(statement)));
        }
      }
      return mutants;
    } catch (IllegalArgumentException e) {
      return List.of(Mutant.dropping(file, new TextRange(0, text.length())));
    }
  }

  /** A name parses in most places where a variable stands. */
  private static String filled(String text) {
    return VARIABLE.matcher(text).replaceAll("x");
  }
}
