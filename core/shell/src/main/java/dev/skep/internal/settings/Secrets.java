package dev.skep.internal.settings;

import java.util.List;
import java.util.Properties;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Recognises passwords among settings, so that they stay out of reports and files. */
public final class Secrets {
  /** The environment variable that holds the password for a cluster. */
  public static final String PASSWORD_VARIABLE = "SKEP_JDBC_PASSWORD";

  private static final String HIDDEN = "***";

  private static final Pattern KEY =
      Pattern.compile("(?i).*(pas+w(or)?d|pwd|secret|secret[._]?(access[._]?)?key)");

  /** An option of a JDBC URL, or the password before its host. {@code ${env:NAME}} is no secret. */
  private static final Pattern IN_URL =
      Pattern.compile(
          "(?i)(?:[;?#&](?:[^;?#&=]*(?:pas+w(?:or)?d|pwd|secret|token|jwt)|http\\.(?:header|cookie)[^;?#=]*)=)"
              + "(?!\\$\\{env:\\w+}(?:[;?#]|$))([^;?#]+)|//[^/:@;]*:([^/;]+)@");

  private Secrets() {}

  /** The secrets in a JDBC URL, as they are spelt there. */
  public static List<String> inUrl(String url) {
    return IN_URL
        .matcher(url)
        .results()
        .map(secret -> secret.group(1) == null ? secret.group(2) : secret.group(1))
        .toList();
  }

  /** Whether a setting or a variable is a password, or a JDBC URL with one in it. */
  public static boolean isIn(String key, String value) {
    return (!value.isEmpty() && KEY.matcher(key).matches())
        || (value.contains("jdbc:") && !inUrl(value).isEmpty());
  }

  /**
   * Returns the system properties, unless one of Skep's holds a secret. Surefire copies them all
   * into the report of each test class, so such a value is overwritten too.
   *
   * @throws IllegalArgumentException if one does
   */
  public static Properties checkedSystemProperties() {
    Properties properties = System.getProperties();
    TreeSet<String> refused = new TreeSet<>();
    for (String name : properties.stringPropertyNames()) {
      String value = properties.getProperty(name, "");
      if (Setting.isOurs(name.replaceFirst("^hiveconf_", ""))
          && (value.equals(HIDDEN) || isIn(name, value))) {
        properties.setProperty(name, HIDDEN);
        refused.add(name);
      }
    }
    if (!refused.isEmpty()) {
      throw new IllegalArgumentException(
          "The system property %s holds a secret, and build tools write system properties into their reports. Put the password in the environment variable %s, or in a file that %s names. For another secret in the URL, write ${env:NAME}."
              .formatted(refused.first(), PASSWORD_VARIABLE, Setting.JDBC_PASSWORD_FILE));
    }
    return properties;
  }
}
