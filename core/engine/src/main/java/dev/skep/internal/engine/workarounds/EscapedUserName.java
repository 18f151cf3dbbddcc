package dev.skep.internal.engine.workarounds;

import dev.skep.internal.engine.reflect.HivePrivates;
import org.apache.hadoop.hive.ql.session.SessionState;

/**
 * Hive 3.1.3 and 4.0.1 name a session's shared scratch folder after the user, and escape that name
 * twice, so jobs lose their files if it has a space. The local scratch folder serves as well.
 */
public final class EscapedUserName {

  private EscapedUserName() {}

  public static void avoid(SessionState session) {
    if (SessionState.getHDFSSessionPath(session.getConf()).toString().contains("%")) {
      HivePrivates.shareLocalScratch(session);
    }
  }
}
