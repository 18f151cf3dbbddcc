package dev.skep.internal.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingInt;

import dev.skep.internal.settings.Setting;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hive.jdbc.HiveConnection;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.Configurator;

/** Where a HiveServer2 is and how to log in to it. Its secrets go to the driver and no further. */
final class Cluster {
  private static final String PASSWORD_VARIABLE = "SKEP_JDBC_PASSWORD";
  private static final Pattern URL = Pattern.compile("jdbc:hive2://([\\w.,:\\[\\]-]+)(/.*)?");
  private static final Pattern LOGIN = Pattern.compile(";(user|password)=([^;?#]*)");
  private static final Pattern SECRET =
      Pattern.compile(
          "(?i)[;?#][^;?#=]*(?:passw|pwd|secret|token|jwt|http\\.header|http\\.cookie)[^;?#=]*=([^;?#]+)");

  private final String address;
  private final String url;
  private final Properties login = new Properties();
  private final List<String> secrets = new ArrayList<>();

  Cluster(Map<String, String> settings) {
    String given = settings.getOrDefault(Setting.JDBC_URL.key(), "").strip();
    Matcher parts = URL.matcher(given);
    if (!parts.matches() || (parts.group(2) != null && !isUri(parts.group(2)))) {
      throw new IllegalArgumentException(
          "%s is not of the form jdbc:hive2://HOST:PORT/DATABASE;NAME=VALUE. It is not shown, as it may hold a password. Give the user in %s and the password in %s, where any character may stand."
              .formatted(Setting.JDBC_URL.key(), Setting.JDBC_USER.key(), PASSWORD_VARIABLE));
    }
    address = parts.group(1);
    SECRET.matcher(given).results().forEach(secret -> keepSecret(secret.group(1)));
    // The driver logs its URL, but not its properties.
    LOGIN.matcher(given).results().forEach(one -> login.put(one.group(1), decode(one.group(2))));
    url = LOGIN.matcher(given).replaceAll("");
    take(settings, Setting.JDBC_USER.key(), "user");
    take(settings, Setting.JDBC_PASSWORD.key(), "password");
    // Surefire writes system properties into its reports, but not the environment.
    String fromEnvironment = System.getenv(PASSWORD_VARIABLE);
    if (fromEnvironment != null && !fromEnvironment.isEmpty()) {
      login.putIfAbsent("password", fromEnvironment);
    }
    secrets.add(login.getProperty("password", ""));
    secrets.removeIf(String::isEmpty);
    secrets.sort(comparingInt(String::length).reversed());
    if (login.containsKey("password") && !login.containsKey("user")) {
      // The driver would drop the password, and log in as "anonymous".
      throw new IllegalArgumentException(
          "There is a password but no user. Set " + Setting.JDBC_USER.key());
    }
  }

  private static boolean isUri(String path) {
    try {
      return !new URI(path).isOpaque();
    } catch (URISyntaxException e) {
      return false;
    }
  }

  private void keepSecret(String inUrl) {
    secrets.add(inUrl);
    secrets.add(decode(inUrl));
  }

  private static String decode(String inUrl) {
    return URLDecoder.decode(inUrl.replace("+", "%2B"), UTF_8);
  }

  private void take(Map<String, String> settings, String setting, String property) {
    String value = settings.getOrDefault(setting, "");
    if (!value.isEmpty()) {
      login.put(property, value);
    }
  }

  HiveConnection connect() {
    if (SECRET.matcher(url).find()) {
      silenceDriver();
    }
    try {
      return new HiveConnection(url, login);
    } catch (SQLException | RuntimeException e) {
      throw failure("Cannot connect to", e);
    } catch (NoClassDefFoundError e) {
      throw new IllegalStateException(
          "For the options in %s, Hive's driver needs the class %s. Add its jar to the test's dependencies."
              .formatted(Setting.JDBC_URL.key(), e.getMessage()));
    }
  }

  /** The driver takes other secrets, such as a trust store's password, only in its URL. */
  private static void silenceDriver() {
    if (LogManager.getContext(false) instanceof LoggerContext) {
      Configurator.setLevel(HiveConnection.class.getName(), Level.OFF);
      Configurator.setLevel(org.apache.hive.jdbc.Utils.class.getName(), Level.OFF);
    }
  }

  /** Tells what went wrong without the cause itself, whose messages may quote the URL. */
  IllegalStateException failure(String what, Exception cause) {
    String reason = hide(String.valueOf(ExceptionUtils.getRootCause(cause)));
    return new IllegalStateException(
        "%s %s: %s".formatted(what, this, reason.replaceAll("hive2://\\S*", "hive2://" + address)));
  }

  String hide(String message) {
    String hidden = message;
    for (String secret : secrets) {
      hidden = hidden.replace(secret, "***");
    }
    return hidden;
  }

  @Override
  public String toString() {
    return "HiveServer2 at " + address;
  }
}
