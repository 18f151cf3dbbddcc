package dev.skep.internal.setup;

import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Tells which statements are sure to leave the same state each time that they run on the same
 * state. These are plain DDL, session commands, and inserts of literal values. None may read the
 * clock or a file outside the test's folder, call a function, or make a temporary table.
 */
final class RepeatableStatements {

  /** Settings that make Hive run a user's code for each statement, or that outlive a session. */
  private static final Pattern UNREPEATABLE_SETTING =
      Pattern.compile("(?i)^system:|hook|listener|authoriz|authenticat");

  private static final Pattern WAREHOUSE_SETTING = Pattern.compile("warehouse.*dir$");

  private static final Pattern DEFINITION =
      Pattern.compile(
          "TOK_((CREATE|DROP)(DATABASE|TABLE|VIEW|FUNCTION|MACRO)|SWITCHDATABASE|MSCK|ALTERVIEW"
              + "|ALTERDATABASE_(PROPERTIES|OWNER|LOCATION)|ALTERTABLE)");

  private static final Pattern PLAIN_ALTERATION =
      Pattern.compile(
          "TOK_ALTERTABLE_(ADDPARTS|DROPPARTS|(DROP)?PROPERTIES|ADDCOLS|REPLACECOLS|RENAMECOL|RENAME"
              + "|SERIALIZER|(SET)?SERDEPROPERTIES|FILEFORMAT|LOCATION|ADDCONSTRAINT|OWNER)");

  /** Hive's parser turns VALUES into calls of the first three. */
  private static final Set<String> CONSTRUCTORS =
      Set.of("inline", "array", "struct", "named_struct", "map");

  private final LocalSandbox sandbox;
  private final Set<Path> missingFolders = new HashSet<>();
  private boolean hasComputedDefaults;

  RepeatableStatements(LocalSandbox sandbox) {
    this.sandbox = sandbox;
  }

  /**
   * The folders of this machine whose absence put a location in the test's folder. If one of them
   * came to exist, Hive would use the real location.
   */
  Set<Path> missingFolders() {
    return Set.copyOf(missingFolders);
  }

  /** Whether a table has a default or a check, which may call any function for each insert. */
  boolean hasComputedDefaults() {
    return hasComputedDefaults;
  }

  void continueAfter(boolean hadComputedDefaults) {
    hasComputedDefaults = hadComputedDefaults;
  }

  boolean admitsSetting(String key, String value) {
    return !UNREPEATABLE_SETTING.matcher(key).find()
        && (!WAREHOUSE_SETTING.matcher(key).find() || admitsLocation(sandbox.substitute(value)));
  }

  boolean admits(HiveStatement statement) {
    if (statement instanceof HiveStatement.SetValue set) {
      return set.value() == null || admitsSetting(set.key(), set.value());
    }
    if (statement instanceof HiveStatement.Sql sql) {
      return sql.root().is("TOK_QUERY") ? insertsLiterals(sql.root()) : isPlainDdl(sql.root());
    }
    // A session that starts from a shared state runs these again, so it reads the jars anew.
    return statement instanceof HiveStatement.Reset || statement instanceof HiveStatement.Resources;
  }

  /** Whether a path or a URI leads into the test's folder. */
  boolean admitsLocation(String location) {
    try {
      Optional<Path> local =
          Optional.of(location.replaceFirst("^file:/*", "/"))
              .filter(text -> text.startsWith("/"))
              .map(text -> Path.of(text).normalize());
      if (local.filter(path -> missingFolders.stream().anyMatch(path::startsWith)).isEmpty()) {
        Path unused = sandbox.localFile(location);
        local.filter(path -> !path.startsWith(sandbox.folder())).ifPresent(this::noteMissingFolder);
      }
      return true;
    } catch (IllegalArgumentException outside) {
      return false;
    }
  }

  private void noteMissingFolder(Path path) {
    Path topmost = path;
    for (Path above = path; above != null && !Files.exists(above); above = above.getParent()) {
      topmost = above;
    }
    missingFolders.add(topmost);
  }

  private boolean isPlainDdl(SqlNode root) {
    boolean makesTable = root.is("TOK_CREATETABLE");
    if (!DEFINITION.matcher(root.kind()).matches()
        || (makesTable && (root.hasChild("KW_TEMPORARY") || root.hasChild("TOK_QUERY")))) {
      return false;
    }
    for (SqlNode node : root.all()) {
      String kind = node.kind();
      hasComputedDefaults |=
          kind.equals("TOK_DEFAULT_VALUE") || kind.equals("TOK_CHECK_CONSTRAINT");
      boolean isRepeatable =
          switch (kind) {
            case "TOK_STORAGEHANDLER", "TOK_LIKEFILE" -> false;
            case "StringLiteral" -> !node.token().contains("avro.schema.url");
            default ->
                (!kind.startsWith("TOK_ALTERTABLE_") || PLAIN_ALTERATION.matcher(kind).matches())
                    && (!kind.endsWith("LOCATION") || locationsAreAdmitted(node));
          };
      if (!isRepeatable) {
        return false;
      }
    }
    return true;
  }

  private boolean locationsAreAdmitted(SqlNode clause) {
    return clause.find("StringLiteral").stream().allMatch(path -> admitsLocation(path.string()));
  }

  private boolean insertsLiterals(SqlNode query) {
    return !hasComputedDefaults
        && !query.find("TOK_TAB").isEmpty()
        && query.find("TOK_TABREF", "TOK_TRANSFORM", "TOK_FUNCTIONSTAR", "TOK_FUNCTIONDI").isEmpty()
        && query.find("TOK_FUNCTION").stream()
            .map(call -> call.child(0))
            // The name of a cast is a type's token.
            .allMatch(name -> name.kind().startsWith("TOK_") || CONSTRUCTORS.contains(name.name()));
  }
}
