package dev.skep.internal.cluster;

import static dev.skep.internal.cluster.Literals.string;

import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.table.internal.SqlNames;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.apache.hadoop.fs.Path;

/** The databases that one test has created on the cluster, and so may change and must drop. */
final class Databases {
  static final String DEFAULT = "default";

  private static final String MANAGED_WAREHOUSE = "hive.metastore.warehouse.dir";

  private final Server server;
  private final Allowance allowance;
  private final String home = newName();

  /** The newest comes first, as its views may depend on the others. */
  private final Deque<String> owned = new ConcurrentLinkedDeque<>();

  private String folder = "";

  Databases(Server server, Allowance allowance) {
    this.server = server;
    this.allowance = allowance;
  }

  /** The time tells an administrator which databases a killed run has left behind. */
  private static String newName() {
    return "skep_%s_%s"
        .formatted(
            DateTimeFormatter.ofPattern("uuuuMMdd_HHmmss", Locale.ROOT)
                .format(LocalDateTime.now(ZoneOffset.UTC)),
            UUID.randomUUID().toString().replace("-", "").substring(0, 12));
  }

  /** Creates the database in which the test starts, and makes it the current one. */
  void moveIn() {
    server.ask("CREATE DATABASE " + home + " COMMENT 'A running Skep test'");
    owned.push(home);
    server.ask("USE " + home);
    Result description = server.ask("DESCRIBE DATABASE " + home);
    folder = String.valueOf(description.rows().get(0)[description.names().indexOf("location")]);
  }

  /** The database in which the test starts. */
  String home() {
    return home;
  }

  /** A folder that goes when the test's databases do. No table can have its name. */
  String scratchFolder() {
    return folder + "/skep-tmp";
  }

  /**
   * The database that a test means by {@code database.table}. Tests write {@code default} for the
   * one they start in, so it means the cluster's own only where that alone has the table.
   */
  String resolve(String database, String table) {
    boolean ownTable = database.equals(DEFAULT) && (has(home, table) || !has(DEFAULT, table));
    return ownTable ? home : database;
  }

  private boolean has(String database, String table) {
    return server
        .list("SHOW TABLES IN " + SqlNames.quote(database) + " LIKE " + string(table))
        .stream()
        .anyMatch(table::equalsIgnoreCase);
  }

  boolean exists(String database) {
    return owned.contains(database)
        || server.list("SHOW DATABASES LIKE " + string(database)).stream()
            .anyMatch(database::equalsIgnoreCase);
  }

  boolean mayChange(String database) {
    return owned.contains(database) || allowance.coversDatabase(database);
  }

  void requireChangeable(String database, String what) {
    if (mayChange(database)) {
      return;
    }
    throw exists(database)
        ? Allowance.refusal(
            "This would change %s, and the test did not create the database %s"
                .formatted(what, database),
            database)
        : new StatementException("Database does not exist: " + database, null);
  }

  void requireWritable(String location) {
    if (!Allowance.isIn(folder, location) && !allowance.coversLocation(location)) {
      throw Allowance.refusal(
          "'%s' is not below the test's own folder, ${hiveconf:hadoop.tmp.dir}".formatted(location),
          "that folder");
    }
  }

  /**
   * Creates a database for the test.
   *
   * @param clauses the statement from the database's name on
   * @param located whether those say where its files go
   */
  Result create(String name, boolean ifNotExists, String clauses, boolean located) {
    if (name.equals(DEFAULT)) {
      if (ifNotExists) {
        return Result.NONE;
      }
      throw new StatementException("Database default already exists", null);
    }
    if (exists(name)) {
      if (mayChange(name)) {
        return server.ask("CREATE DATABASE " + (ifNotExists ? "IF NOT EXISTS " : "") + clauses);
      }
      throw Allowance.refusal(
          "The database %s already exists, so the test cannot own it; choose another name"
              .formatted(name),
          name);
    }
    // Hive refuses any other name. It has one folder for managed tables and one for the rest.
    if (name.matches("\\w+")) {
      server.setting(MANAGED_WAREHOUSE).ifPresent(warehouse -> requireVacant(name, warehouse));
      if (!located) {
        requireVacant(name, new Path(folder).getParent().toString());
      }
    }
    // With no IF NOT EXISTS, only one of two tests that race for the name comes to own it.
    Result result = server.ask("CREATE DATABASE " + clauses);
    owned.push(name);
    return result;
  }

  /** Hive would adopt files that lie where a new database goes, and delete them with it. */
  private void requireVacant(String name, String parent) {
    String location = parent + "/" + name + ".db";
    Optional<List<String>> files = ls(location);
    if (files.isPresent() && !files.get().isEmpty()) {
      throw new StatementException(
          "The database %s would take over the files in %s, and the clean-up would delete them. Choose another name."
              .formatted(name, location),
          null);
    }
    if (files.isEmpty() && ls("-d " + parent).isEmpty() && !allowance.coversDatabase(name)) {
      throw Allowance.refusal(
          "The server does not show whether %s holds files, which the clean-up would delete"
              .formatted(location),
          name);
    }
  }

  /** Nothing if the path is absent, or if the server refuses {@code dfs}. */
  private Optional<List<String>> ls(String arguments) {
    try {
      return Optional.of(server.list("dfs -ls " + arguments));
    } catch (StatementException e) {
      return Optional.empty();
    }
  }

  /** Runs the test's own {@code DROP DATABASE}. Whoever takes the name next is someone else. */
  Result drop(String name, String statement) {
    if (name.equals(home) || name.equals(DEFAULT)) {
      throw new StatementException("Can not drop default database", null);
    }
    requireChangeable(name, "the database " + name);
    Result result = server.ask(statement);
    owned.remove(name);
    return result;
  }

  /** Drops all that it can through {@code session}, and throws the last failure. */
  void dropAll(Server session) {
    StatementException failure = null;
    for (String name : remaining()) {
      try {
        session.ask("DROP DATABASE IF EXISTS " + SqlNames.quote(name) + " CASCADE");
        owned.remove(name);
      } catch (StatementException e) {
        failure = e;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  List<String> remaining() {
    return List.copyOf(owned);
  }
}
