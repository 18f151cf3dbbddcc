package dev.skep.hadoop.internal.fs;

import static dev.skep.hadoop.internal.TestSandbox.path;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.skep.hadoop.internal.Folders;
import dev.skep.hadoop.internal.Lease;
import dev.skep.hadoop.internal.LocalHadoop;
import dev.skep.hadoop.internal.TestSandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass(name = "stock={0}")
@ValueSource(booleans = {false, true})
class PathRulesTest {
  @Parameter boolean stock;

  private TestSandbox sandbox;
  private FileSystem fs;

  /** Stands for a folder of the user's project: neither temporary nor the build's output. */
  private Path project;

  private Path precious;

  @BeforeEach
  void open() throws IOException {
    sandbox = TestSandbox.open(stock);
    fs = FileSystem.getLocal(sandbox.conf());
    project = Files.createTempDirectory(Path.of("").toRealPath(), "guarded");
    precious = Files.writeString(project.resolve("data.tsv"), "precious");
  }

  @AfterEach
  void close() throws IOException {
    sandbox.close();
    Folders.delete(project);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hdfs://prod.invalid:8020/data/x",
        "hdfs:/data/x",
        "s3a://bucket/a b/x",
        "gs://bucket/x",
        "abfss://box@account.invalid/x",
        "file:/skep-user/etl/x",
        "file:/tmp/skep-not-there/x",
        "file:/tmp/skep-not-there.txt",
        "file:/var/skep-etl/day=1/x"
      })
  void pathsOfAClusterLiveInTheSandboxUnderTheirOwnNames(String location) throws IOException {
    sandbox.write(location, "rows");

    Path file = LocalHadoop.localFile(sandbox.conf(), location);
    assertThat(file).startsWith(sandbox.folder()).hasContent("rows");
    assertThat(Path.of(path(location).toUri().getPath())).doesNotExist();
    assertThat(sandbox.read(location)).isEqualTo("rows");
    assertThat(sandbox.fs(location).listStatus(path(location)))
        .extracting(FileStatus::getPath)
        .containsExactly(path(location));
    assertThat(FileContext.getFileContext(sandbox.conf()).getFileStatus(path(location)).getLen())
        .isEqualTo(4);
    assertThat(sandbox.fs(location).getCanonicalServiceName()).isNull();
    assertThat(sandbox.fs(location).delete(path(location), false)).isTrue();
    assertThat(file).doesNotExist();
  }

  @Test
  void namesForOneStoreShareItsFiles() throws IOException {
    sandbox.write("s3://my_bucket/x", "s3");
    sandbox.write("hdfs://prod.invalid:8020/x", "prod");
    sandbox.write("hdfs:///skep-data/x", "default");

    assertThat(sandbox.read("s3a://my_bucket/x")).isEqualTo("s3");
    assertThat(sandbox.read("hdfs://prod.invalid/x")).isEqualTo("prod");
    assertThat(sandbox.read("/skep-data/x")).isEqualTo("default");
    assertThat(sandbox.fs("s3a://other/").listStatus(path("s3a://other/"))).isEmpty();
  }

  @Test
  void dotsDoNotLeaveACluster() {
    assertThat(LocalHadoop.localFile(sandbox.conf(), "hdfs://../../../../../x").normalize())
        .startsWithRaw(sandbox.folder());
  }

  @Test
  void realFilesCanBeReadButNotChanged() throws IOException {
    Path own = sandbox.folder().resolve("own");
    sandbox.write(own, "own");

    assertThat(sandbox.read(precious)).isEqualTo("precious");
    assertThat(fs.mkdirs(path(project))).isTrue();
    assertRefused(() -> sandbox.write(precious, "lost"));
    assertRefused(() -> sandbox.write(project.resolve("000000_0"), "new"));
    assertRefused(() -> fs.delete(path(precious), false));
    assertRefused(() -> fs.delete(path(project), true));
    assertRefused(() -> fs.rename(path(precious), path(sandbox.folder().resolve("moved"))));
    assertRefused(() -> fs.rename(path(own), path(project)));
    assertRefused(() -> fs.setPermission(path(precious), new FsPermission("600")));
    assertRefused(() -> fs.setTimes(path(precious), 0, 0));
    assertRefused(() -> fs.mkdirs(path(project.resolve(".hive-staging_1/-ext-10000"))));
    assertRefused(() -> fs.mkdirs(path(project.resolve("day=1"))));
    assertRefused(() -> sandbox.write(project.resolve("_temporary/0/part"), "new"));
    assertRefused(() -> FileContext.getFileContext(sandbox.conf()).delete(path(precious), true));
  }

  @Test
  void linksAndDotsDoNotLeadRoundTheGuard() throws IOException {
    Path link = Files.createSymbolicLink(sandbox.folder().resolve("link"), project);
    Path dangling = Files.createSymbolicLink(link.resolveSibling("new"), project.resolve("new"));

    assertRefused(() -> sandbox.write(link.resolve("data.tsv"), "lost"));
    assertRefused(() -> sandbox.write(dangling, "new"));
    assertRefused(() -> fs.mkdirs(path(link.resolve("folder"))));
    assertRefused(() -> fs.delete(path(link.resolve("data.tsv")), true));
    assertRefused(
        () ->
            sandbox.write(sandbox.folder() + "/" + sandbox.folder().relativize(precious), "lost"));
    assertThat(fs.delete(path(link), true)).isTrue();
    assertThat(precious).hasContent("precious");
  }

  @Test
  void newTemporaryFoldersAndTheBuildsOutputAreWritable(@TempDir Path temporary)
      throws IOException {
    Path output = Path.of("target", "path-rules", "x").toAbsolutePath();

    sandbox.write(temporary.resolve("a/b"), "temporary");
    sandbox.write("target/path-rules/x", "output");

    assertThat(temporary.resolve("a/b")).hasContent("temporary");
    assertThat(output).hasContent("output");
    assertThat(fs.delete(path(output.getParent()), true)).isTrue();
  }

  @Test
  void theSettingAllowsAFolder() throws IOException {
    sandbox.conf().set(LocalHadoop.WRITABLE_PATHS, "/skep-other, " + project);

    sandbox.write(project.resolve("day=1/x"), "allowed");

    assertThat(project.resolve("day=1/x")).hasContent("allowed");
  }

  @Test
  void aClosedLeaseBarsEveryWrite() throws IOException {
    Path file = sandbox.folder().resolve("x");
    Configuration unleased = new Configuration(sandbox.conf());
    unleased.unset(Lease.ID);

    sandbox.lease().close();

    assertThatIOException().isThrownBy(() -> fs.create(path(file))).withMessageContaining("ended");
    assertThatIOException().isThrownBy(() -> sandbox.write("s3://b/x", "late"));
    assertThat(sandbox.folder()).isEmptyDirectory();
    assertThat(FileSystem.getLocal(unleased).mkdirs(path(file))).isTrue();
  }

  @Test
  void theLeaseOfAFolderHearsOfRefusalsWithoutALease() throws IOException {
    Configuration unleased = new Configuration(sandbox.conf());
    unleased.unset(Lease.ID);

    assertRefused(() -> FileSystem.getLocal(unleased).delete(path(precious), true));
  }

  @Test
  void otherConfigurationsKeepHadoopsFileSystem() throws IOException {
    assertThat(FileSystem.getLocal(new Configuration())).isExactlyInstanceOf(LocalFileSystem.class);
    assertThat(FileSystem.getLocal(sandbox.conf()))
        .isInstanceOf(stock ? StockFileSystem.class : SandboxFileSystem.class);
  }

  private void assertRefused(ThrowingCallable write) throws IOException {
    assertThatIOException()
        .isThrownBy(write)
        .withMessageStartingWith("Skep refuses to change /")
        .withMessageEndingWith("skep.writablePaths=" + project);
    assertThat(sandbox.lease().takeRefusal()).isPresent();
    assertThat(sandbox.lease().takeRefusal()).isEmpty();
    assertThat(Folders.entries(project)).containsExactly(precious);
    assertThat(precious).hasContent("precious");
  }
}
