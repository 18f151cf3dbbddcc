package dev.skep.check.internal;

import static java.util.Comparator.comparingInt;

import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.shell.PlainStorage;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.HiveStatement.Sql;
import dev.skep.internal.sql.SqlNode;
import dev.skep.internal.sql.TableName;
import dev.skep.script.Hint;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Gives a statement to Hive in such a way that no row is read or written and no program starts.
 * Definitions take effect, so that later statements see them. All other SQL is only compiled.
 */
final class DryRun {

  /** The statements that define something, and do no more. */
  private static final Pattern DEFINITIONS =
      Pattern.compile(
          "TOK_(SWITCHDATABASE|(CREATE|DROP)(DATABASE|TABLE|VIEW|FUNCTION|MACRO)|DROP_MATERIALIZED_VIEW)");

  /** The actions of {@code ALTER} that bear on how a later statement compiles. */
  private static final Pattern ALTERATIONS =
      Pattern.compile(
          "TOK_QUERY|TOK_ALTERVIEW_(AS|RENAME)|TOK_ALTERTABLE_(ADDCOLS|REPLACECOLS|RENAMECOL|DROPCOL"
              + "|RENAME|PROPERTIES|DROPPROPERTIES|SERIALIZER|SERDEPROPERTIES|FILEFORMAT"
              + "|ADDCONSTRAINT|DROPCONSTRAINT|CLUSTER_SORT)");

  /** These only read definitions, and Hive finds some of their errors only when it runs them. */
  private static final String[] LOOK_UPS = {
    "TOK_SHOWPARTITIONS", "TOK_DESCTABLE", "TOK_DESCDATABASE"
  };

  /** A partition is data, so none is there. */
  private static final Pattern NO_PARTITION =
      Pattern.compile(
          "(?i)\\[Error 10006]|partition not found|partition .* does not exist|Invalid partitioning key/value");

  private static final Pattern OTHER_HOST =
      Pattern.compile("(?i)\\s*(jar:)?(https?|s?ftp|s?webhdfs):");

  /** Hive calls these around the running of a statement, and they report to other systems. */
  private static final List<String> HOOKS =
      List.of("hive.exec.pre.hooks", "hive.exec.post.hooks", "hive.exec.failure.hooks");

  /** The test's file system can hold no table at the root of a bucket, as production's can. */
  private static final Pattern BUCKET = Pattern.compile("\\w+://[^/]++/?");

  /** The nodes whose string is a folder. */
  private static final Pattern PLACES = Pattern.compile("TOK_(DIR|EXPORT|\\w*LOCATION)");

  private final LocalSandbox sandbox;
  private int moves;

  DryRun(LocalSandbox sandbox) {
    this.sandbox = sandbox;
  }

  /**
   * Returns the columns of the statement's result.
   *
   * @param hive really runs the statement
   * @throws StatementException if Hive refuses it, or if it cannot be compiled without data
   */
  Result run(HiveStatement statement, Supplier<Result> hive) {
    if (statement instanceof Sql sql) {
      HOOKS.stream()
          .filter(key -> !sandbox.conf().get(key, "").isEmpty())
          .forEach(key -> sandbox.conf().set(key, ""));
      Sql moved = movedIntoSandbox(sql);
      return runSql(moved, moved.equals(sql) ? hive : () -> sandbox.execute(moved));
    }
    if (statement instanceof HiveStatement.OtherCommand other && other.name().equals("COMPILE")) {
      throw new StatementException("COMPILE runs Groovy code, which a check does not do", null);
    }
    boolean isNeedless =
        statement instanceof HiveStatement.Dfs
            || statement instanceof HiveStatement.OtherCommand
            || (statement instanceof HiveStatement.Resources added
                && added.type().matches("file|archive"));
    return isNeedless ? Result.NONE : hive.get();
  }

  /** Even the compiler makes folders where a statement would write, and DROP deletes them. */
  private Sql movedIntoSandbox(Sql sql) {
    List<SqlNode> paths =
        sql.root().find("StringLiteral").stream()
            .filter(text -> PLACES.matcher(text.parent().orElseThrow().kind()).matches())
            .filter(path -> isLocal(path) || !isInSandbox(path.string()))
            .sorted(comparingInt(SqlNode::start).reversed())
            .toList();
    Sql moved = sql;
    for (SqlNode path : paths) {
      moved =
          replace(moved, path, "'" + sandbox.folder().resolve("moved-" + moves++).toUri() + "'");
    }
    return moved;
  }

  private static boolean isLocal(SqlNode path) {
    return path.parent().orElseThrow().children().stream()
        .anyMatch(word -> word.token().equalsIgnoreCase("local"));
  }

  private boolean isInSandbox(String location) {
    try {
      return location.isBlank()
          || (!OTHER_HOST.matcher(location).lookingAt()
              && !BUCKET.matcher(location).matches()
              && sandbox.localFile(location).startsWith(sandbox.folder()));
    } catch (IllegalArgumentException | UncheckedIOException e) {
      return false;
    }
  }

