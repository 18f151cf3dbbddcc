package dev.skep.script;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Explains why a client would send something else than the next statement of a file. */
final class Misreading {
  private static final int MAX_SHOWN = 200;
  private static final String OWN_LINE = "a line of its own that begins with --";

  private final Client client;
  private final Script script;
  private final int from;
  private final @Nullable Statement meant;
  private final String sent;

  /** The script from the last statement that was read rightly to the end of the misread one. */
  private final String region;

  /** The index in the region at which the misread statement begins. */
  private final int begin;

  private final List<QuoteOrComment> spans;

  /**
   * Takes the first difference between the two readings.
   *
   * @param from the offset up to which they agree
   * @param meant the next statement, or null if there are no more
   * @param sent what the client would send in its place, or nothing
   */
  Misreading(Client client, Script script, int from, @Nullable Statement meant, String sent) {
    this.client = client;
    this.script = script;
    this.from = from;
    this.meant = meant;
    this.sent = sent;
    String rest = script.text().substring(from);
    int last = meant == null ? rest.length() : meant.offsetOf(meant.text().length() - 1) - from;
    List<QuoteOrComment> all = QuoteOrComment.allIn(rest);
    this.region = rest.substring(0, semicolonAfter(last, rest, all));
    this.begin = meant == null ? region.length() : meant.offsetOf(0) - from;
    this.spans = all.stream().filter(span -> span.end() <= region.length()).toList();
  }

  private static int semicolonAfter(int index, String text, List<QuoteOrComment> spans) {
    int at = text.indexOf(';', index + 1);
    for (QuoteOrComment span : spans) {
      if (at >= span.start() && at < span.end()) {
        at = text.indexOf(';', span.end());
      }
    }
    return at < 0 ? text.length() : at;
  }

  ScriptException exception() {
    Failure failure =
        quoteInComment()
            .or(this::semicolonInComment)
            .or(this::dashesInBlockComment)
            .or(this::blockCommentOutsideSql)
            .or(this::semicolonInQuotes)
            .orElseGet(this::unexplained);
    String line = sent.replaceAll("\\s+", " ");
    String shown = line.length() > MAX_SHOWN ? line.substring(0, MAX_SHOWN) + "..." : line;
    Hint result = Hint.of(sent.isEmpty() ? "It would send nothing." : "It would send: " + shown);
    return new ScriptException(failure.with(List.of(result)), null);
  }

  /** The comments that are still there when the client looks for quotes and semicolons. */
  private List<QuoteOrComment> visibleComments() {
    return spans.stream()
        .filter(
            span ->
                span.type() == QuoteOrComment.Type.BLOCK_COMMENT
                    || (span.type() == QuoteOrComment.Type.LINE_COMMENT
                        && client == Client.HIVE_CLI
                        && from + span.start() > 0
                        && !script.text().startsWith("\n", from + span.start() - 1)))
        .toList();
  }

  private Optional<Failure> quoteInComment() {
    String quotes = client == Client.HIVE_CLI ? "'\"`" : "'\"";
    int open = -1;
    for (QuoteOrComment comment : visibleComments()) {
      for (int at = comment.start(); at < comment.end(); at++) {
        char c = region.charAt(at);
        if (quotes.indexOf(c) >= 0 && region.charAt(at - 1) != '\\') {
          open = open < 0 ? at : region.charAt(open) == c ? -1 : open;
        }
      }
    }
    return open < 0
        ? Optional.empty()
        : at(
            open,
            "would take this %s in a comment for an opening quote, and miss the statement's end"
                .formatted(region.charAt(open)),
            "Remove it, or move the comment to " + OWN_LINE);
  }

  private Optional<Failure> semicolonInComment() {
    for (QuoteOrComment comment : visibleComments()) {
      String text = comment.in(region).stripTrailing();
      int semicolon = text.indexOf(';');
      boolean harmless = semicolon == text.length() - 1 && comment.start() < begin;
      if (semicolon >= 0 && !harmless) {
        return at(
            comment.start() + semicolon,
            "would end a statement at this semicolon, although it is in a comment",
            "Remove it, or move the comment to " + OWN_LINE);
      }
    }
    return Optional.empty();
  }

  private Optional<Failure> dashesInBlockComment() {
    String dashes = client == Client.HIVE_CLI ? "\n--" : "--";
    for (QuoteOrComment comment : visibleComments()) {
      String text = comment.in(region);
      int found = text.indexOf(dashes, Math.max(text.lastIndexOf('\n'), 0));
      if (comment.type() == QuoteOrComment.Type.BLOCK_COMMENT && found >= 0) {
        return at(
            comment.start() + found + dashes.indexOf('-'),
            "would drop the line from this -- on, and with it the end of the block comment",
            "Put the closing */ on a line of its own");
      }
    }
    return Optional.empty();
  }

  private Optional<Failure> blockCommentOutsideSql() {
    NormalizedText read = NormalizedText.of(sent);
    boolean alone = read.type() == NormalizedText.Type.SQL && read.code().isEmpty();
    if (!alone && (meant == null || !Lexer.isCommand(meant))) {
      return Optional.empty();
    }
    return spans.stream()
        .filter(span -> span.type() == QuoteOrComment.Type.BLOCK_COMMENT && span.start() < begin)
        .findFirst()
        .flatMap(
            comment ->
                at(
                    comment.start(),
                    alone
                        ? "would send this block comment to Hive as a statement, and fail"
                        : "would not see the command behind this block comment, and would fail it as SQL",
                    "Begin each line of the comment with -- instead"));
  }

  private Optional<Failure> semicolonInQuotes() {
    for (QuoteOrComment span : spans) {
      String text = span.in(region);
      int found = text.indexOf(text.startsWith("`") ? ";" : ";\n");
      if (client == Client.BEELINE && span.type() == QuoteOrComment.Type.QUOTED && found >= 0) {
        return at(
            span.start() + found,
            "would end the statement at this semicolon, although it is in quotes",
            "In a string, write \\073 for it");
      }
    }
    return Optional.empty();
  }

  private Failure unexplained() {
    Place place = meant == null ? script.placeOf(from) : meant.placeOf(0);
    return Failure.reading(place, client + " would misread the script from here on");
  }

  private Optional<Failure> at(int index, String whatItWouldDo, String remedy) {
    return Optional.of(
        Failure.reading(
            script.placeOf(from + index), client + " " + whatItWouldDo, Hint.of(remedy + ".")));
  }
}
