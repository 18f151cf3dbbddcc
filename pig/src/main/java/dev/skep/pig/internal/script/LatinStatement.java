package dev.skep.pig.internal.script;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.antlr.runtime.CommonToken;
import org.antlr.runtime.Token;
import org.apache.pig.parser.QueryLexer;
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

  private static boolean is(List<CommonToken> tokens, int index, int type) {
    return index < tokens.size() && tokens.get(index).getType() == type;
  }

  private static List<CommonToken> tokens(String text) throws IOException {
    QueryLexer lexer = new QueryLexer(new QueryParserStringStream(text, null));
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
}
