package dev.skep.internal.cluster;

import static dev.skep.table.internal.SqlNames.quote;

import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.sql.TableName;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** The databases that one test has created on the cluster, and so may change and must drop. */
final class Databases {
  private final ServerSession server;
  private final AllowedChanges allowed;
  private final String home = newName();

  /** The newest comes first, as its views may depend on the others. */
  private final Deque<String> owned = new ConcurrentLinkedDeque<>();

  private String folder = "";
  private volatile boolean overOthersFiles;

  Databases(ServerSession server, AllowedChanges allowed) {
    this.server = server;
    this.allowed = allowed;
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
  void createHome() {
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

  DatabaseAliases aliases() {
    return new DatabaseAliases(home);
  }

  Locations locations() {
    return new Locations(folder, server, allowed);
  }

  boolean owns(String database) {
    return owned.contains(database);
  }

  boolean exists(String database) {
    return owns(database)
        || server.list("SHOW DATABASES").stream().anyMatch(database::equalsIgnoreCase);
  }

  boolean mayChange(String database) {
    return owns(database) || allowed.coversDatabase(database);
  }

  void requireChangeable(String database, String what) {
    if (mayChange(database)) {
      return;
    }
    throw exists(database)
        ? AllowedChanges.refusal(
            "This would change %s, and the test did not create the database %s"
                .formatted(what, database),
            database)
        : new StatementException("Database does not exist: " + database, null);
  }

  /**
   * Creates a database for the test.
   *
   * @param clauses the statement from the database's name on
   */
  Result create(String name, boolean ifNotExists, String clauses) {
    if (DatabaseAliases.isAlias(name)) {
      if (ifNotExists) {
        return Result.NONE;
      }
      throw new StatementException("Database " + name + " already exists", null);
    }
    if (exists(name)) {
      if (mayChange(name)) {
        return server.ask("CREATE DATABASE " + (ifNotExists ? "IF NOT EXISTS " : "") + clauses);
      }
      throw AllowedChanges.refusal(
          "The database %s already exists, so the test cannot own it; choose another name"
              .formatted(name),
          name);
    }
    if (!name.matches("[\\w-]+")) {
      allowed.requireEverything("Skep cannot tell which folder the database `" + name + "` gets");
    }
    // Hive has one folder for managed tables and one for the rest. It may use and delete either,
    // even if the statement names a location.
    Stream.concat(
            Stream.of(new Path(folder).getParent().toString()),
            Stream.of("hive.metastore.warehouse.dir", "hive.metastore.warehouse.external.dir")
                .flatMap(key -> server.setting(key).stream()))
        .filter(warehouse -> !warehouse.isBlank())
        .distinct()
        .forEach(warehouse -> requireVacant(name, warehouse + "/" + name + ".db"));
    // With no IF NOT EXISTS, only one of two tests that race for the name comes to own it.
    Result result = server.ask("CREATE DATABASE " + clauses);
    owned.push(name);
    return result;
  }

  /** Hive would adopt files that lie where a database goes, and delete them with it. */
  void requireVacant(String name, String location) {
    Locations.Contents contents = locations().othersIn(location);
    if (contents == Locations.Contents.FILES) {
      throw new StatementException(
          "The database %s would take over the files in %s, and the clean-up would delete them. Choose another name or location."
              .formatted(name, location),
          null);
    }
    if (contents == Locations.Contents.UNKNOWN && !allowed.coversDatabase(name)) {
      throw AllowedChanges.refusal(
          "The server does not show whether %s holds files, which the clean-up would delete"
              .formatted(location),
          name);
    }
  }

  /** Notes that one of the test's tables lies over files that the clean-up must leave. */
  void keepOthersFiles() {
    overOthersFiles = true;
  }

  /** Runs the test's own {@code DROP DATABASE}. Whoever takes the name next is someone else. */
  Result drop(String name, String statement) {
    if (name.equals(home) || DatabaseAliases.isAlias(name)) {
      throw new StatementException("Can not drop default database", null);
    }
    requireChangeable(name, "the database " + name);
    Result result = server.ask(statement);
    owned.remove(name);
    return result;
  }

  /** Drops all that it can through {@code session}, and throws the last failure. */
  void dropAll(ServerSession session) {
    StatementException failure = null;
    for (String name : remaining()) {
      try {
        if (overOthersFiles) {
          detachFiles(name, session);
        }
        session.ask("DROP DATABASE IF EXISTS " + quote(name) + " CASCADE");
        owned.remove(name);
      } catch (StatementException e) {
        failure = e;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  /** Makes each table leave its files. Those that the test wrote go with the database's folder. */
  private static void detachFiles(String database, ServerSession session) {
    for (String table : session.list("SHOW TABLES IN " + quote(database))) {
      TableName name = new TableName(database, table);
      TableDetails details = TableDetails.of(session, name);
      if (!details.isView() && !details.isTransactional()) {
        session.ask(
            "ALTER TABLE %s SET TBLPROPERTIES ('EXTERNAL'='TRUE', 'external.table.purge'='false')"
                .formatted(name.toSql()));
      }
    }
  }

  List<String> remaining() {
    return List.copyOf(owned);
  }
}
