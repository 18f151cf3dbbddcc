package dev.skep.table.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.AssertionFailedError;

class ApprovedTest {

  private Path approved;
  private Path received;
  private Approved files;

  @BeforeEach
  void nameFiles(@TempDir Path folder) {
    approved = folder.resolve("t.approved.txt");
    received = folder.resolve("t.received.txt");
    files = new Approved(approved, received);
  }

  @Test
  void aMissingFileFailsEvenForEmptyTextAndStaysMissing() {
    assertThatExceptionOfType(AssertionFailedError.class)
        .isThrownBy(() -> files.check("", false))
        .withMessageStartingWith("There is no approved file " + approved);
    assertThat(approved).doesNotExist();
  }

  @Test
  void otherTextFailsWithTheChangedLines() throws IOException {
    Files.writeString(approved, "a | n\nb | 1\nc | 2\n");

    assertThatExceptionOfType(AssertionFailedError.class)
        .isThrownBy(() -> files.check("a  | n\nb  | 1\ncc | 2\n", false))
        .withMessage(
            """
            The result differs from %s
              - c | 2
              + cc | 2
            The result is in t.received.txt. If it is right, run again with -Dskep.approve\
            """,
            approved)
        .satisfies(e -> assertThat(e.getExpected().getValue()).isEqualTo("a | n\nb | 1\nc | 2\n"));
    assertThat(received).hasContent("a  | n\nb  | 1\ncc | 2\n");
  }

  @Test
  void passesAFileSavedOnWindowsAndClearsAnOldResult() throws IOException {
    Files.writeString(approved, "\ufeffé\r\nb");
    Files.writeString(received, "old");

    files.check("é\nb\n", false);

    assertThat(received).doesNotExist();
  }

  @Test
  void theSwitchRewritesTheFileButNotTwice() throws IOException {
    Files.writeString(approved, "old");

    files.check("new", true);
    files.check("new", true);

    assertThatIllegalStateException().isThrownBy(() -> files.check("another", true));
    assertThat(approved).hasContent("new");
  }

  @Test
  void readsTheSwitchAndTheEnvironment() {
    assertThat(Approved.isSwitchedOn("")).isTrue();
    assertThat(Approved.isSwitchedOn("FALSE")).isFalse();
    assertThatIllegalArgumentException().isThrownBy(() -> Approved.isSwitchedOn("ja"));
    assertThat(Approved.isCi(Map.of("CI", "true"))).isTrue();
    assertThat(Approved.isCi(Map.of("CI", "false"))).isFalse();
  }

  @Test
  void aNameCannotLeaveTheFolder() {
    assertThatIllegalArgumentException().isThrownBy(() -> Approved.verify("x", "../x"));
  }
}
