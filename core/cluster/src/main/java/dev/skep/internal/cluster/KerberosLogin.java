package dev.skep.internal.cluster;

import dev.skep.hadoop.internal.LocalHadoop;
import dev.skep.internal.settings.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import javax.security.auth.Subject;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.AppConfigurationEntry.LoginModuleControlFlag;
import javax.security.auth.login.Configuration;
import javax.security.auth.login.LoginContext;
import javax.security.auth.login.LoginException;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * Gets a Kerberos ticket from a keytab, or else from the cache that {@code kinit} fills. Hadoop's
 * own login would change the user of the whole JVM. Each part is empty if it is not given.
 */
record KerberosLogin(String principal, String keytab, String ticketCache) {

  KerberosLogin {
    if (!keytab.isEmpty() && principal.isEmpty()) {
      throw new IllegalArgumentException(
          "There is a keytab but no principal. Set " + Setting.JDBC_USER);
    }
    if (!keytab.isEmpty() && !Files.isReadable(Path.of(keytab))) {
      throw new IllegalArgumentException(
          "%s: cannot read %s".formatted(Setting.JDBC_KEYTAB, Path.of(keytab).toAbsolutePath()));
    }
  }

  boolean hasKeytab() {
    return !keytab.isEmpty();
  }

  /** Returns the user who has a ticket, or null if there is none. */
  @Nullable UserGroupInformation logIn() {
    LocalHadoop.prepareLogin();
    try {
      if (!hasKeytab() && UserGroupInformation.getCurrentUser().hasKerberosCredentials()) {
        return UserGroupInformation.getCurrentUser(); // The test has logged in.
      }
      Subject subject = new Subject();
      new LoginContext("skep", subject, null, configuration()).login();
      return UserGroupInformation.getUGIFromSubject(subject);
    } catch (LoginException | IOException e) {
      if (hasKeytab()) {
        throw new IllegalStateException(
            "Kerberos does not let %s log in with %s: %s. Check that the keytab has this principal, and that krb5.conf has its realm."
                .formatted(principal, keytab, String.valueOf(e.getMessage()).strip()),
            e);
      }
      // There is no ticket, and the server may not ask for one.
      return null;
    }
  }

  private Configuration configuration() {
    Map<String, String> options = new HashMap<>();
    options.put("doNotPrompt", "true");
    // The JDK keeps the krb5.conf that it read first, which may be before a test named its own.
    options.put("refreshKrb5Config", "true");
    if (!principal.isEmpty()) {
      options.put("principal", principal);
    }
    if (hasKeytab()) {
      options.putAll(Map.of("useKeyTab", "true", "keyTab", keytab));
    } else {
      options.put("useTicketCache", "true");
      if (!ticketCache.isEmpty()) {
        options.put("ticketCache", ticketCache.replaceFirst("^FILE:", ""));
      }
    }
    AppConfigurationEntry entry =
        new AppConfigurationEntry(
            "com.sun.security.auth.module.Krb5LoginModule",
            LoginModuleControlFlag.REQUIRED,
            options);
    return new Configuration() {
      @Override
      public AppConfigurationEntry[] getAppConfigurationEntry(String name) {
        return new AppConfigurationEntry[] {entry};
      }
    };
  }
}
