package dev.skep.pig.internal.engine;

import java.io.StringReader;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.pig.tools.pigscript.parser.JavaCharStream;
import org.apache.pig.tools.pigscript.parser.PigScriptParserTokenManager;
import org.apache.pig.tools.pigscript.parser.Token;

/**
 * Grunt's lexer, but for one thing. Grunt takes {@code A=LOAD} for a path, and so refuses a
 * statement that Pig Latin allows; here a word that is no command starts a statement.
 */
final class GruntTokens extends PigScriptParserTokenManager {
  private static final Set<Integer> ENDS = Set.of(EOL, SEMICOLON, PIG, SQL);
  private static final Pattern ALIAS = Pattern.compile("[A-Za-z]\\w*(?:$|[=,]|--|/\\*)");

  private boolean betweenStatements = true;

  GruntTokens(String script) {
    super(new JavaCharStream(new StringReader(script)));
  }

  @Override
  public Token getNextToken() {
    Token token = super.getNextToken();
    if (betweenStatements
        && (token.kind == PATH || token.kind == IDENTIFIER)
        && ALIAS.matcher(token.image).lookingAt()) {
      input_stream.backup(token.image.length());
      SwitchTo(PIG_START);
      token = super.getNextToken();
    }
    betweenStatements = ENDS.contains(token.kind);
    return token;
  }

  /** The line on which the latest token, finished or not, begins. */
  int line() {
    return input_stream.getBeginLine();
  }
}