  private Result runSql(Sql sql, Supplier<Result> hive) {
    SqlNode root = sql.root();
    refuseWhatNeedsFiles(root);
    if (root.is("TOK_CREATETABLE") && usesOtherSystem(root)) {
      return createPlain(sql);
    }
    if (root.is("TOK_LOAD")) {
      return compile(replace(sql, root.child(0), "'" + emptyFile().toUri() + "'"));
    }
    if (root.is("TOK_EXPLAIN")) {
      // Without that word, EXPLAIN only compiles.
      return sandbox.execute(
          root.child("KW_ANALYZE").map(word -> replace(sql, word, "")).orElse(sql));
    }
    if (root.is("TOK_CREATEFUNCTION") && root.hasChild("TOK_TEMPORARY")) {
      return createFunction(root.child(1).string(), hive);
    }
    if (takesEffect(root)) {
      return hive.get();
    }
    Result compiled = compile(sql);
    if (root.is(LOOK_UPS) && root.find("TOK_PARTSPEC").isEmpty()) {
      Result unused = hive.get();
    }
    return compiled;
  }

  /** Of a temporary function whose class is missing, Hive says only that its task has failed. */
  private static Result createFunction(String className, Supplier<Result> hive) {
    try {
      return hive.get();
    } catch (StatementException e) {
      throw e.reason().endsWith("Task")
          ? e.withReason("Unable to load class " + className + " as a function", e)
          : e;
    }
  }

  private static boolean takesEffect(SqlNode root) {
    if (root.is("TOK_ALTERTABLE", "TOK_ALTERVIEW")) {
      return !root.hasChild("TOK_PARTSPEC")
          && !usesOtherSystem(root)
          && root.children().stream().anyMatch(one -> ALTERATIONS.matcher(one.kind()).matches());
    }
    return DEFINITIONS.matcher(root.kind()).matches()
        && !root.hasChild("TOK_DATACONNECTOR")
        && !(root.is("TOK_CREATETABLE") && root.hasChild("TOK_QUERY"));
  }

  /** Creates the table of a statement with plain storage in place of its own. */
  Result createPlain(Sql create) {
    HiveStatement plain = sandbox.classify(PlainStorage.of(create));
    return plain instanceof Sql sql && sql.root().hasChild("TOK_QUERY")
        ? compile(sql)
        : sandbox.execute(plain);
  }

  /** A storage handler, such as HBase's or JDBC's, would call its server. Iceberg's has none. */
  private static boolean usesOtherSystem(SqlNode root) {
    return root.find("TOK_STORAGEHANDLER").stream()
            .anyMatch(handler -> !lower(handler.child(0).toString()).contains("iceberg"))
        || root.find("TOK_TABLEPROPERTY").stream()
            .anyMatch(
                property ->
                    lower(property.child(0).string()).matches("storage_handler|iceberg\\.catalog"))
        || root.find("TOK_SERDENAME", "TOK_ALTERTABLE_SERIALIZER").stream()
            .anyMatch(serDe -> lower(serDe.child(0).token()).matches(".*(jdbc|druid|kudu).*"));
  }

  private static void refuseWhatNeedsFiles(SqlNode root) {
    if (root.kind().matches("TOK_IMPORT|TOK_REPL_.*")) {
      throw new StatementException("Hive cannot compile this without the exported files", null)
          .withHint(Hint.of("List this script under 'ignore' in skep.yaml."));
    }
    for (SqlNode property : root.find("TOK_TABLEPROPERTY")) {
      if (lower(property.child(0).string()).equals("avro.schema.url")
          && property.child(1).is("StringLiteral")
          && OTHER_HOST.matcher(property.child(1).string()).lookingAt()) {
        throw new StatementException("The Avro schema of this table is on another host", null)
            .withHint(Hint.of("Define the table with its columns in a file under 'schema'."));
      }
    }
  }

  private Result compile(Sql sql) {
    try {
      return sandbox.compile(sql);
    } catch (StatementException e) {
      if (!lacksPartition(sql, e)) {
        throw e;
      }
    }
    try {
      addPartition(sql);
      return sandbox.compile(sql);
    } catch (StatementException e) {
      if (!lacksPartition(sql, e)) {
        throw e;
      }
      return Result.NONE;
    }
  }

  private static boolean lacksPartition(Sql sql, StatementException failure) {
    return NO_PARTITION.matcher(failure.reason()).find()
        && !sql.root().find("TOK_PARTVAL").isEmpty()
        && sql.root().find("TOK_QUERY").isEmpty();
  }

  /** Adds the partition that a statement names, so that Hive can check the rest of it. */
  private void addPartition(Sql sql) {
    SqlNode table = sql.root().find("TOK_TABNAME").get(0);
    SqlNode partition = sql.root().find("TOK_PARTVAL").get(0).parent().orElseThrow();
    try {
      String add =
          "ALTER TABLE %s ADD IF NOT EXISTS %s"
              .formatted(
                  TableName.of(table, sandbox::currentDatabase).toSql(),
                  sql.sql().substring(partition.start(), partition.end()));
      Result unused = sandbox.execute(sandbox.classify(add));
    } catch (StatementException e) {
      // The statement gives only some of the keys. Hive has checked its table and those keys.
    }
  }

  private Sql replace(Sql sql, SqlNode word, String text) {
    String changed =
        sql.sql().substring(0, word.start())
            + text
            + " ".repeat(Math.max(0, word.end() - word.start() - text.length()))
            + sql.sql().substring(word.end());
    return (Sql) sandbox.classify(changed);
  }

  /** Stands for the files of a {@code LOAD}, which Hive's compiler looks for. */
  private Path emptyFile() {
    try {
      return Files.writeString(sandbox.folder().resolve("000000_0"), "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
