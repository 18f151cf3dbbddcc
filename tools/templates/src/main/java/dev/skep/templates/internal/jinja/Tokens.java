package dev.skep.templates.internal.jinja;

import dev.skep.script.Failure;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import dev.skep.templates.internal.python.Python;
import dev.skep.templates.internal.python.Strings;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Cuts a template into tokens, and hands them to the parsers one by one. */
final class Tokens {
  enum Kind {
    TEXT,
    NAME,
    NUMBER,
    STRING,
    SYMBOL,
    END
  }

  record Token(Kind kind, String text, int start) {}

  private static final String SPACES = Python.SPACE + "*+";
  private static final Pattern OPENING =
      Pattern.compile("\\{(?:%[-+]?" + SPACES + "raw" + SPACES + "(?<raw>-?%})|[{%#][-+]?)");
  private static final Pattern END_OF_RAW =
      Pattern.compile("\\{%[-+]?" + SPACES + "endraw" + SPACES + "[-+]?%}");
  private static final Pattern END_OF_COMMENT = Pattern.compile("-?#}");
  private static final Pattern END_OF_TAG = Pattern.compile("-?}}|[-+]?%}");
  private static final Pattern WORD =
      Pattern.compile(
          """
          (?<NUMBER>(?<!\\.)D(?:(?:\\.D)?[eE][-+]?D|\\.D) | (?=[1-9])D | 0(?:_?0)*+)
          | (?<NAME>[\\p{L}_][\\p{L}\\d_]*+)
          | (?<STRING>'(?:[^'\\\\]++|\\\\.)*+' | "(?:[^"\\\\]++|\\\\.)*+")
          | (?<SYMBOL>//|\\*\\*|[=!<>]=|[-+/*%~\\[\\](){}<>=.:|,])
          """
              .replace("D", "\\d++(?:_\\d++)*+"),
          Pattern.COMMENTS | Pattern.DOTALL);

  private final Script script;
  private final String source;
  private final List<Token> tokens = new ArrayList<>();
  private int offset;
  private int next;

  Tokens(Script template) {
    script = Output.replaceAll(template, "\r\n?", any -> "\n");
    // Jinja drops a file's last line break.
    source =
        script.text().substring(0, script.text().length() - (script.text().endsWith("\n") ? 1 : 0));
    for (Matcher opening = OPENING.matcher(source); opening.find(offset); ) {
      readTextBefore(opening);
      if (opening.group("raw") != null) {
        passEndOf(opening);
        Matcher end = find(END_OF_RAW, opening, "{% endraw %}");
        readTextBefore(end);
        passEndOf(end);
      } else if (opening.group().startsWith("{#")) {
        passEndOf(find(END_OF_COMMENT, opening, "#}"));
      } else {
        readTag(opening.start());
      }
    }
    tokens.add(new Token(Kind.TEXT, source.substring(offset), offset));
    tokens.add(new Token(Kind.END, "the end of the file", source.length()));
  }

  private Matcher find(Pattern closing, Matcher opening, String shown) {
    Matcher end = closing.matcher(source);
    if (!end.find(offset)) {
      throw error(opening.start(), "This has no closing " + shown);
    }
    return end;
  }

  /** A minus at the start of a tag removes the white space before the tag. */
  private void readTextBefore(Matcher tag) {
    String text = source.substring(offset, tag.start());
    boolean trims = source.startsWith("-", tag.start() + 2);
    tokens.add(new Token(Kind.TEXT, trims ? Strings.strip(text, "rstrip", null) : text, offset));
    offset = tag.end();
  }

  /** A minus at the end of a tag removes the white space after the tag. */
  private void passEndOf(Matcher tag) {
    offset = tag.end();
    if (tag.group().matches("(?s).*-.}")) {
      skipSpace();
    }
  }

  private void skipSpace() {
    while (offset < source.length() && Python.isSpace(source.charAt(offset))) {
      offset++;
    }
  }

  private void readTag(int start) {
    String closing = source.startsWith("{{", start) ? "}}" : "%}";
    tokens.add(new Token(Kind.SYMBOL, source.substring(start, start + 2), start));
    Matcher end = END_OF_TAG.matcher(source);
    Matcher word = WORD.matcher(source).useTransparentBounds(true);
    int openBraces = 0;
    for (skipSpace(); offset < source.length(); skipSpace()) {
      if (openBraces == 0
          && end.region(offset, source.length()).lookingAt()
          && end.group().endsWith(closing)) {
        tokens.add(new Token(Kind.SYMBOL, closing, offset));
        passEndOf(end);
        return;
      }
      if (!word.region(offset, source.length()).lookingAt()) {
        throw error(
            offset,
            "Jinja does not expect the character %c in a tag. Is a quote or the closing %s missing?"
                .formatted(source.codePointAt(offset), closing));
      }
      Kind kind =
          Stream.of(Kind.NUMBER, Kind.NAME, Kind.STRING)
              .filter(one -> word.group(one.name()) != null)
              .findAny()
              .orElse(Kind.SYMBOL);
      tokens.add(new Token(kind, word.group(), offset));
      openBraces += word.group().equals("{") ? 1 : word.group().equals("}") ? -1 : 0;
      offset = word.end();
    }
    throw error(start, "This has no closing " + closing);
  }

  Script script() {
    return script;
  }

  Token peek() {
    return tokens.get(next);
  }

  Token take() {
    return tokens.get(next++);
  }

  /** Whether the next tokens are these names or symbols. An empty string stands for any token. */
  boolean at(String... words) {
    for (int i = 0; i < words.length; i++) {
      Token token = tokens.get(Math.min(next + i, tokens.size() - 1));
      if (!words[i].isEmpty() && (token.kind() == Kind.TEXT || !token.text().equals(words[i]))) {
        return false;
      }
    }
    return true;
  }

  boolean atAny(String... words) {
    return Stream.of(words).anyMatch(this::at);
  }

  boolean skip(String... words) {
    boolean found = at(words);
    next += found ? words.length : 0;
    return found;
  }

  void expect(String word) {
    if (!skip(word)) {
      throw unexpected(word);
    }
  }

  String name() {
    if (peek().kind() != Kind.NAME) {
      throw unexpected("a name");
    }
    return take().text();
  }

  /** Returns the template's text from a token up to the next one that is unread. */
  String textSince(Token first) {
    return source.substring(first.start(), peek().start()).strip();
  }

  ScriptException unexpected(String wanted) {
    if (atAny("recursive", "required", "**")
        || (at("*") && tokens.get(next - 1).text().matches("[(,]"))) {
      return error(peek().start(), "Skep does not have Jinja's %s here".formatted(peek().text()));
    }
    return error(
        peek().start(),
        "The template has a syntax error. Jinja expects %s here, not %s"
            .formatted(wanted, peek().text()));
  }

  ScriptException error(int at, String summary) {
    return new ScriptException(Failure.reading(script.placeOf(at), summary), null);
  }
}
