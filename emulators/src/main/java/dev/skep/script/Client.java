package dev.skep.script;

import dev.skep.script.Lexer.Feature;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * A program that runs script files in production. Neither splits a file as Hive's lexer would, so
 * each gets some valid SQL wrong.
 */
public enum Client {
  HIVE_CLI("Hive CLI"),
  BEELINE("Beeline");

  private final String title;

  Client(String title) {
    this.title = title;
  }

  /**
   * Splits a script. A file must also come out of the real client as it was meant.
   *
   * @throws ScriptException if the client would fail or misread the file
   */
  public List<Statement> split(Script script) {
    List<Statement> meant =
        this == HIVE_CLI
            ? Lexer.split(script)
            : Lexer.split(
                script, Feature.LINE_COMMANDS, Feature.HASH_COMMENTS, Feature.DASHES_IN_QUOTES);
    if (script.kind() != Script.Kind.FILE) {
      return meant;
    }
    Iterator<String> pieces = piecesOf(script);
    List<Statement> statements = new ArrayList<>();
    int checkedUpTo = 0;
    for (Statement statement : meant) {
      NormalizedText meaning = NormalizedText.of(statement.text());
      if (meaning.type() == NormalizedText.Type.NOTHING) {
        continue;
      }
      String piece = pieces.hasNext() ? pieces.next().trim() : "";
      NormalizedText sent = piece.equals(statement.text()) ? meaning : NormalizedText.of(piece);
      if (!sent.equals(meaning) && !sent.isSpacedVersionOf(meaning)) {
        throw new Misreading(this, script, checkedUpTo, statement, piece).exception();
      }
      // Beeline drops empty lines inside a string. That seldom matters, so the script is not
      // refused, but Hive gets the text that Beeline would send.
      statements.add(sent.equals(meaning) ? statement : statement.withText(piece));
      if (meaning.endsTheScript()) {
        return List.copyOf(statements);
      }
      checkedUpTo = statement.offsetOf(statement.text().length() - 1) + 1;
    }
    if (pieces.hasNext()) {
      throw new Misreading(this, script, checkedUpTo, null, pieces.next().trim()).exception();
    }
    return List.copyOf(statements);
  }

  private Iterator<String> piecesOf(Script file) {
    // A file that a shell job passes with -f has an importer too, but is not read by !run.
    boolean isRun = file.importedBy() != null && file.importedBy().text().startsWith("!");
    List<String> pieces =
        this == HIVE_CLI
            ? RealSplitters.hiveCli(file.text())
            : RealSplitters.beeline(file.text(), isRun);
    return pieces.stream().filter(piece -> !CommentRemover.clean(piece).isEmpty()).iterator();
  }

  @Override
  public String toString() {
    return title;
  }
}
