package dev.skep.internal.engine.patch;

import static java.util.Objects.requireNonNull;

import dev.skep.hadoop.internal.PrivateField;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/**
 * Gets this JVM's {@link Instrumentation} with no flag, by the way that the {@code java} command
 * starts the agent of an executable jar. It is public because the JVM calls it.
 */
public final class OwnAgent {

  /** Set in the copy of this class that the system class loader has, which may be another one. */
  @SuppressWarnings("UnusedVariable") // It is read by reflection.
  private static volatile @Nullable Instrumentation given;

  private static boolean started;

  private OwnAgent() {}

  /** The JVM calls this. */
  public static void agentmain(String unusedOptions, Instrumentation instrumentation) {
    given = instrumentation;
  }

  static synchronized Instrumentation instrumentation()
      throws IOException, ReflectiveOperationException {
    if (!started) {
      Method open = Module.class.getDeclaredMethod("implAddOpensToAllUnnamed", String.class);
      open.setAccessible(true);
      open.invoke(Instrumentation.class.getModule(), "sun.instrument");
      Class.forName("sun.instrument.InstrumentationImpl")
          .getMethod("loadAgent", String.class)
          .invoke(null, jar().toString());
      started = true;
    }
    Class<?> agent = ClassLoader.getSystemClassLoader().loadClass(OwnAgent.class.getName());
    return new PrivateField<>(agent, "given", Instrumentation.class).get(null);
  }

  /** A jar of this class alone. The JVM holds it open, so it is deleted at the end. */
  private static Path jar() throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Launcher-Agent-Class", OwnAgent.class.getName());
    manifest.getMainAttributes().putValue("Can-Redefine-Classes", "true");
    Path file = Files.createTempFile("skep-agent-", ".jar");
    file.toFile().deleteOnExit();
    String entry = OwnAgent.class.getName().replace('.', '/') + ".class";
    try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file), manifest);
        InputStream bytes = requireNonNull(OwnAgent.class.getResourceAsStream("/" + entry))) {
      jar.putNextEntry(new JarEntry(entry));
      bytes.transferTo(jar);
    }
    return file;
  }
}
