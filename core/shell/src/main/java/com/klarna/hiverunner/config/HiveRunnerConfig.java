package com.klarna.hiverunner.config;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.klarna.hiverunner.sql.cli.CommandShellEmulator;
import com.klarna.hiverunner.sql.cli.hive.HiveCliEmulator;
import dev.skep.internal.settings.Secrets;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.settings.ValueType;
import dev.skep.script.internal.Emulators;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * The emulator, the timeout and Hive's settings, from system properties or from code.
 *
 * <pre>
 * &#64;HiveRunnerSetup
 * static final HiveRunnerConfig CONFIG = new HiveRunnerConfig() {{ setHiveExecutionEngine("mr"); }};
 * </pre>
 */
public class HiveRunnerConfig {
  public static final String COMMAND_SHELL_EMULATOR_PROPERTY_NAME = "commandShellEmulator";
  public static final String COMMAND_SHELL_EMULATOR_DEFAULT = "HIVE_CLI";
  public static final String ENABLE_TIMEOUT_PROPERTY_NAME = "enableTimeout";
  public static final boolean ENABLE_TIMEOUT_DEFAULT = false;
  public static final String TIMEOUT_SECONDS_PROPERTY_NAME = "timeoutSeconds";
  public static final int TIMEOUT_SECONDS_DEFAULT = 30;
  public static final String TIMEOUT_RETRIES_PROPERTY_NAME = "timeoutRetries";
  public static final int TIMEOUT_RETRIES_DEFAULT = 2;

  private static final String HIVE_PREFIX = "hiveconf_";

  /** Builds often keep Skep's version under this name, and Maven passes a -D on to the tests. */
  private static final String MAVEN_PROPERTY = "skep.version";

  private static final String ENGINE = "hive.execution.engine";

  private final Map<String, String> settings = new LinkedHashMap<>();

  // These are null until they are set, so that override() copies only what the user has set.
  private @Nullable CommandShellEmulator emulator;
  private @Nullable Boolean timeoutEnabled;
  private @Nullable Integer timeoutSeconds;
  private @Nullable Integer timeoutRetries;

  /**
   * Reads the system properties.
   *
   * @throws IllegalArgumentException if one of Skep's holds a password
   */
  public HiveRunnerConfig() {
    this(Secrets.checkedSystemProperties());
  }

  /**
   * Reads {@code properties}. Those named {@code hiveconf_KEY} or {@code skep.*} become settings.
   *
   * @throws IllegalArgumentException if a value does not fit its property
   */
  public HiveRunnerConfig(Properties properties) {
    for (String name : properties.stringPropertyNames()) {
      String value = properties.getProperty(name, "");
      if (name.startsWith(HIVE_PREFIX)) {
        settings.put(name.substring(HIVE_PREFIX.length()), value);
      } else if (Setting.isOurs(name) && !name.equals(MAVEN_PROPERTY)) {
        settings.put(name, value);
      } else if (!value.isBlank()) {
        read(name, value);
      }
    }
  }

  private void read(String name, String value) {
    switch (name) {
      case COMMAND_SHELL_EMULATOR_PROPERTY_NAME -> emulator = Emulators.named(value);
      case ENABLE_TIMEOUT_PROPERTY_NAME ->
          timeoutEnabled = Boolean.valueOf(ValueType.SWITCH.normalize(name, value));
      case TIMEOUT_SECONDS_PROPERTY_NAME -> timeoutSeconds = atLeast(1, name, value);
      case TIMEOUT_RETRIES_PROPERTY_NAME -> timeoutRetries = atLeast(0, name, value);
      default -> {}
    }
  }

  private static int atLeast(int least, String name, Object value) {
    String text = value.toString().strip();
    if (!text.matches("\\d{1,10}")
        || Long.parseLong(text) < least
        || Long.parseLong(text) > Integer.MAX_VALUE) {
      throw new IllegalArgumentException(
          "%s is '%s'. Set it to a whole number, %s or more.".formatted(name, value, least));
    }
    return Integer.parseInt(text);
  }

  /** Returns the shell whose way of reading scripts is followed; Hive CLI by default. */
  public CommandShellEmulator getCommandShellEmulator() {
    return requireNonNullElse(emulator, HiveCliEmulator.INSTANCE);
  }

  public void setCommandShellEmulator(CommandShellEmulator emulator) {
    this.emulator = requireNonNull(emulator, "emulator");
  }

  /** Tells whether tests have a timeout; by default they have none. */
  public boolean isTimeoutEnabled() {
    return requireNonNullElse(timeoutEnabled, ENABLE_TIMEOUT_DEFAULT);
  }

  public void setTimeoutEnabled(boolean enabled) {
    timeoutEnabled = enabled;
  }

  /** Returns how long a test may take, with its set-up and without its wait for the engine. */
  public int getTimeoutSeconds() {
    return requireNonNullElse(timeoutSeconds, TIMEOUT_SECONDS_DEFAULT);
  }

  public void setTimeoutSeconds(int seconds) {
    timeoutSeconds = atLeast(1, TIMEOUT_SECONDS_PROPERTY_NAME, seconds);
  }

  /** Returns how many more times the JUnit 4 runner tries a test that has timed out. */
  public int getTimeoutRetries() {
    return requireNonNullElse(timeoutRetries, TIMEOUT_RETRIES_DEFAULT);
  }

  public void setTimeoutRetries(int retries) {
    timeoutRetries = atLeast(0, TIMEOUT_RETRIES_PROPERTY_NAME, retries);
  }

  /** Returns {@code tez}, the default, or {@code mr}. */
  public String getHiveExecutionEngine() {
    return settings.getOrDefault(ENGINE, "tez");
  }

  public void setHiveExecutionEngine(String engine) {
    settings.put(ENGINE, engine);
  }

  /** Runs tests on the HiveServer2 at {@code url}, or on the embedded engine if it is empty. */
  public void setJdbcUrl(String url) {
    settings.put(Setting.JDBC_URL.key(), url);
  }

  public void setJdbcUser(String user) {
    settings.put(Setting.JDBC_USER.key(), user);
  }

  /** Sets the password for {@link #setJdbcUrl}. Skep never shows it. */
  public void setJdbcPassword(String password) {
    settings.put(Setting.JDBC_PASSWORD.key(), password);
  }

  /** Returns Hive's settings and Skep's own, as a live map that may be written to. */
  public Map<String, String> getHiveConfSystemOverride() {
    return settings;
  }

  /** Takes over every value that {@code other} states, and keeps the rest. */
  public void override(HiveRunnerConfig other) {
    settings.putAll(other.getHiveConfSystemOverride());
    emulator = other.emulator == null ? emulator : other.emulator;
    timeoutEnabled = other.timeoutEnabled == null ? timeoutEnabled : other.timeoutEnabled;
    timeoutSeconds = other.timeoutSeconds == null ? timeoutSeconds : other.timeoutSeconds;
    timeoutRetries = other.timeoutRetries == null ? timeoutRetries : other.timeoutRetries;
  }
}
