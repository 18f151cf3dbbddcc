package dev.skep.internal.settings;

import dev.skep.table.internal.Names;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every {@code skep.*} key. A test holds the table in docs/configuration.md to this list. */
public enum Setting {
  CLOCK("skep.clock", ValueType.TIME, "", Scope.ANY_TIME),
  MAX_ROWS("skep.maxRows", ValueType.COUNT, "2000000", Scope.ANY_TIME),
  AS_TEXT("skep.asText", ValueType.TEXT, "", Scope.ANY_TIME),
  JARS("skep.jars", ValueType.TEXT, "", Scope.ANY_TIME),
  MOCK("skep.mock", ValueType.TEXT, "", Scope.ANY_TIME),

  SITE("skep.site", ValueType.TEXT, "", Scope.BEFORE_START),
  WRITABLE_PATHS("skep.writablePaths", ValueType.TEXT, "", Scope.BEFORE_START),
  TEMPLATE("skep.template", ValueType.TEMPLATE_LANGUAGE, "none", Scope.BEFORE_START),
  HIVECONF_JINJA_TRANSLATE(
      "skep.hiveconfJinjaTranslate", ValueType.SWITCH, "false", Scope.BEFORE_START),
  SHOW_LOG("skep.showLog", ValueType.SWITCH, "false", Scope.BEFORE_START),
  KEEP_FOLDER("skep.keepFolder", ValueType.SWITCH, "false", Scope.BEFORE_START),
  STOCK_HADOOP("skep.stockHadoop", ValueType.SWITCH, "false", Scope.BEFORE_START),
  VARY("skep.vary", ValueType.SWITCH, "false", Scope.BEFORE_START),
  VARY_SEED("skep.varySeed", ValueType.TEXT, "", Scope.BEFORE_START),
  SPEEDUPS_OFF("skep.speedupsOff", ValueType.SPEEDUPS, "", Scope.BEFORE_START),

  APPROVE("skep.approve", ValueType.SWITCH, "false", Scope.SYSTEM_PROPERTY),
  COVERAGE("skep.coverage", ValueType.TEXT, "", Scope.SYSTEM_PROPERTY),
  COVERAGE_RUN("skep.coverageRun", ValueType.TEXT, "", Scope.SYSTEM_PROPERTY),

  JDBC_URL("skep.jdbcUrl", ValueType.TEXT, "", Scope.BEFORE_LEASE),
  JDBC_USER("skep.jdbcUser", ValueType.TEXT, "", Scope.BEFORE_LEASE),
  JDBC_PASSWORD("skep.jdbcPassword", ValueType.TEXT, "", Scope.BEFORE_LEASE),
  JDBC_PASSWORD_FILE("skep.jdbcPasswordFile", ValueType.TEXT, "", Scope.BEFORE_LEASE),
  JDBC_KEYTAB("skep.jdbcKeytab", ValueType.TEXT, "", Scope.BEFORE_LEASE),
  JDBC_TIMEOUT("skep.jdbcTimeout", ValueType.COUNT, "120", Scope.BEFORE_LEASE),
  ALLOW_CHANGES("skep.allowChanges", ValueType.TEXT, "", Scope.ANY_TIME);

  /** The latest moment at which a setting can be given. */
  public enum Scope {
    /** Only the JVM's system property is read. */
    SYSTEM_PROPERTY,
    /** It decides which Hive the test gets, and is not passed on to the session. */
    BEFORE_LEASE,
    BEFORE_START,
    /** A script may change it with {@code SET}. */
    ANY_TIME
  }

  private static final String PREFIX = "skep.";

  private final String key;
  private final ValueType type;
  private final String defaultValue;
  private final Scope scope;

  Setting(String key, ValueType type, String defaultValue, Scope scope) {
    this.key = key;
    this.type = type;
    this.defaultValue = defaultValue;
    this.scope = scope;
  }

  public String key() {
    return key;
  }

  public String defaultValue() {
    return defaultValue;
  }

  public Scope scope() {
    return scope;
  }

  /** Whether {@code key} is meant as one of Skep's, rightly spelt or not. */
  public static boolean isOurs(String key) {
    return key.toLowerCase(Locale.ROOT).startsWith(PREFIX);
  }

  /**
   * Checks a setting that a user gives, and returns it if it is one of Skep's.
   *
   * @throws IllegalArgumentException if the key is misspelt, or the value does not fit it
   */
  public static Optional<Setting> check(String key, String value) {
    if (!isOurs(key)) {
      return Optional.empty();
    }
    List<String> keys = Stream.of(values()).map(Setting::key).toList();
    if (!keys.contains(key)) {
      throw new IllegalArgumentException("Skep has no setting " + key + Names.hint(key, keys));
    }
    Setting setting = values()[keys.indexOf(key)];
    String unused = setting.type.normalize(key, value);
    return Optional.of(setting);
  }

  /**
   * Checks a setting that a user gives to a shell that has started.
   *
   * @throws IllegalArgumentException as {@link #check} does, or if it would have no effect
   */
  public static void checkAfterStart(String key, String value) {
    Scope scope = check(key, value).map(Setting::scope).orElse(Scope.ANY_TIME);
    if (scope != Scope.ANY_TIME) {
      throw new IllegalArgumentException(
          "%s cannot change once the shell has started. Give it as a system property%s."
              .formatted(key, scope == Scope.SYSTEM_PROPERTY ? "" : ", or in the test's settings"));
    }
  }

  /** The value that {@code settings} holds, or the default. */
  public String in(Function<String, @Nullable String> settings) {
    String value = settings.apply(key);
    return value == null ? defaultValue : type.normalize(key, value);
  }

  public boolean isOnIn(Function<String, @Nullable String> settings) {
    return Boolean.parseBoolean(in(settings));
  }

  public int countIn(Function<String, @Nullable String> settings) {
    return Integer.parseInt(in(settings));
  }

  @Override
  public String toString() {
    return key;
  }
}
