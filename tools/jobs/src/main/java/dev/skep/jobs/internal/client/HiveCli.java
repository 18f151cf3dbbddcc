package dev.skep.jobs.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.klarna.hiverunner.sql.cli.hive.HiveCliEmulator;
import dev.skep.internal.hive.HiveVersion;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Action;
import dev.skep.script.Statement;
import java.io.PrintStream;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The {@code hive} command, as Hive's {@code CliDriver} behaves. */
final class HiveCli extends SqlClient {
  private static final Set<String> WITH_VALUE =
      Set.of("e", "f", "i", "d", "define", "hivevar", "hiveconf", "database", "config", "auxpath");
  private static final Set<String> SWITCHES = Set.of("S", "silent", "v", "verbose");

  private static final List<String> DESCRIPTION = List.of("col_name", "data_type", "comment");

  private static final int BAD_OPTIONS = 2;
  private static final int MISSING_FILE = 3;

  HiveCli(Call call, JobHive hive, PrintStream out, PrintStream err) {
    super(call, hive, new Options(call, WITH_VALUE, SWITCHES), HiveCliEmulator.INSTANCE, out, err);
  }

  @Override
  public int run() {
    if (options.first("e").isPresent() && options.first("f").isPresent()) {
      err.println("The '-e' and '-f' options cannot be specified simultaneously");
      return BAD_OPTIONS;
    }
    // Hive looks for ${env:NAME} among its variables if this JVM's environment lacks the name.
    Map<String, String> variables = new HashMap<>();
    call.env().forEach((name, value) -> variables.put("env:" + name, value));
    variables.putAll(Options.pairs(options.all("d", "define")));
    variables.putAll(Options.pairs(options.all("hivevar")));
    return hive.inNewSession(Options.pairs(options.all("hiveconf")), variables, this::runScripts);
  }

  private int runScripts() {
    int status = options.first("database").map(this::use).orElse(0);
    for (String file : options.all("i")) {
      status = status != 0 ? status : runFile(file);
    }
    if (status != 0) {
      return status;
    }
    return options
        .first("e")
        .map(this::runText)
        .or(() -> options.first("f").map(this::runFile))
        .orElseGet(this::runInput);
  }

  /** Hive would prefer this JVM's value of a variable, such as HOME, to the job's. */
  @Override
  Statement prepare(Statement statement) {
    String text = statement.text();
    for (Map.Entry<String, String> variable : call.env().entrySet()) {
      if (System.getenv(variable.getKey()) != null) {
        text = text.replace("${env:" + variable.getKey() + "}", variable.getValue());
      }
    }
    return text.equals(statement.text()) ? statement : statement.withText(text);
  }

  @Override
  int reportMissing(String file) {
    err.println("Could not open input file for reading. (File " + file + " does not exist)");
    return MISSING_FILE;
  }

  @Override
  boolean ignoresErrors() {
    return HiveCliEmulator.INSTANCE.ignoresErrors(hive::setting);
  }

  @Override
  boolean obeys(Statement statement) {
    boolean isEcho = HiveCliEmulator.INSTANCE.actionOf(statement) instanceof Action.Skip;
    if (isEcho) {
      out.println(hive.sandbox().substitute(statement.text().replaceFirst("^!\\s*\\w+\\s*", "")));
    }
    return isEcho;
  }

  @Override
  void print(Result result) {
    boolean isSql = !(result.statement() instanceof HiveStatement.Command);
    if (options.isOn("v", "verbose") && result.statement() != null) {
      out.println(result.statement().text());
    }
    if (isSql
        && !result.names().isEmpty()
        && Boolean.parseBoolean(hive.setting("hive.cli.print.header"))) {
      out.println(String.join("\t", result.names()));
    }
    boolean isDescription = result.names().equals(DESCRIPTION);
    for (@Nullable Object[] row : result.rows()) {
      IntFunction<String> cell =
          i -> isDescription ? aligned(row, i) : text(row[i], result.types().get(i));
      out.println(IntStream.range(0, row.length).mapToObj(cell).collect(joining("\t")));
    }
    if (isSql && !options.isOn("S", "silent")) {
      err.println("OK");
    }
  }

  /** The CLI aligns the columns of DESCRIBE, which HiveServer2 does not. A heading has no type. */
  private static String aligned(@Nullable Object[] row, int column) {
    String text = Objects.toString(row[column], " ");
    return row[1] == null ? text : (text.equals("# col_name") ? "%-22s" : "%-20s").formatted(text);
  }

  private static String text(@Nullable Object value, String type) {
    if (value instanceof byte[] bytes) {
      return new String(bytes, UTF_8);
    }
    String text = value == null ? "NULL" : value.toString();
    return type.equals("timestamp") ? text.replaceFirst("\\.0$", "") : text;
  }

  @Override
  int report(String reason, SQLException error) {
    err.println(reason.startsWith("FAILED") ? reason : "FAILED: " + reason);
    // Hive 3 exits with the code of the last statement, even if it is told to ignore errors.
    return ignoresErrors() && HiveVersion.installed().isAtLeast("4.0") ? 0 : error.getErrorCode();
  }
}
