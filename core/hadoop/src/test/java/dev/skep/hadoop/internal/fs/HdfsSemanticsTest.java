package dev.skep.hadoop.internal.fs;

import static dev.skep.hadoop.internal.TestSandbox.path;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.hadoop.internal.LocalHadoop;
import dev.skep.hadoop.internal.TestSandbox;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FsShell;
import org.apache.hadoop.fs.ParentNotDirectoryException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.functional.RemoteIterators;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"", "file:/skep-overlay", "hdfs://prod.invalid/data", "s3a://bucket/data"})
class HdfsSemanticsTest {
  /** Empty for the sandbox's own folder. */
  @Parameter String location;

  private TestSandbox sandbox;
  private FileSystem fs;
  private Path root;

  @BeforeEach
  void open() throws IOException {
    sandbox = TestSandbox.open(false);
    root = path(location.isEmpty() ? "file:" + sandbox.folder() : location);
    fs = sandbox.fs(root);
    sandbox.write(at("b"), "bb");
    sandbox.write(at("a"), "a");
  }

  @AfterEach
  void close() throws IOException {
    sandbox.close();
  }

  @Test
  void listingsAreSortedAndThereAreNoChecksumFiles() throws IOException {
    fs.mkdirs(at("day=a%3Ab"));

    assertThat(fs.listStatus(root))
        .extracting(FileStatus::getPath)
        .containsExactly(at("a"), at("b"), at("day=a%3Ab"));
    assertThat(RemoteIterators.toList(fs.listFiles(root, true))).hasSize(2);
    assertThat(fs.globStatus(at("[ab]"))).hasSize(2);
    assertThat(fs.getContentSummary(root).getLength()).isEqualTo(3);
    assertThat(LocalHadoop.localFile(sandbox.conf(), root.toString()).toFile().list()).hasSize(3);
  }

  @Test
  void renameNeverReplacesAndMovesIntoAFolder() throws IOException {
    fs.mkdirs(at("empty"));
    sandbox.write(at("folder/c"), "c");

    assertThat(fs.rename(at("a"), at("b"))).isFalse();
    assertThat(fs.rename(at("missing"), at("x"))).isFalse();
    assertThat(fs.rename(at("a"), at("missing/a"))).isFalse();
    assertThat(fs.rename(at("folder"), at("folder/inner"))).isFalse();
    assertThat(fs.rename(at("a"), at("a"))).isTrue();
    assertThat(fs.rename(at("a"), at("folder"))).isTrue();
    assertThat(fs.rename(at("folder"), at("empty"))).isTrue();

    assertThat(sandbox.read(at("b"))).isEqualTo("bb");
    assertThat(sandbox.read(at("empty/folder/a"))).isEqualTo("a");
  }

  @Test
  void mistakesThrowWhatHdfsThrows() throws IOException {
    assertThatThrownBy(() -> fs.open(at("missing"))).isInstanceOf(FileNotFoundException.class);
    assertThatThrownBy(() -> fs.listStatus(at("a/x"))).isInstanceOf(FileNotFoundException.class);
    assertThatThrownBy(() -> fs.create(at("a"), false))
        .isInstanceOf(FileAlreadyExistsException.class);
    assertThatThrownBy(() -> fs.mkdirs(at("a/x"))).isInstanceOf(ParentNotDirectoryException.class);
    assertThatThrownBy(() -> fs.delete(root, false))
        .isInstanceOf(PathIsNotEmptyDirectoryException.class);
    try (FSDataInputStream in = fs.open(at("a"))) {
      assertThatThrownBy(() -> in.seek(2)).isInstanceOf(EOFException.class);
    }
  }

  @Test
  void filesCanBeAppendedToJoinedCutAndRestricted() throws IOException {
    try (FSDataOutputStream out = fs.append(at("a"))) {
      out.write("+".getBytes(UTF_8));
    }
    fs.concat(at("a"), new Path[] {at("b")});
    fs.truncate(at("a"), 3);
    fs.setPermission(at("a"), new FsPermission("640"));

    assertThat(sandbox.read(at("a"))).isEqualTo("a+b");
    assertThat(fs.exists(at("b"))).isFalse();
    assertThat(fs.getFileStatus(at("a")).getPermission()).hasToString("rw-r-----");
  }

  @Test
  void theShellsCommandsWork() {
    FsShell shell = new FsShell(sandbox.conf());

    assertThat(
            Stream.of(
                    new String[] {"-mkdir", "-p", root + "/x/y"},
                    new String[] {"-cp", root + "/a", root + "/x/y"},
                    new String[] {"-mv", root + "/x/y/a", root + "/x/c"},
                    new String[] {"-chmod", "-R", "750", root + "/x"},
                    new String[] {"-touchz", root + "/x/_SUCCESS"},
                    new String[] {"-test", "-s", root + "/x/c"})
                .map(shell::run))
        .containsOnly(0);
  }

  @Test
  void anOpenStreamIsBarredWhenItsLeaseEnds() throws IOException {
    FSDataOutputStream out = fs.create(at("late"));
    out.write(1);

    sandbox.lease().close();

    assertThatIOException().isThrownBy(out::close).withMessageContaining("has ended");
    assertThat(fs.getFileStatus(at("late")).getLen()).isZero();
  }

  private Path at(String name) {
    return new Path(root, name);
  }
}
