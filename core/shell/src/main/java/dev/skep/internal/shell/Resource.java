package dev.skep.internal.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.sandbox.Sandbox;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file that is written into the sandbox when the shell starts.
 *
 * @param target its path or URI, with variables
 * @param source the file that it is a copy of, or null
 * @param anyPath whether the target may be any absolute path, which HiveRunner's calls refuse
 */
public record Resource(String target, @Nullable Path source, Content content, boolean anyPath) {

  /** Produces the file's bytes. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  public static Resource ofText(String target, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return new Resource(target, null, out -> out.write(bytes), true);
  }

  public static Resource ofFile(String target, Path file) {
    if (!Files.isRegularFile(file)) {
      throw new IllegalArgumentException(
          "The resource for %s should come from %s, but there is no such file."
              .formatted(target, file.toAbsolutePath()));
    }
    return new Resource(target, file, out -> Files.copy(file, out), true);
  }

  /**
   * The same resource, but refusing a local target outside the test's folder. HiveRunner's suites
   * rely on that refusal.
   */
  public Resource withinTestFolder() {
    return new Resource(target, source, content, false);
  }

  public void writeInto(Sandbox sandbox) {
    Path file = locate(sandbox);
    try {
      Files.createDirectories(file.resolve("..").normalize());
      try (OutputStream out = Files.newOutputStream(file)) {
        content.writeTo(out);
      }
    } catch (IOException e) {
      throw new IllegalArgumentException("Cannot write the resource " + target + ": " + e, e);
    }
  }

  private Path locate(Sandbox sandbox) {
    String location = Variables.resolve(target, "the resource target " + target, sandbox);

    if (!location.matches("\\w[\\w+.-]+:/.*")
        && !Path.of(location).normalize().startsWith(sandbox.folder())) {
      if (anyPath && location.startsWith("/")) {
        return local(sandbox).localFile(standIn(location));
      }
      throw new IllegalArgumentException(
          "The resource target %s is outside the test's folder. Begin it with ${hiveconf:hadoop.tmp.dir}, or give a cluster path such as hdfs:///data/a.csv."
              .formatted(location));
    }
    return local(sandbox).localFile(location);
  }

  /** Hive finds a local path that this machine lacks in the same place as that path on HDFS. */
  private static String standIn(String path) {
    if (Files.exists(Path.of(path))) {
      throw new IllegalArgumentException(
          "This machine has %s, and Hive would read that in place of the test's copy. Move it away, or leave out the copy."
              .formatted(path));
    }
    return "hdfs://" + path;
  }

  private static LocalSandbox local(Sandbox sandbox) {
    return LocalSandbox.require(
        sandbox, "A resource", "JDBC cannot send files, so load its rows as a fixture");
  }
}
