package dev.skep.internal.engine.conf;

import dev.skep.internal.settings.Setting;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.jspecify.annotations.Nullable;

/**
 * The configuration of an open session. {@code SET}, {@code RESET}, JDBC clients and {@code
 * getHiveConf()} all change it through these methods, so the same pins and checks hold for each.
 */
public final class PinnedConf extends HiveConf {
  public static final String ENGINE = "hive.execution.engine";

  private final HiveConf start;
  private final Map<String, String> pinned;

  /**
   * Makes a copy of {@code start}.
   *
   * @param pinned the settings that keep these values whatever is set later
   */
  public PinnedConf(HiveConf start, Map<String, String> pinned) {
    super(start);
    this.start = start;
    this.pinned = pinned;
    pin();
  }

  /**
   * Returns an engine's name in lower case. Hive runs on mr for any name but exactly "tez".
   *
   * @throws IllegalArgumentException if Skep has no such engine
   */
  static String engineName(String given) {
    String engine = given.strip().toLowerCase(Locale.ROOT);
    if (!engine.equals("mr") && !engine.equals("tez")) {
      throw new IllegalArgumentException(
          "%s is '%s'. Set it to mr or tez.".formatted(ENGINE, given));
    }
    return engine;
  }

  @Override
  public void set(String name, String value, @Nullable String source) {
    String key = name.strip();
    if (Setting.isOurs(key) && !value.equals(getRaw(key))) {
      // A change through getHiveConf() is no statement, so nothing else has checked it.
      Setting.checkAfterStart(key, value);
    }
    if (!pinned.containsKey(key)) {
      super.set(key, key.equals(ENGINE) ? engineName(value) : value, source);
      pinIfAlias(key);
    }
  }

  /** Hive skips a value that is in place already, which would not mark it as the user's choice. */
  @Override
  public void verifyAndSet(String name, String value) {
    super.verifyAndSet(name, value);
    if (value.equals(getRaw(name))) {
      set(name, value);
    }
  }

  @Override
  public synchronized void unset(String name) {
    if (!pinned.containsKey(name.strip())) {
      super.unset(name);
      pinIfAlias(name);
    }
  }

  @Override
  public void clear() {
    super.clear();
    pin();
  }

  /** Brings back the value that the session started with, if it had one. */
  public void restore(String key) {
    String value = start.getRaw(key);
    if (value != null) {
      set(key, value, SessionConf.source(start, key));
    }
  }

  /** An old name, such as {@code mapred.local.dir}, changes the setting that replaced it. */
  private void pinIfAlias(String key) {
    if (Configuration.isDeprecated(key)) {
      pin();
    }
  }

  private void pin() {
    pinned.forEach((key, value) -> super.set(key, value, SessionConf.SOURCE));
  }
}
