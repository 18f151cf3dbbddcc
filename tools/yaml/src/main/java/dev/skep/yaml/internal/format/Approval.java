package dev.skep.yaml.internal.format;

import dev.skep.table.Table;
import dev.skep.table.internal.compare.Expectation;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The change to a test file that makes one check expect the actual rows. */
public final class Approval implements Serializable {
  private static final long serialVersionUID = 1L;

  private final List<TextEdit> edits;
  private final int hashOfFile;
  private final String description;

  private Approval(Value rows, List<TextEdit> edits, boolean movesRows) {
    Document file = rows.document();
    this.edits = List.copyOf(edits);
    this.hashOfFile = file.text().hashCode();
    int from = file.lineStart(edits.stream().mapToInt(TextEdit::start).min().orElseThrow());
    int to = file.lineEnd(edits.stream().mapToInt(TextEdit::end).max().orElseThrow());
    String before = file.text().substring(from, to);
    String after = TextEdit.apply(edits, file.text(), from, to);
    // One longer cell changes the padding of every line of a table.
    UnaryOperator<String> content = rows.isList() ? line -> line : InlineTableEditor::unpadded;
    // A row that only moves is in both texts, so then all lines are shown.
    this.description =
        rows.place()
            + ": approved"
            + linesOnlyIn(before, movesRows ? "" : after, "-", content)
            + linesOnlyIn(after, movesRows ? "" : before, "+", content);
  }

  /**
   * Works out the change for a check that has failed.
   *
   * @param expected the check's rows, with their variables replaced
   * @throws IllegalArgumentException with the reason, if these rows are not for Skep to rewrite
   */
  public static Approval of(Check check, Expectation expected, Table actual) {
    Value rows = check.written();
    if (!rows.isList() && !(rows.isLiteral() && rows.text().contains("\n"))) {
      throw new IllegalArgumentException(
          "its rows are in a fixture file or in quotes, and not in a list or a table under '|'");
    }
    if (rows.hasSharedPart()) {
      throw new IllegalArgumentException("an alias or several cases share its rows");
    }
    RowChanges changes = new RowChanges(expected, actual);
    return new Approval(
        rows,
        rows.isList() ? RowListEditor.edits(rows, changes) : InlineTableEditor.edits(rows, changes),
        changes.movesRows());
  }

  /**
   * Makes changes to a file, all at once or not at all.
   *
   * @throws IllegalArgumentException with the reason, if the file is left as it was
   */
  public static void write(List<Approval> approvals, Path file, Project project) {
    try {
      Path real = file.toRealPath();
      String text = Files.readString(real);
      if (approvals.stream().anyMatch(approval -> approval.hashOfFile != text.hashCode())) {
        throw new IllegalArgumentException("it has changed during the run");
      }
      if (isReadOnly(real)) {
        throw new IllegalArgumentException("it is read-only");
      }
      List<TextEdit> edits = approvals.stream().flatMap(one -> one.edits.stream()).toList();
      String edited = TextEdit.apply(edits, text, 0, text.length());
      Path draft = Files.createTempFile(real.getParent(), ".skep-", ".tmp");
      try {
        Files.copy(
            real, draft, StandardCopyOption.REPLACE_EXISTING, StandardCopyOption.COPY_ATTRIBUTES);
        Files.writeString(draft, edited);
        String name = "with the new rows, " + TestFiles.nameOf(file);
        var unused = TestReader.read(YamlParser.parse(draft, name), file, project);
        Files.move(draft, real, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw new IllegalArgumentException("it cannot be written: " + e, e);
    }
  }

  /** The superuser, as whom many containers run, could write a file that nobody is meant to. */
  private static boolean isReadOnly(Path file) throws IOException {
    return !Files.isWritable(file)
        || (file.getFileSystem().supportedFileAttributeViews().contains("posix")
            && !PosixFilePermissions.toString(Files.getPosixFilePermissions(file)).contains("w"));
  }

  /** The check's place, and the lines that go and come. */
  public String description() {
    return description;
  }

  /** The lines of a text whose content the other text lacks, each after a mark. */
  private static String linesOnlyIn(
      String text, String other, String mark, UnaryOperator<String> content) {
    Map<String, Integer> counts = new HashMap<>();
    other.lines().forEach(line -> counts.merge(content.apply(line), 1, Integer::sum));
    StringBuilder lines = new StringBuilder();
    for (String line : text.lines().toList()) {
      if (counts.merge(content.apply(line), -1, Integer::sum) < 0) {
        lines.append("\n  ").append(mark).append(' ').append(line);
      }
    }
    return lines.toString();
  }
}
