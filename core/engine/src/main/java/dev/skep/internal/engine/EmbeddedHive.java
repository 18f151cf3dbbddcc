package dev.skep.internal.engine;

import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.SandboxProvider;
import dev.skep.internal.settings.Setting;
import java.util.Map;

/** The way in to this JVM's one engine, which starts on first use. */
public final class EmbeddedHive implements SandboxProvider {
  private static final Engine ENGINE = new Engine();

  @Override
  public boolean serves(Map<String, String> settings) {
    return Setting.JDBC_URL.in(settings::get).isBlank();
  }

  @Override
  public void warmUp() {
    ENGINE.startInBackground();
  }

  @Override
  public Sandbox lease(String holder, Map<String, String> settings) {
    return ENGINE.lease(holder, null);
  }
}
