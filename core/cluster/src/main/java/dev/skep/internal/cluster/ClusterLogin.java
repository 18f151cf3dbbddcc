package dev.skep.internal.cluster;

import static dev.skep.internal.settings.Secrets.PASSWORD_VARIABLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingInt;

import dev.skep.internal.settings.Secrets;
import dev.skep.internal.settings.Setting;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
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
final class ClusterLogin {
  private static final Pattern URL = Pattern.compile("jdbc:hive2://([\\w.,:\\[\\]-]+)(/.*)?");
  private static final Pattern LOGIN = Pattern.compile(";(user|password)=([^;?#]*)");
  private static final Pattern FROM_ENVIRONMENT = Pattern.compile("\\$\\{env:(\\w+)}");

  /** With these the driver or the server runs statements that the guard never sees. */
  private static final Pattern UNGUARDED =
      Pattern.compile("(?i)[;?#](?:hivevar:)?(mode=hplsql|initFile)");

  private static final Pattern DISCOVERY = Pattern.compile("(?i);serviceDiscoveryMode=zooKeeper");

  private final String address;
  private final String url;
  private final KerberosLogin kerberos;
  private final int timeout;
  private final Properties login = new Properties();
  private final List<String> secrets = new ArrayList<>();

  ClusterLogin(Map<String, String> settings, Map<String, String> environment) {
    String given = expand(Setting.JDBC_URL.in(settings::get).strip(), environment);
    Matcher parts = URL.matcher(given);
    if (!parts.matches() || (parts.group(2) != null && !isUri(parts.group(2)))) {
      throw new IllegalArgumentException(
          "%s is not of the form jdbc:hive2://HOST:PORT/DATABASE;NAME=VALUE. It is not shown, as it may hold a password. Give the user in %s and the password in %s, where any character may stand."
              .formatted(Setting.JDBC_URL, Setting.JDBC_USER, PASSWORD_VARIABLE));
    }
    address = parts.group(1);
    timeout = Setting.JDBC_TIMEOUT.countIn(settings::get);
    for (String secret : Secrets.inUrl(given)) {
      secrets.addAll(List.of(secret, decode(secret)));
    }
    // The driver logs its URL, but not its properties.
    LOGIN.matcher(given).results().forEach(one -> login.put(one.group(1), decode(one.group(2))));
    url = LOGIN.matcher(given).replaceAll("");
    Matcher unguarded = UNGUARDED.matcher(decode(url));
    if (unguarded.find()) {
      throw new IllegalArgumentException(
          "Skep cannot tell what %s would change. Take it out of %s"
              .formatted(unguarded.group(1), Setting.JDBC_URL));
    }
    take("user", Setting.JDBC_USER.in(settings::get));
    take("password", readPassword(Setting.JDBC_PASSWORD_FILE.in(settings::get)));
    take("password", Setting.JDBC_PASSWORD.in(settings::get));
    if (!login.containsKey("password")) {
      take("password", environment.getOrDefault(PASSWORD_VARIABLE, ""));
    }
    secrets.add(login.getProperty("password", ""));
    secrets.removeIf(String::isEmpty);
    secrets.sort(comparingInt(String::length).reversed());
    if (login.containsKey("password") && !login.containsKey("user")) {
      // The driver would drop the password, and log in as "anonymous".
      throw new IllegalArgumentException(
          "There is a password but no user. Set " + Setting.JDBC_USER);
    }
    kerberos =
        new KerberosLogin(
            login.getProperty("user", ""),
            Setting.JDBC_KEYTAB.in(settings::get).strip(),
            environment.getOrDefault("KRB5CCNAME", ""));
  }

  private static String expand(String url, Map<String, String> environment) {
    return FROM_ENVIRONMENT
        .matcher(url)
        .replaceAll(
            variable -> {
              String value = environment.get(variable.group(1));
              if (value == null) {
                throw new IllegalArgumentException(
                    "%s names the environment variable %s, which is not set"
                        .formatted(Setting.JDBC_URL, variable.group(1)));
              }
              return URLEncoder.encode(value, UTF_8).replace("+", "%20");
            });
  }

