package dev.skep.internal.cluster;

import static org.apache.hadoop.hive.conf.SystemVariables.ENV_PREFIX;
import static org.apache.hadoop.hive.conf.SystemVariables.HIVECONF_PREFIX;
import static org.apache.hadoop.hive.conf.SystemVariables.HIVEVAR_PREFIX;
import static org.apache.hadoop.hive.conf.SystemVariables.SYSTEM_PREFIX;

import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.settings.Secrets;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.sql.HiveStatement;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.SystemVariables;
import org.jspecify.annotations.Nullable;

/**
 * A remote session's settings and variables. They are substituted here and not on the server, so
 * that {@link Guard} sees the very text that will run.
 */
final class RemoteSettings {
  static final String SUBSTITUTE = "hive.variable.substitute";

  private static final String SCRATCH = "hadoop.tmp.dir";
  private static final String QUOTING = "hive.support.quoted.identifiers";
  private static final int MAX_DEPTH = 40;

  private final ServerSession server;
  private final Configuration settings = new Configuration(false);
  private final AllowedChanges allowed =
      new AllowedChanges(() -> Setting.ALLOW_CHANGES.in(settings::get));
  private final Map<String, String> variables;
  private final Map<String, String> systemProperties = new HashMap<>();

  /** What the cluster had for each key before the test first set it. */
  private final Map<String, Optional<String>> originals = new HashMap<>();

  /** The settings that a script has changed on the server. */
  private final Set<String> resettable = new HashSet<>();

  private @Nullable Configuration forParser;

  RemoteSettings(ServerSession server) {
    this.server = server;
    this.variables = new HashMap<>(server.variables());
  }

  AllowedChanges allowedChanges() {
    return allowed;
  }

  /** Suites use this as a table's location. The server has its own use for it, and is not told. */
  void setScratchFolder(String folder) {
    settings.set(SCRATCH, folder);
  }

  void apply(Map<String, String> moreSettings, Map<String, String> moreVariables) {
    variables.putAll(moreVariables);
    moreSettings.forEach(settings::set);
    moreSettings
        .keySet()
        .forEach(key -> send(HIVECONF_PREFIX + key, substitute(settings.get(key))));
  }

  Result set(HiveStatement.SetValue command) {
    String name = command.name();
    String value = command.value();
    if (value == null) {
      return show(name);
    } else if (name.startsWith(HIVEVAR_PREFIX)) {
      variables.put(name.substring(HIVEVAR_PREFIX.length()), value);
    } else if (name.startsWith(SYSTEM_PREFIX)) {
      // On the server it would change every user's session.
      systemProperties.put(name.substring(SYSTEM_PREFIX.length()), value);
    } else {
      if (send(name, value) || command.key().equals(SUBSTITUTE)) {
        resettable.add(command.key());
      }
      settings.set(command.key(), value);
    }
    return Result.NONE;
  }

  private Result show(String name) {
    String value = known(name);
    return value == null
        ? server.ask("SET " + name)
        : new Result(
            List.of("set"),
            List.of("string"),
            List.<@Nullable Object[]>of(new Object[] {name + "=" + value}));
  }

  /** Undoes only a script's settings. Those in the URL may be what keeps a test off production. */
  Result reset(HiveStatement.Reset command) {
    List<String> keys = command.keys().stream().map(RemoteSettings::key).toList();
    if (command.toDefaults()) {
      for (String key : keys) {
        if (!KnownNames.isHarmlessByDefault(key)) {
          refuse(key);
        }
      }
      server.ask("RESET -d " + String.join(" ", command.keys()));
      resettable.addAll(keys);
    } else {
      keys = resettable.stream().filter(keys.isEmpty() ? key -> true : keys::contains).toList();
      if (!keys.isEmpty()) {
        server.ask("RESET " + String.join(" ", keys));
      }
      keys.forEach(resettable::remove);
    }
    keys.forEach(settings::unset);
    forParser = null;
    return Result.NONE;
  }

  /** Tells the server a setting, unless it is Skep's business alone, and returns whether it did. */
  private boolean send(String name, String value) {
    String key = key(name);
    if (key.equals(Setting.CLOCK.key()) && !value.isBlank()) {
      throw new StatementException(
          "The clock cannot be frozen on a cluster. Pass the date to the script in a variable.",
          null);
    }
    if (Setting.isOurs(key) || key.equals(SCRATCH) || key.equals(SUBSTITUTE)) {
      return false;
    }
    if (!isHarmless(key, value)) {
      refuse(key);
    }
    server.ask("SET " + name + "=" + value);
    forParser = key.equals(QUOTING) ? null : forParser;
    return true;
  }

  /**
   * A key that has a value on the cluster already is read by something there, and is no variable.
   */
  private boolean isHarmless(String key, String value) {
    Optional<String> original = originals.computeIfAbsent(key, server::setting);
    return KnownNames.isSetting(key, value)
        || original.map(value::equals).orElseGet(() -> KnownNames.mayBeVariable(key));
  }

  private void refuse(String key) {
    allowed.requireName(key, "Skep does not know that this value of " + key + " is harmless");
  }

  private static String key(String name) {
    return name.startsWith(HIVECONF_PREFIX) ? name.substring(HIVECONF_PREFIX.length()) : name;
  }

  int maxRows() {
    return Setting.MAX_ROWS.countIn(settings::get);
  }

  /** What makes Hive's parser read a statement here as it will on the server. */
  Configuration forParser() {
    if (forParser == null) {
      Configuration conf = new Configuration(false);
      conf.set(QUOTING, server.setting(QUOTING).orElse("column"));
      forParser = conf;
    }
    return forParser;
  }

  String substitute(String text) {
    return text.contains("${") && settings.getBoolean(SUBSTITUTE, true)
        ? new Substitution().apply(text)
        : text;
  }

  /** The value that {@code SET name} would show, if the server need not be asked. */
  private @Nullable String known(String name) {
    if (name.startsWith(HIVEVAR_PREFIX)) {
      return variables.get(name.substring(HIVEVAR_PREFIX.length()));
    } else if (name.startsWith(SYSTEM_PREFIX)) {
      String key = name.substring(SYSTEM_PREFIX.length());
      return key.isEmpty() || key.startsWith("skep.jdbc")
          ? null
          : systemProperties.getOrDefault(key, System.getProperty(key));
    }
    String setting = settings.get(key(name));
    return setting != null || name.startsWith(HIVECONF_PREFIX) ? setting : variables.get(name);
  }

  /** Hive's own rules, with this JVM's environment and system properties as in an embedded run. */
  private final class Substitution extends SystemVariables {
    String apply(String text) {
      return substitute(null, text, MAX_DEPTH);
    }

    @Override
    protected @Nullable String getSubstitute(Configuration unused, String name) {
      if (name.startsWith(ENV_PREFIX)) {
        String variable = name.substring(ENV_PREFIX.length());
        return variable.equals(Secrets.PASSWORD_VARIABLE) ? null : System.getenv(variable);
      } else if (name.startsWith(HIVECONF_PREFIX)) {
        String value = known(name);
        return value == null ? server.setting(key(name)).orElse(null) : value;
      }
      boolean prefixed = name.startsWith(HIVEVAR_PREFIX) || name.startsWith(SYSTEM_PREFIX);
      return prefixed ? known(name) : variables.get(name);
    }
  }
}
