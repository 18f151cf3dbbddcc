package dev.skep.pig.internal.engine;

import com.google.common.base.Throwables;
import dev.skep.pig.internal.script.Overrides;
import dev.skep.pig.internal.script.Parameters;
import dev.skep.pig.internal.script.PigLine;
import dev.skep.pig.internal.script.PigScriptException;
import dev.skep.pig.internal.script.PigSource;
import dev.skep.pig.internal.script.Replacement;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.io.FileLocalizer;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.tools.grunt.GruntParser;
import org.apache.pig.tools.pigscript.parser.ParseException;
import org.apache.pig.tools.pigscript.parser.Token;
import org.apache.pig.tools.pigscript.parser.TokenMgrError;
import org.jspecify.annotations.Nullable;

/**
 * Pig's own shell, Grunt, reading a script: it splits the statements and runs the commands between
 * them. Commands that only print are off while DUMP is.
 */
final class GruntReader extends GruntParser {
  private static final int MAX_DEPTH = 50;

  private final ScriptServer server;
  private final PigSource script;
  private final List<PigLine> lines;
  private final boolean changesFiles;
  private final int depth;

  private GruntReader(ScriptServer server, PigSource script, boolean changesFiles, int depth) {
    super(new GruntTokens(script.text()), server);
    this.server = server;
    this.script = script;
    this.lines = script.lines();
    this.changesFiles = changesFiles;
    this.depth = depth;
    setInteractive(false);
  }

  /** Reads a script into the server. */
  static void read(PigSource script, ScriptServer server, boolean changesFiles) throws IOException {
    new GruntReader(server, script, changesFiles, 0).read();
  }

  private void read() throws IOException {
    try {
      parseOnly();
    } catch (TokenMgrError e) {
      String reason =
          String.valueOf(e.getMessage()).contains("<EOF>")
              ? "This statement does not end: a semicolon, a quote or a bracket is missing"
              : String.valueOf(e.getMessage());
      throw new PigScriptException(script.line(getLineNumber()).explain(reason), e);
    } catch (ParseException e) {
      Token found = e.currentToken == null ? null : e.currentToken.next;
      throw new PigScriptException(
          found == null
              ? script.line(getLineNumber()).explain(String.valueOf(e.getMessage()))
              : script
                  .line(found.beginLine)
                  .explain(unexpected(found.image.strip()), found.beginColumn - 1),
          e);
    } catch (PigScriptException e) {
      throw e;
    } catch (IOException e) {

      // DUMP wraps the reason for a refusal in a message that gives none.
      Throwable root = Throwables.getRootCause(e);
      String reason = String.valueOf((root instanceof FrontendException ? root : e).getMessage());
      throw new PigScriptException(script.line(token.beginLine).explain(reason), e);
    }
  }

  private static String unexpected(String word) {
    return "Pig does not expect '%s' here%s"
        .formatted(
            word,
            word.matches("[A-Za-z]\\w*[=,/-].*")
                ? ". Its shell needs a space after the first word of a statement"
                : "");
  }

  @Override
  public int getLineNumber() {
    return ((GruntTokens) token_source).line();
  }

  @Override
  protected void processPig(String statement) throws IOException {
    int first = Math.min(getLineNumber(), lines.size()) - 1;
    server.add(
        statement.endsWith(";") ? statement : statement + ";", lines.subList(first, lines.size()));
  }

  /** Runs a nested script with the test's overrides. Grunt's own code would run it without them. */
  @Override
  protected void processScript(
      @Nullable String file, boolean isolated, List<String> parameters, List<String> files)
      throws IOException {
    if (file == null) {
      server.executeBatch();
      return;
    }
    if (depth == MAX_DEPTH) {
      throw new FrontendException("Scripts run each other more than " + MAX_DEPTH + " deep");
    }
    PigContext pig = server.getPigContext();
    PigSource nested =
        PigSource.read(FileLocalizer.fetchFile(pig.getProperties(), file).file.toPath());
    if (isolated) {
      server.setBatchOn();
    }
    pig.getPreprocessorContext().paramScopePush();
    PigSource substituted =
        Parameters.of(parameters, files).substitute(new PigSource(file, nested.text()), pig);
    new GruntReader(server, substituted, changesFiles, depth + 1).read();
    if (isolated) {
      server.executeBatch();
      server.discardBatch();
    }
    pig.getPreprocessorContext().paramScopePop();
  }