  private static boolean isUri(String path) {
    try {
      return !new URI(path).isOpaque();
    } catch (URISyntaxException e) {
      return false;
    }
  }

  private static String decode(String inUrl) {
    return URLDecoder.decode(inUrl.replace("+", "%2B"), UTF_8);
  }

  /** Editors add a byte order mark and a line's end, which are no part of the password. */
  private static String readPassword(String file) {
    if (file.isBlank()) {
      return "";
    }
    String problem;
    try {
      List<String> lines =
          Files.readString(Path.of(file.strip()))
              .replace("\uFEFF", "")
              .lines()
              .filter(line -> !line.isEmpty())
              .toList();
      if (lines.size() == 1) {
        return lines.get(0);
      }
      problem = "it has " + lines.size() + " lines";
    } catch (IOException e) {
      problem = e.getClass().getSimpleName();
    }
    // The name is left out, in case the password itself was given in its place.
    throw new IllegalArgumentException(
        "%s must name a UTF-8 file with the password as its one line (%s)"
            .formatted(Setting.JDBC_PASSWORD_FILE, problem));
  }

  private void take(String property, String value) {
    if (!value.isEmpty()) {
      login.put(property, value);
    }
  }

  /** Logs in anew for each session, so that a long run outlives no ticket. */
  DriverCalls logIn() {
    // ZooKeeper may tell the driver of a principal that the URL does not name.
    boolean mayUseKerberos =
        kerberos.hasKeytab() || url.contains(";principal=") || DISCOVERY.matcher(url).find();
    return new DriverCalls(mayUseKerberos, mayUseKerberos ? kerberos.logIn() : null, timeout);
  }

  HiveConnection connect(DriverCalls calls) {
    if (!Secrets.inUrl(url).isEmpty()) {
      silenceDriver();
    }
    try {
      if (DISCOVERY.matcher(url).find()) {
        // Curator would meet the missing class on a thread of its own, and wait.
        Class.forName("org.apache.jute.Record", false, HiveConnection.class.getClassLoader());
      }
      return calls.open(() -> new HiveConnection(url, login));
    } catch (Exception e) {
      Throwable root = ExceptionUtils.getRootCause(e);
      if (root instanceof ClassNotFoundException || root instanceof NoClassDefFoundError) {
        throw new IllegalStateException(
            "For the options in %s, Hive's driver needs the class %s. Add the test dependency dev.skep:skep-cluster-driver."
                .formatted(Setting.JDBC_URL, root.getMessage()));
      }
      throw new IllegalStateException(failure("Cannot connect to", e).getMessage() + advice(e));
    }
  }

  /** The driver passes some causes on only as text. */
  private static String advice(Throwable failure) {
    String causes = ExceptionUtils.getStackTrace(failure);
    if (causes.contains("GSSException") || causes.contains("GSS initiate failed")) {
      return ". Kerberos needs a ticket for this server. Run kinit, or set %s and %s; and check the URL's principal."
          .formatted(Setting.JDBC_USER, Setting.JDBC_KEYTAB);
    } else if (causes.contains("UnrecoverableKeyException")) {
      return " Check the password of the URL's trust store or key store.";
    } else if (causes.contains("javax.net.ssl.SSL")) {
      return ". Check that the server uses TLS, and that the URL's sslTrustStore has its certificate.";
    } else if (causes.contains("HTTP Response code: 401")) {
      return ". The server has refused the login.";
    }
    return "";
  }

  /** The driver takes other secrets, such as a trust store's password, only in its URL. */
  private static void silenceDriver() {
    if (LogManager.getContext(false) instanceof LoggerContext) {
      Configurator.setLevel(HiveConnection.class.getName(), Level.OFF);
      Configurator.setLevel(org.apache.hive.jdbc.Utils.class.getName(), Level.OFF);
    }
  }

  /** Tells what went wrong without the cause itself, whose messages may quote the URL. */
  IllegalStateException failure(String what, Throwable cause) {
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
