package dev.skep.jobs.internal.client;

import com.klarna.hiverunner.sql.cli.beeline.BeelineEmulator;
import dev.skep.internal.sandbox.Result;
import dev.skep.script.Statement;
import java.io.PrintStream;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code beeline} command. Whatever server its URL names, it talks to the test's Hive. */
final class Beeline extends SqlClient {
  private static final Set<String> WITH_VALUE =
      Set.of("e", "f", "i", "u", "n", "p", "w", "d", "a", "password-file", "hivevar", "hiveconf");

  /** The options that are written {@code --name=value}, or changed with {@code !set}. */
  private static final Set<String> PREFERENCES =
      Set.of(
          """
          outputformat showheader headerinterval delimiterfordsv nullemptystring force silent
          verbose color showwarnings shownestederrs showelapsedtime showdbinprompt incremental
          fastconnect autocommit isolation maxwidth
          """
              .split("\\s+"));

  /** The groups are the database, the settings and the variables. */
  private static final Pattern URL =
      Pattern.compile("jdbc:hive2://[^/;?#]*(?:/([^;?#]*))?[^?#]*(?:\\?([^#]*))?(?:#(.*))?");

  private static final int FAILED = 2;

  private final Map<String, String> preferences = new HashMap<>();

  Beeline(Call call, JobHive hive, PrintStream out, PrintStream err) {
    super(
        call, hive, new Options(call, WITH_VALUE, PREFERENCES), BeelineEmulator.INSTANCE, out, err);
    PREFERENCES.forEach(name -> options.all(name).forEach(value -> preferences.put(name, value)));
  }

  @Override
  public int run() {
    if (options.first("e").isPresent() && options.first("f").isPresent()) {
      err.println("The '-e' and '-f' options cannot be specified simultaneously");
      return 1;
    }
    Matcher url = parse(options.first("u").orElse("jdbc:hive2://"));
    return hive.inNewSession(
        pairs(url.group(2), "hiveconf"),
        pairs(url.group(3), "hivevar"),
        () -> connect(url) ? runScripts() : 1);
  }

  private static Matcher parse(String text) {
    Matcher url = URL.matcher(text.replaceAll("^['\"]|['\"]$", ""));
    if (!url.matches()) {
      throw new JobRefusedException(
          "beeline is given a URL that does not begin with jdbc:hive2://",
          "If it comes from a variable, set that in the job's env.");
    }
    return url;
  }

  private Map<String, String> pairs(@Nullable String inUrl, String option) {
    return Options.pairs(
        Stream.concat(
                Stream.ofNullable(inUrl).flatMap(list -> Stream.of(list.split(";"))),
                options.all(option).stream())
            .filter(pair -> !pair.isEmpty())
            .toList());
  }

  private boolean connect(Matcher url) {
    String database = url.group(1);
    return database == null || database.isEmpty() || use(database) == 0;
  }

  private int runScripts() {
    for (String file : options.all("i")) {
      if (runFile(file) != 0) {
        return FAILED;
      }
    }
    List<String> commands = options.all("e");
    if (!commands.isEmpty()) {
      // Beeline runs each -e whatever became of the others, and exits with the number that failed.
      int failed = 0;
      for (String sql : commands) {
        failed += runText(sql) == 0 ? 0 : 1;
      }
      return failed;
    }
    return options.first("f").map(this::runFile).orElseGet(this::runInput);
  }

  @Override
  int reportMissing(String file) {
    err.println(file + " (No such file or directory)");
    return FAILED;
  }

  @Override
  boolean ignoresErrors() {
    // The statements of one -e are one line, of which Beeline drops the rest even with --force.
    return Boolean.parseBoolean(preferences.get("force")) && options.first("e").isEmpty();
  }

  @Override
  boolean obeys(Statement statement) {
    String[] words = statement.text().replaceFirst(";\\s*$", "").split("\\s+");
    String command = words[0].toLowerCase(Locale.ROOT);
    if (command.equals("!connect") && words.length > 1) {
      Matcher url = parse(words[1]);
      if (url.group(2) != null || url.group(3) != null || !connect(url)) {
        throw call.unsupported("!connect with settings, variables or a missing database");
      }
    } else if (command.equals("!outputformat") && words.length == 2) {
      preferences.put("outputformat", words[1]);
    } else if (command.equals("!set") && words.length == 3) {
      preferences.put(words[1].toLowerCase(Locale.ROOT), words[2]);
    } else if (command.equals("!sh") && words.length > 1 && words[1].equals("echo")) {
      out.println(String.join(" ", List.of(words).subList(2, words.length)));
    } else {
      return false;
    }
    return true;
  }

  @Override
  void print(Result result) {
    new BeelineOutput(preferences, out).print(result);
  }

  @Override
  int report(String reason, SQLException error) {
    err.printf(
        "Error: Error while %s statement: %s (state=%s,code=%d)%n",
        error.getErrorCode() >= 10000 ? "compiling" : "processing",
        reason,
        error.getSQLState(),
        error.getErrorCode());
    return FAILED;
  }
}
