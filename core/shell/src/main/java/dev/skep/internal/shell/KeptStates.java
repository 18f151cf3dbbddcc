package dev.skep.internal.shell;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Lets a tool that runs tests many times have each run make its class fixtures anew. */
public final class KeptStates {

  private static final List<Runnable> RELEASES = new CopyOnWriteArrayList<>();

  private KeptStates() {}

  /** Takes what frees the states that are kept from one test for the next. */
  public static void onRelease(Runnable release) {
    RELEASES.add(release);
  }

  public static void release() {
    RELEASES.forEach(Runnable::run);
  }
}
