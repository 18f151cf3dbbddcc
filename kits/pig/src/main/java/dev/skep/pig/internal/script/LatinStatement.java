package dev.skep.pig.internal.script;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.antlr.runtime.CommonToken;
import org.antlr.runtime.CommonTokenStream;
import org.antlr.runtime.RecognitionException;
import org.antlr.runtime.Token;
import org.apache.pig.parser.QueryLexer;
import org.apache.pig.parser.QueryParser;
import org.apache.pig.parser.QueryParserStringStream;

/** What one Pig Latin statement does to aliases, read from the tokens of Pig's own lexer. */
public sealed interface LatinStatement {

  /** Assigns one alias, several (a SPLIT, a macro) or none (a DEFINE, an IMPORT). */
  record Assigns(List<String> aliases) implements LatinStatement {}

  /** Stores a relation: an alias, {@code @} or a statement in parentheses. */
  record Stores(String relation) implements LatinStatement {}

  /** Reads a statement. One that is malformed assigns nothing, and is left for Pig to refuse. */
  static LatinStatement of(String text) throws IOException {
    List<CommonToken> tokens = tokens(text);
    List<String> aliases = new ArrayList<>();
    int at = 0;
    while (is(tokens, at + 1, QueryLexer.COMMA) || is(tokens, at + 1, QueryLexer.EQUAL)) {
      aliases.add(tokens.get(at).getText());
      at += 2;
    }
    if (is(tokens, at, QueryLexer.STORE)) {
      for (int into = at + 2; into < tokens.size(); into++) {
        if (is(tokens, into, QueryLexer.INTO)) {
          return new Stores(
              text.substring(
                  tokens.get(at + 1).getStartIndex(), tokens.get(into - 1).getStopIndex() + 1));
        }
      }
    }
    if (is(tokens, at, QueryLexer.SPLIT)) {
      for (int i = at; i < tokens.size(); i++) {
        if (is(tokens, i + 1, QueryLexer.IF) || is(tokens, i + 1, QueryLexer.OTHERWISE)) {
          aliases.add(tokens.get(i).getText());
        }
      }
    }
    return new Assigns(List.copyOf(aliases));
  }

  /** Tells whether Pig's grammar accepts a statement. No class that it names is loaded. */
  static boolean isWellFormed(String text) throws IOException {
    QueryLexer lexer = lexer(text);
    try {
      QueryParser parser = new QueryParser(new CommonTokenStream(lexer));
      parser.query();
      return parser.getNumberOfSyntaxErrors() == 0;
    } catch (RecognitionException | RuntimeException malformed) {
      return false;
    }
  }

  /**
   * Finds a command in backticks that Pig would run when it expands a macro: a parameter declared
   * in the macro's body, or an argument of its call.
   */
  static Optional<String> commandInMacro(String text) throws IOException {
    List<CommonToken> tokens = tokens(text);
    for (int i = 0; i < tokens.size(); i++) {
      if (is(tokens, i, QueryLexer.PERCENT) && is(tokens, i + 3, QueryLexer.EXECCOMMAND)) {
        return Optional.of(tokens.get(i + 3).getText());
      }
      boolean startsCall =
          is(tokens, i, QueryLexer.IDENTIFIER)
              && is(tokens, i + 1, QueryLexer.LEFT_PAREN)
              && (i == 0 || Set.of("=", ";", "{").contains(tokens.get(i - 1).getText()));
      for (int at = i + 2; startsCall && at < tokens.size(); at += 2) {
        if (tokens.get(at).getText().matches("'\\s*`.*`\\s*'")) {
          return Optional.of(tokens.get(at).getText());
        }
        startsCall = is(tokens, at + 1, QueryLexer.COMMA);
      }
    }
    return Optional.empty();
  }

  private static boolean is(List<CommonToken> tokens, int index, int type) {
    return index < tokens.size() && tokens.get(index).getType() == type;
  }

  private static List<CommonToken> tokens(String text) throws IOException {
    QueryLexer lexer = lexer(text);
    List<CommonToken> tokens = new ArrayList<>();
    try {
      for (Token token = lexer.nextToken();
          token.getType() != Token.EOF;
          token = lexer.nextToken()) {
        if (token.getChannel() == Token.DEFAULT_CHANNEL) {
          tokens.add((CommonToken) token);
        }
      }
    } catch (RuntimeException malformed) {
      return List.of();
    }
    return tokens;
  }

  /** Returns a lexer that throws at a mistake, as Pig's does, but does not also print it. */
  private static QueryLexer lexer(String text) throws IOException {
    return new QueryLexer(new QueryParserStringStream(text, null)) {
      @Override
      public void emitErrorMessage(String message) {}
    };
  }
}
