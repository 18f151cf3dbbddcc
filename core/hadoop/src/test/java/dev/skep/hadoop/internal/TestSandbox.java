package dev.skep.hadoop.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.hadoop.internal.log.EngineLog;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/** A leased sandbox in a temporary folder. */
public record TestSandbox(Path folder, Path work, Configuration conf, Lease lease)
    implements AutoCloseable {

  /** A stock sandbox gets a plain name, under which all of it is Hadoop's own. */
  public static TestSandbox open(boolean stock) throws IOException {
    return open(stock, stock ? "skep-test" : "skep test");
  }

  public static TestSandbox open(boolean stock, String name) throws IOException {
    JdkAccess.open();
    EngineLog.install();
    Path root = Files.createTempDirectory(name).toRealPath();
    Path folder = root.resolve("sandbox");
    Path work = root.resolve("work");
    Configuration conf = new Configuration();
    LocalHadoop.settings(folder, work, stock).forEach(conf::set);
    Lease lease = Lease.open(folder);
    lease.settings().forEach(conf::set);
    return new TestSandbox(folder, work, conf, lease);
  }

  public static org.apache.hadoop.fs.Path path(Object location) {
    return new org.apache.hadoop.fs.Path(location.toString());
  }

  public FileSystem fs(Object location) throws IOException {
    return path(location).getFileSystem(conf);
  }

  public void write(Object location, String text) throws IOException {
    try (OutputStream out = fs(location).create(path(location))) {
      out.write(text.getBytes(UTF_8));
    }
  }

  public String read(Object location) throws IOException {
    try (InputStream in = fs(location).open(path(location))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  @Override
  public void close() throws IOException {
    lease.close();
    Folders.delete(folder.getParent());
  }
}
