package dev.skep.pig.internal.engine;

import java.io.StringReader;
import org.apache.pig.tools.pigscript.parser.JavaCharStream;
import org.apache.pig.tools.pigscript.parser.PigScriptParserTokenManager;

/** Grunt's lexer, which here also tells where it is when a statement does not end. */
final class GruntTokens extends PigScriptParserTokenManager {
  GruntTokens(String script) {
    super(new JavaCharStream(new StringReader(script)));
  }

  /** The line on which the latest token, finished or not, begins. */
  int line() {
    return input_stream.getBeginLine();
  }
}
