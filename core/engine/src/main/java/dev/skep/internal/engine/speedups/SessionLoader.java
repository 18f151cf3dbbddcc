package dev.skep.internal.engine.speedups;

import dev.skep.internal.settings.Speedup;
import java.net.URL;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.UDFClassLoader;
import org.apache.hadoop.hive.ql.exec.mr.ExecDriver;
import org.jspecify.annotations.Nullable;

/**
 * The parent of each session's class loader. It hides Hadoop's XML files from one caller: the
 * constructor of {@link ExecDriver} parses them all, for every job of every candidate plan, into a
 * configuration that {@code initialize} then replaces unread.
 */
public final class SessionLoader extends ClassLoader {
  private static final SessionLoader PARENT = new SessionLoader();

  private SessionLoader() {
    super(ExecDriver.class.getClassLoader());
  }

  /** Puts this loader under a new session, unless Hive has given the session jars already. */
  public static void install(HiveConf session) {
    if (Speedup.UNREAD_XML.isOnIn(session::get)
        && session.getClassLoader() instanceof UDFClassLoader loader
        && loader.getURLs().length == 0) {
      session.setClassLoader(new UDFClassLoader(new URL[0], PARENT));
    }
  }

  @Override
  public @Nullable URL getResource(String name) {
    boolean hadoopXml = name.endsWith("-default.xml") || name.endsWith("-site.xml");
    return hadoopXml && inExecDriverConstructor() ? null : super.getResource(name);
  }

  private static boolean inExecDriverConstructor() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .limit(20)
                    .anyMatch(
                        frame ->
                            frame.getClassName().equals(ExecDriver.class.getName())
                                && frame.getMethodName().equals("<init>")));
  }
}
