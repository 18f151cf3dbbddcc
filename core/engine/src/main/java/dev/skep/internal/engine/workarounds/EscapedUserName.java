package dev.skep.internal.engine.workarounds;

import dev.skep.internal.engine.reflect.HivePrivates;
import org.apache.hadoop.hive.ql.session.SessionState;

/**
 * Hive names a session's shared scratch folder after the user, and escapes that name twice, so jobs
 * lose their files if it has a space. The local scratch folder serves as well.
 */
public final class EscapedUserName {

  private EscapedUserName() {}

  public static void avoid(SessionState session) {
    if (SessionState.getHDFSSessionPath(session.getConf()).toString().contains("%")) {
      HivePrivates.shareLocalScratch(session);
    }
  }
}
