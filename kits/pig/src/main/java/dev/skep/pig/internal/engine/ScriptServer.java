package dev.skep.pig.internal.engine;

import dev.skep.pig.internal.script.LatinStatement;
import dev.skep.pig.internal.script.LineNumbers;
import dev.skep.pig.internal.script.Overrides;
import dev.skep.pig.internal.script.PigLine;
import dev.skep.pig.internal.script.PigSource;
import dev.skep.pig.internal.script.Replacement;
import dev.skep.table.internal.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.apache.pig.PigServer;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.backend.executionengine.ExecJob;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.io.FileLocalizer;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.impl.streaming.StreamingCommand;
import org.apache.pig.impl.util.Utils;
import org.apache.pig.newplan.Operator;
import org.apache.pig.newplan.logical.Util;
import org.apache.pig.newplan.logical.relational.LOForEach;
import org.apache.pig.newplan.logical.relational.LOStore;
import org.apache.pig.newplan.logical.relational.LOStream;
import org.apache.pig.newplan.logical.relational.LogicalPlan;
import org.apache.pig.newplan.logical.relational.LogicalRelationalOperator;
import org.apache.pig.parser.QueryParserDriver;
import org.apache.pig.tools.pigstats.PigStats;
import org.jspecify.annotations.Nullable;

/** A Pig session that holds one script, with a test's overrides in the place of its statements. */
public final class ScriptServer extends PigServer {
  /** An alias for the rows of the last STORE, as the script may reuse their own alias later. */
  private static final String STORED = "skep_last_stored";

  private final Overrides overrides;
  private final Path work;
  private final LineNumbers lineNumbers;
  private final PigFailures failures;
  private final Set<String> assigned = new LinkedHashSet<>();
  private final Map<String, String> absolutePaths = new HashMap<>();
  private @Nullable String lastStored;
  private int lastStoreLine;
  private boolean mayCallMacros;

  ScriptServer(
      PigContext pig, Overrides overrides, Path work, LineNumbers lineNumbers, PigFailures failures)
      throws IOException {
    super(pig);
    this.overrides = overrides;
    this.work = work;
    this.lineNumbers = lineNumbers;
    this.failures = failures;
    setBatchOn();
    setSkipParseInRegisterForBatch(true);
  }

  /** The rows of an alias, under the name that the user knows it by. */
  public record Relation(String alias, @Nullable Schema schema, List<Tuple> tuples) {}

