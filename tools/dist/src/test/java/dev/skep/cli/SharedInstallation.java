package dev.skep.cli;

import dev.skep.internal.hive.HiveVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;

/**
 * One installation of every Hive, with one cache, for all test classes. A class-data archive takes
 * longer to make than most tests take to run, and is good only for the jars of one installation.
 */
final class SharedInstallation implements BeforeAllCallback {
  private Path home;

  @Override
  public void beforeAll(ExtensionContext context) throws IOException {
    ExtensionContext.Store store = context.getRoot().getStore(Namespace.GLOBAL);
    Home installed = store.get(Home.class, Home.class);
    if (installed == null) {
      installed = new Home(Files.createTempDirectory("installed-skep"));
      store.put(Home.class, installed);
      Installation.unpack(installed.path(), HiveVersion.all());
    }
    home = installed.path();
  }

  /** A link to bin/skep. */
  Path launcher() {
    return home.resolve("skep");
  }

  /** The folder that the archives unpack to. */
  Path folder() {
    return home.resolve("my tools/skep");
  }

  Path cache() {
    return home.resolve("the cache");
  }

  /** JUnit closes this after the last test. */
  private record Home(Path path) implements AutoCloseable {
    @Override
    public void close() {
      org.assertj.core.util.Files.delete(path.toFile());
    }
  }
}
