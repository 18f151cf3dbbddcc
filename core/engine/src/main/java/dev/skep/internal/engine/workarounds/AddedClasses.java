package dev.skep.internal.engine.workarounds;

import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.sql.HiveStatement;
import java.net.URLClassLoader;
import org.apache.hadoop.hive.conf.HiveConf;

/**
 * Hive pools its plan serializers for the whole JVM, and those remember classes by name. A function
 * from a jar that is gone would run in place of one with the same name.
 */
public final class AddedClasses {
  private final HiveConf session;
  private final ClassLoader first;

  public AddedClasses(HiveConf session) {
    this.session = session;
    this.first = session.getClassLoader();
  }

  /** Forgets the classes if the statement has removed a jar. */
  public void after(HiveStatement statement) {
    if (statement instanceof HiveStatement.Resources jars && jars.verb().equals("delete")) {
      forget();
      StaticCaches.empty();
    }
  }

  /** New serializers take time to make, so they stay if the session never had a jar. */
  public void forget() {
    ClassLoader now = session.getClassLoader();
    if (!now.equals(first) || (now instanceof URLClassLoader jars && jars.getURLs().length > 0)) {
      HiveAdapter.installed().forgetSerializedClasses();
    }
  }
}