  /** A mistake in the test, and not in the script. */
  static final class MisuseException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    MisuseException(String message) {
      super(message);
    }
  }

  /** Computes an alias or, given null, the relation that the script stores last. */
  public Relation compute(@Nullable String alias) throws IOException {
    String name = alias == null ? lastStored() : alias;
    if (!name.equals(STORED)) {
      requireAlias(name);
    }
    ExecJob job = storeTemporarily(name);
    List<Tuple> tuples = new ArrayList<>();
    job.getResults().forEachRemaining(tuples::add);
    return new Relation(
        name.equals(STORED) ? String.valueOf(lastStored) : name,
        job.getPOStore().getSchema(),
        tuples);
  }

  private ExecJob storeTemporarily(String alias) throws IOException {
    return store(
        alias,
        FileLocalizer.getTemporaryPath(pigContext).toString(),
        Utils.getTmpFileCompressorName(pigContext) + "()");
  }

  /** Has Pig check the script so far, and returns each alias's schema, or null if it is unknown. */
  public Map<String, @Nullable Schema> schemas() throws IOException {
    return schemas(text());
  }

  private Map<String, @Nullable Schema> schemas(String script) throws IOException {
    QueryParserDriver parser = parser();
    parser.parse(script).validate(pigContext, scope, true);
    Map<String, @Nullable Schema> schemas = new LinkedHashMap<>();
    for (String alias : aliases(parser)) {
      LogicalRelationalOperator operator =
          (LogicalRelationalOperator) parser.getOperators().get(alias);
      if (operator instanceof LOForEach forEach && forEach.getCasterForAsClause() != null) {
        operator = forEach.getCasterForAsClause();
      }
      if (operator != null) {
        schemas.put(alias, Util.translateSchema(operator.getSchema()));
      }
    }
    return schemas;
  }

  @Override
  public List<ExecJob> executeBatch() throws IOException {
    // A STORE inside a macro is in the plan even when STORE is off.
    return overrides.stores() ? super.executeBatch() : List.of();
  }

  /** The launcher keeps no statistics: it throws if a job fails. */
  @Override
  protected List<ExecJob> getJobs(PigStats stats) {
    return List.of();
  }

  @Override
  protected PigStats launchPlan(LogicalPlan plan, String jobName)
      throws ExecException, FrontendException {
    failures.beforeRunning(plan);
    for (LOStream stream : Util.getLogicalRelationalOperators(plan, LOStream.class)) {
      checkFiles(stream.getStreamingCommand());
    }
    return super.launchPlan(plan, jobName);
  }

  /** A command that is fed or read through files would have them in the project's own folder. */
  private void checkFiles(StreamingCommand command) throws FrontendException {
    for (StreamingCommand.Handle handle : StreamingCommand.Handle.values()) {
      for (StreamingCommand.HandleSpec file :
          Objects.requireNonNullElse(
              command.getHandleSpecs(handle), List.<StreamingCommand.HandleSpec>of())) {
        if (!file.getName().matches("std(in|out)")) {
          overrides.requireShell("STREAM through the file " + file.getName(), "Override its alias");
        }
      }
    }
  }

  Overrides overrides() {
    return overrides;
  }

  /** Adds a statement of the script, or what the test puts in its place. */
  void add(String text, List<PigLine> from) throws IOException {
    GuardedContext.checkMacros(text, overrides);
    LatinStatement statement = LatinStatement.of(text);
    if (!LatinStatement.isWellFormed(text)) {
      // Even a statement that the test leaves out must be one that Pig can read. Pig says why not.
      register(text, from);
      parser().parse(text());
    } else if (statement instanceof LatinStatement.Stores store) {
      addStore(text, store.relation(), from);
    } else if (statement instanceof LatinStatement.Assigns assigns) {
      addAssignment(text, assigns.aliases(), from);
    }
  }

  private void addStore(String text, String relation, List<PigLine> from) throws IOException {
    lastStored = relation;
    String copy = relation.matches("\\w+") ? relation : "FOREACH " + relation + " GENERATE *";
    register(STORED + " = " + copy + ";", from);
    if (overrides.replacements().get(Overrides.STORE) instanceof Replacement.Latin latin) {
      register(Overrides.STORE, latin);
    } else {
      register(text, from);
    }
    lastStoreLine = lineNumbers.size();
  }

  private void addAssignment(String text, List<String> aliases, List<PigLine> from)
      throws IOException {
    assigned.addAll(aliases);
    mayCallMacros |= aliases.isEmpty();
    // A statement that is replaced whole stays out of the plan, so its loader need not be at hand.
    boolean replaced = aliases.size() == 1 && overrides.replacements().containsKey(aliases.get(0));
    if (!replaced) {
      register(text, from);
    }
    for (String alias : aliases) {
      Replacement replacement = overrides.replacements().get(alias);
      if (replacement instanceof Replacement.Latin latin) {
        register(alias, latin);
      } else if (replacement instanceof Replacement.Rows rows) {
        Schema schema =
            rows.schema() != null
                ? InputRows.parse(alias, rows.schema(), parser())
                : schemas(replaced ? textWith(text, from) : text()).get(alias);
        register(InputRows.load(alias, rows, schema, work), from);
      }
    }
  }

  /** The script so far and one more statement, whose lines stay blank in the script itself. */
  private String textWith(String statement, List<PigLine> from) throws IOException {
    List<String> lines = new ArrayList<>(getCurrentDAG().getScriptCache());
    lines.addAll(Collections.nCopies(lineNumbers.add(statement, from) - 1 - lines.size(), ""));
    lines.add(statement);
    return String.join("\n", lines);
  }

  void register(String name, Replacement.Latin latin) throws IOException {
    if (!latin.statements().isBlank()) {
      PigSource source = new PigSource("override(\"" + name + "\")", latin.statements());
      register(source.text() + "\n;", source.lines());
    }
  }

  private void register(String text, List<PigLine> from) throws IOException {
    registerQuery(text, lineNumbers.add(text, from));
  }

  /** Refuses an override that no statement has used. */
  void requireOverriddenAliases() {
    for (String alias : new TreeSet<>(overrides.aliases())) {
      if (!assigned.contains(alias)) {
        throw unknown(alias, assigned);
      }
    }
  }

  void requireAlias(String alias) throws IOException {
    if (!assigned.contains(alias)) {
      QueryParserDriver parser = parser();
      parser.parse(text());
      if (!parser.getOperators().containsKey(alias)) {
        throw unknown(alias, aliases(parser));
      }
    }
  }

  private static MisuseException unknown(String alias, Collection<String> known) {
    return new MisuseException(
        "The script has no alias '%s'%s. Its aliases: %s"
            .formatted(
                alias,
                Names.nearest(alias, known)
                    .map(name -> " (did you mean '" + name + "'?)")
                    .orElse(""),
                known.isEmpty() ? "none" : String.join(", ", known)));
  }

  /** The script's aliases in its own order, and then those from macros and overrides. */
  private Set<String> aliases(QueryParserDriver parser) {
    Set<String> aliases = new LinkedHashSet<>(assigned);
    parser.getOperators().keySet().stream()
        .filter(alias -> alias != null && alias.matches("[A-Za-z]\\w*") && !alias.equals(STORED))
        .sorted()
        .forEach(aliases::add);
    return aliases;
  }

  private String lastStored() throws IOException {
    String alias = lastStored == null ? null : STORED;
    if (mayCallMacros) {
      LogicalPlan plan = parser().parse(text());
      for (LOStore store : Util.getLogicalRelationalOperators(plan, LOStore.class)) {
        if (FunctionCalls.line(store.getLocation()) > lastStoreLine) {
          Operator stored = plan.getPredecessors(store).get(0);
          alias = ((LogicalRelationalOperator) stored).getAlias();
        }
      }
    }
    if (alias == null) {
      throw new MisuseException(
          "The script has no STORE, so name the alias to check. Its aliases: "
              + String.join(", ", assigned));
    }
    return alias;
  }

  private QueryParserDriver parser() {
    return new QueryParserDriver(pigContext, scope, absolutePaths);
  }

  private String text() {
    return String.join("\n", getCurrentDAG().getScriptCache()) + "\n;";
  }
}
