package dev.skep.internal.version.patch;

import dev.skep.hadoop.internal.JdkAccess;
import dev.skep.internal.engine.patch.ClassPatch;
import dev.skep.internal.settings.Speedup;
import java.util.List;

/** Applies every patch to Hive 3.1. */
public final class Patches {

  private static boolean applied;

  private Patches() {}

  /** Later calls do nothing. */
  public static synchronized void apply() {
    if (!applied) {
      JdkAccess.open();
      List.of(
              SessionLoaderCast.PATCH,
              SubListFields.PATCH,
              ContainerSize.PATCH,
              EncryptionZones.PATCH,
              MetastoreHook.PATCH)
          .forEach(ClassPatch::apply);
      PrintedStackTraces.PATCHES.forEach(ClassPatch::apply);
      if (Speedup.UNREAD_XML.isOnIn(System::getProperty)) {
        RepeatedXml.PATCHES.forEach(ClassPatch::applyIfPossible);
      }
      applied = true;
    }
  }
}