  @Override
  protected void processCD(String path) throws IOException {
    // Pig resolves a relative path when it first parses the statement.
    server.parseAndBuild();
    super.processCD(path);
  }

  @Override
  protected void processDump(@Nullable String alias) throws IOException {
    if (server.overrides().replacements().get(Overrides.DUMP) instanceof Replacement.Latin latin) {
      requireAlias(alias);
      server.register(Overrides.DUMP, latin);
    } else {
      super.processDump(alias);
    }
  }

  @Override
  protected void processDescribe(@Nullable String alias) throws IOException {
    requireAlias(alias);
    when(prints(), () -> super.processDescribe(alias));
  }

  private void requireAlias(@Nullable String alias) throws IOException {
    try {
      if (alias != null && !alias.equals("@")) {
        server.requireAlias(alias.replaceFirst("::.*", ""));
      }
    } catch (IllegalArgumentException e) {
      throw new FrontendException(e.getMessage(), e);
    }
  }

  @Override
  protected void processExplain(
      String alias,
      String file,
      boolean verbose,
      String format,
      String target,
      List<String> parameters,
      List<String> files)
      throws IOException, ParseException {
    if (prints()) {
      checkOptions("EXPLAIN", file, target);
      super.processExplain(alias, file, verbose, format, target, parameters, files);
    }
  }

  @Override
  protected void processIllustrate(
      String alias, String file, String target, List<String> parameters, List<String> files)
      throws IOException, ParseException {
    if (prints()) {
      checkOptions("ILLUSTRATE", file, target);
      super.processIllustrate(alias, file, target, parameters, files);
    }
  }

  /**
   * Refuses -out and -script unless shell commands are allowed. Pig writes the first without Skep's
   * guarded file system, and runs the second without the test's overrides.
   */
  private void checkOptions(String command, @Nullable String script, @Nullable String out)
      throws IOException {
    if (script != null || out != null) {
      server
          .overrides()
          .requireShell(command + (script != null ? " -script" : " -out"), "Leave DUMP off");
    }
  }

  @Override
  protected void processCat(String path) throws IOException {
    when(prints(), () -> super.processCat(path));
  }

  @Override
  protected void processLS(String path) throws IOException {
    when(prints(), () -> super.processLS(path));
  }

  @Override
  protected void processPWD() throws IOException {
    when(prints(), super::processPWD);
  }

  @Override
  protected void processFsCommand(String[] words) throws IOException {
    when(changesFiles, () -> super.processFsCommand(words));
  }

  @Override
  protected void processShCommand(String[] words) throws IOException {
    onThisMachine("sh", () -> super.processShCommand(words));
  }

  @Override
  protected void processSQLCommand(String command) throws IOException {
    onThisMachine("sql", () -> super.processSQLCommand(command));
  }

  private void onThisMachine(String keyword, GruntAction command) throws IOException {
    if (server.overrides().replacements().get(Overrides.SH) instanceof Replacement.Latin latin) {
      server.register("sh", latin);
    } else {
      server
          .overrides()
          .requireShell("This " + keyword + " command", "Skip it with override(\"sh\", \"\")");
      when(changesFiles, command);
    }
  }

  @Override
  protected void processRemove(String path, String options) throws IOException {
    // Grunt would resolve a relative path without regard to cd, because Skep's file systems are not
    // shared.
    String folder = server.getPigContext().getDfs().getActiveContainer().toString();
    when(changesFiles, () -> super.processRemove(new Path(folder, path).toString(), options));
  }

  @Override
  protected void processMove(String from, String to) throws IOException {
    when(changesFiles, () -> super.processMove(from, to));
  }

  @Override
  protected void processCopy(String from, String to) throws IOException {
    when(changesFiles, () -> super.processCopy(from, to));
  }

  @Override
  protected void processCopyFromLocal(String from, String to) throws IOException {
    when(changesFiles, () -> super.processCopyFromLocal(from, to));
  }

  @Override
  protected void processCopyToLocal(String from, String to) throws IOException {
    when(changesFiles, () -> super.processCopyToLocal(from, to));
  }

  private boolean prints() {
    return server.overrides().dumps();
  }

  private interface GruntAction {
    void run() throws IOException;
  }

  private static void when(boolean on, GruntAction command) throws IOException {
    if (on) {
      command.run();
    }
  }
}
