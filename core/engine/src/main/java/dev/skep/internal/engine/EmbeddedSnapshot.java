package dev.skep.internal.engine;

import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.Snapshot;
import java.io.IOException;
import java.io.UncheckedIOException;

/** A saved state of the embedded engine. */
record EmbeddedSnapshot(Engine engine, SavedState state) implements Snapshot {

  @Override
  public Sandbox lease(String holder) {
    return engine.lease(holder, state);
  }

  @Override
  public void close() {
    try {
      state.files().delete();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
