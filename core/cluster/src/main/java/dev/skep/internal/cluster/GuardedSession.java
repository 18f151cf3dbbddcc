package dev.skep.internal.cluster;

import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.sql.Classifier;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import dev.skep.internal.sql.TableName;
import dev.skep.script.Hint;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Takes a test's statements to the server. What it sends is the very text that it has checked. */
final class GuardedSession {
  private static final Set<String> RESOURCE_TYPES = Set.of("jar", "file", "archive");
  private static final Pattern NAMES_DEFAULT = Pattern.compile("(?i)\\bdefault[`\"]?\\s*\\.");

  private final ServerSession server;
  private final RemoteSettings settings;
  private final AllowedChanges allowed;
  private final Databases databases;
  private final Guard guard;
  private final BooleanSupplier cancelled;

  GuardedSession(
      ServerSession server,
      RemoteSettings settings,
      Databases databases,
      BooleanSupplier cancelled) {
    this.server = server;
    this.settings = settings;
    this.allowed = settings.allowedChanges();
    this.databases = databases;
    this.guard = new Guard(server, databases, allowed);
    this.cancelled = cancelled;
  }

  Result execute(HiveStatement statement) {
    if (statement instanceof HiveStatement.Sql sql) {
      return sql(sql);
    } else if (statement instanceof HiveStatement.Unparsed unparsed) {
      return unparsed(unparsed);
    } else if (statement instanceof HiveStatement.SetValue set) {
      return settings.set(set);
    } else if (statement instanceof HiveStatement.Reset reset) {
      return settings.reset(reset);
    } else if (statement instanceof HiveStatement.Resources resources) {
      return resources(resources);
    } else if (statement instanceof HiveStatement.Dfs dfs) {
      return dfs(dfs.arguments());
    }
    allowed.requireEverything("This command acts on the whole server");
    return run(settings.substitute(statement.text()));
  }

  private Result sql(HiveStatement.Sql given) {
    String sql = databases.aliases().resolveIn(given);
    HiveStatement resolved =
        sql.equals(given.sql())
            ? given
            : new Classifier(UnaryOperator.identity(), settings.forParser()).classify(sql);
    if (!(resolved instanceof HiveStatement.Sql statement)) {
      throw new StatementException("Skep cannot put the test's database in place of default", null);
    }
    SqlNode root = statement.root();
    if (dropsFromNoDatabase(root)) {
      return Result.NONE;
    }
    guard.check(root);
    Result result =
        switch (root.kind()) {
          case "TOK_CREATEDATABASE" -> createDatabase(root, sql);
          case "TOK_DROPDATABASE" -> databases.drop(root.child(0).name(), sql);
          // The guard must learn of these even if the caller is interrupted.
          case "TOK_SWITCHDATABASE", "TOK_DROPMACRO" -> server.ask(sql);
          case "TOK_CREATEFUNCTION" -> onServersFiles(sql);
          default -> run(sql);
        };
    guard.ran(root);
    return result;
  }

  /** The cluster's Hive may know more syntax than Skep's. */
  private Result unparsed(HiveStatement.Unparsed statement) {
    if (!allowed.coversEverything() || NAMES_DEFAULT.matcher(statement.sql()).find()) {
      throw StatementException.fromHive("FAILED: ParseException " + statement.reason(), null);
    }
    return run(statement.sql());
  }

  /** Scripts often begin by dropping, if it exists, what they are about to create. */
  private boolean dropsFromNoDatabase(SqlNode root) {
    if (!root.is("TOK_DROPDATABASE", "TOK_DROPTABLE", "TOK_DROPVIEW")
        || !root.hasChild("TOK_IFEXISTS")) {
      return false;
    }
    SqlNode name = root.child(0);
    return !databases.exists(
        name.is("TOK_TABNAME") ? TableName.of(name, databases.home()).database() : name.name());
  }

  private Result createDatabase(SqlNode root, String sql) {
    if (root.hasChild("TOK_DATACONNECTOR")) {
      // The test does not come to own it, as the clean-up would drop another system's tables.
      return run(sql);
    }
    SqlNode name = root.child(0);
    return databases.create(
        name.name(), root.hasChild("TOK_IFNOTEXISTS"), sql.substring(name.start()));
  }

  /** A jar does nothing until a statement names one of its classes, which the guard sees. */
  private Result resources(HiveStatement.Resources command) {
    if (!RESOURCE_TYPES.contains(command.type())) {
      throw new StatementException(
          "JAR, FILE or ARCHIVE must follow " + command.verb().toUpperCase(Locale.ROOT), null);
    }
    String text =
        String.join(" ", command.verb(), command.type(), String.join(" ", command.locations()));
    return command.verb().equals("add") ? onServersFiles(text) : run(text);
  }

  private Result dfs(String arguments) {
    Optional<DfsCommand> command = DfsCommand.read(arguments);
    if (command.isEmpty()) {
      allowed.requireEverything("Skep cannot tell what this dfs command would change");
      return run("dfs " + arguments);
    }
    command.get().targets().forEach(databases.locations()::requireWritable);
    Result result = run(command.get().text());
    // A fixture repeats only the statements that give no rows.
    return command.get().targets().isEmpty() ? result : Result.NONE;
  }

  private Result onServersFiles(String text) {
    try {
      return run(text);
    } catch (StatementException e) {
      throw e.withHint(
          Hint.of(
              "A cluster cannot see the test's files and classes. Put the jar on the cluster, and name it by its path there."));
    }
  }

  private Result run(String text) {
    Result result = server.run(text, Map.of(), settings.maxRows(), cancelled);
    return NestedTypes.complete(result, text, databases.home(), server);
  }
}
