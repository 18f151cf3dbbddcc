package dev.skep.pig;

import com.google.common.collect.Maps;
import dev.skep.pig.internal.engine.PigRun;
import dev.skep.pig.internal.engine.ScriptServer;
import dev.skep.pig.internal.engine.ScriptServer.Relation;
import dev.skep.pig.internal.files.ClusterFolder;
import dev.skep.pig.internal.script.Overrides;
import dev.skep.pig.internal.script.Parameters;
import dev.skep.pig.internal.script.PigSource;
import dev.skep.pig.internal.script.Replacement;
import dev.skep.table.Table;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.pig.PigServer;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.tools.parameters.ParseException;
import org.jspecify.annotations.Nullable;

/**
 * A test of one Pig script, on real Pig inside this JVM, under any test framework.
 *
 * <pre>{@code
 * PigTest test = new PigTest("word_count.pig", new String[] {"n=1"});
 * test.assertOutput("lines", new String[] {"cat dog cat"}, "top", new String[] {"(2,cat)"});
 * }</pre>
 *
 * <p>STORE and DUMP are off, and shell commands are refused, until {@link #unoverride} turns them
 * on. Each method that needs an answer has Pig read the script afresh, and throws
 *
 * <ul>
 *   <li>{@link FrontendException}, with file and line, if Pig refuses the script or a job fails;
 *   <li>{@link IllegalArgumentException}, listing the real aliases, if the test has named another.
 * </ul>
 *
 * <p>Tests may run in parallel, but one {@code PigTest} is for one thread at a time. Its methods
 * declare {@link ParseException} so that code which catches it from PigUnit still compiles.
 */
public class PigTest {
  private static final String TAB = "\t";

  private final PigSource script;
  private final Parameters parameters;
  private final Map<String, String> properties;
  private Overrides overrides = Overrides.DEFAULT;
  private ClusterFolder folder = new ClusterFolder();

  /** Whether the folder holds what the script stores under the present overrides. */
  private boolean stored;

  /** A test of the script in a UTF-8 file. */
  public PigTest(String scriptPath) throws IOException {
    this(scriptPath, null, null);
  }

  /** A test of the script in a file, with parameters such as {@code "n=3"}. Null means none. */
  public PigTest(String scriptPath, String @Nullable [] parameters) throws IOException {
    this(scriptPath, parameters, null);
  }

  /** A test of the script in a file, with parameters that overrule those in the parameter files. */
  public PigTest(
      String scriptPath, String @Nullable [] parameters, String @Nullable [] parameterFiles)
      throws IOException {
    this(
        PigSource.read(Path.of(scriptPath)),
        Parameters.of(list(parameters), list(parameterFiles)),
        Map.of());
  }

  /**
   * A test of the script in a file, under the properties of a server. The server itself runs
   * nothing, and the cluster is always that of {@link #getCluster()}. Either may be null.
   */
  public PigTest(
      String scriptPath,
      String @Nullable [] parameters,
      @Nullable PigServer pig,
      @Nullable Cluster cluster)
      throws IOException {
    this(
        PigSource.read(Path.of(scriptPath)),
        Parameters.of(list(parameters), List.of()),
        pig == null ? Map.of() : Maps.fromProperties(pig.getPigContext().getProperties()));
  }

  /** A test of the script with these lines. */
  public PigTest(String[] script) {
    this(source(script), Parameters.NONE, Map.of());
  }

  /** A test of the script with these lines, with parameters such as {@code "n=3"}. */
  public PigTest(String[] script, String @Nullable [] parameters) {
    this(source(script), Parameters.of(list(parameters)), Map.of());
  }

  /** A test of the script with these lines, with parameters that overrule those in the files. */
  public PigTest(
      String[] script, String @Nullable [] parameters, String @Nullable [] parameterFiles)
      throws IOException {
    this(source(script), Parameters.of(list(parameters), list(parameterFiles)), Map.of());
  }

  private PigTest(PigSource script, Parameters parameters, Map<String, String> properties) {
    this.script = script;
    this.parameters = parameters;
    this.properties = properties;
    Cluster.show(folder);
  }

  /** The files that scripts load and store. */
  public static Cluster getCluster() {
    return new Cluster();
  }

  /**
   * Puts statements, such as {@code "top = LIMIT ranked 2;"}, in the place of each that assigns the
   * alias. After a SPLIT, or a macro that returns several aliases, they are added instead.
   * Parameters are not substituted in them. {@code override("STORE", "")} turns STORE off again,
   * and {@code override("sh", "")} skips shell commands.
   */
  public void override(String alias, String statements) {
    change(alias, new Replacement.Latin(Objects.requireNonNull(statements, "statements")));
  }

  /**
   * Gives an alias its own statements back, or turns {@code "STORE"}, {@code "DUMP"} or {@code
   * "sh"} on.
   */
  public void unoverride(String alias) {
    change(alias, null);
  }

  /** Makes an alias hold tab-separated rows with a schema such as {@code "(a: int, b: long)"}. */
  public void mockAlias(String alias, String[] rows, String schema) throws IOException {
    mockAlias(alias, rows, schema, TAB);
  }

  /**
   * Makes an alias hold these rows, read as PigStorage reads them, wherever it is assigned.
   *
   * @param schema null for the one that the script gives the alias
   */
  public void mockAlias(String alias, String[] rows, @Nullable String schema, String delimiter)
      throws IOException {
    change(alias, Replacement.Rows.of(rows, delimiter, schema));
  }

  /** Makes an alias hold tab-separated rows, with the schema that the script gives it. */
  public void mockAlias(String alias, String[] rows) throws IOException {
    mockAlias(alias, rows, null, TAB);
  }

  /** Runs the script from the start. While STORE is off, Pig checks it but computes nothing. */
  public void runScript() throws IOException, ParseException {
    stored = false;
    run(pig -> overrides.stores() ? Map.of() : pig.schemas());
  }

  /** The tuples of the alias that the script stores last. */
  public Iterator<Tuple> getAlias() throws IOException, ParseException {
    return lastStored().tuples().iterator();
  }

  /** The tuples of an alias. */
  public Iterator<Tuple> getAlias(String alias) throws IOException, ParseException {
    return relation(alias).tuples().iterator();
  }

  /** The alias that the script stores last, as a typed table. */
  public Table getTable() throws IOException {
    return PigTables.of(lastStored());
  }

  /** An alias as a typed table, for {@code TableAssert}. */
  public Table getTable(String alias) throws IOException {
    return PigTables.of(relation(alias));
  }

  /**
   * The schema of each alias that has one, such as {@code "(word: chararray,n: long)"}, in the
   * script's order. Nothing is computed or stored.
   */
  public Map<String, String> getAliasToSchemaMap() throws IOException, ParseException {
    Map<String, String> schemas = new LinkedHashMap<>();
    for (Map.Entry<String, @Nullable Schema> entry :
        run(overrides.withoutStoreAndDump(), ScriptServer::schemas).entrySet()) {
      if (entry.getValue() != null) {
        String inBraces = entry.getValue().toString();
        schemas.put(entry.getKey(), "(" + inBraces.substring(1, inBraces.length() - 1) + ")");
      }
    }
    return schemas;
  }

  /**
   * Asserts that the alias stored last has just these tuples, such as {@code "(2,cat)"}, in order.
   */
  public void assertOutput(String[] expected) throws IOException, ParseException {
    ExpectedTuples.of(expected).assertInOrder(lastStored());
  }

  /** Asserts that an alias has just these tuples, in this order. */
  public void assertOutput(String alias, String[] expected) throws IOException, ParseException {
    ExpectedTuples.of(expected).assertInOrder(relation(alias));
  }

  /** Asserts that the alias stored last has just the tuples on the lines of a file, in order. */
  public void assertOutput(File expected) throws IOException, ParseException {
    ExpectedTuples.read(expected).assertInOrder(lastStored());
  }

  /** Asserts that an alias has just the tuples on the lines of a file, in order. */
  public void assertOutput(String alias, File expected) throws IOException, ParseException {
    ExpectedTuples.read(expected).assertInOrder(relation(alias));
  }

  /** Mocks one alias with tab-separated rows, and asserts another's tuples, in order. */
  public void assertOutput(String inputAlias, String[] rows, String alias, String[] expected)
      throws IOException, ParseException {
    assertOutput(inputAlias, rows, alias, expected, TAB);
  }

  /** Mocks one alias with delimited rows, and asserts another's tuples, in order. */
  public void assertOutput(
      String inputAlias, String[] rows, String alias, String[] expected, String delimiter)
      throws IOException, ParseException {
    mockAlias(inputAlias, rows, null, delimiter);
    assertOutput(alias, expected);
  }

  /** Asserts that the alias stored last has just these tuples, in any order. Duplicates count. */
  public void assertOutputAnyOrder(String[] expected) throws IOException, ParseException {
    ExpectedTuples.of(expected).assertInAnyOrder(lastStored());
  }

  /** Asserts that an alias has just these tuples, in any order. Duplicates count. */
  public void assertOutputAnyOrder(String alias, String[] expected)
      throws IOException, ParseException {
    ExpectedTuples.of(expected).assertInAnyOrder(relation(alias));
  }

  /**
   * Asserts that the alias stored last has just the tuples on the lines of a file, in any order.
   */
  public void assertOutputAnyOrder(File expected) throws IOException, ParseException {
    ExpectedTuples.read(expected).assertInAnyOrder(lastStored());
  }

  /** Asserts that an alias has just the tuples on the lines of a file, in any order. */
  public void assertOutputAnyOrder(String alias, File expected) throws IOException, ParseException {
    ExpectedTuples.read(expected).assertInAnyOrder(relation(alias));
  }

  /** Mocks one alias with tab-separated rows, and asserts another's tuples, in any order. */
  public void assertOutputAnyOrder(
      String inputAlias, String[] rows, String alias, String[] expected)
      throws IOException, ParseException {
    assertOutputAnyOrder(inputAlias, rows, alias, expected, TAB);
  }

  /** Mocks one alias with delimited rows, and asserts another's tuples, in any order. */
  public void assertOutputAnyOrder(
      String inputAlias, String[] rows, String alias, String[] expected, String delimiter)
      throws IOException, ParseException {
    mockAlias(inputAlias, rows, null, delimiter);
    assertOutputAnyOrder(alias, expected);
  }

  private void change(String alias, @Nullable Replacement replacement) {
    overrides = overrides.with(alias, replacement);
    stored = false;
  }

  private Relation lastStored() throws IOException {
    return run(pig -> pig.compute(null));
  }

  private Relation relation(String alias) throws IOException {
    Objects.requireNonNull(alias, "alias");
    return run(pig -> pig.compute(alias));
  }

  /**
   * Runs the script. If an earlier run has stored its output, STORE is off, as Pig would refuse to
   * overwrite that output.
   */
  private <T> T run(PigRun.Question<T> question) throws IOException {
    T answer = run(stored ? overrides.withoutStoreAndDump() : overrides, question);
    stored = overrides.stores();
    return answer;
  }

  private <T> T run(Overrides inForce, PigRun.Question<T> question) throws IOException {
    if (!stored) {
      folder = new ClusterFolder();
    }
    Cluster.show(folder);
    return new PigRun(script, parameters, properties, inForce, !stored, folder).answer(question);
  }

  private static PigSource source(String[] lines) {
    return new PigSource("script", String.join("\n", lines));
  }

  private static List<String> list(String @Nullable [] items) {
    return items == null ? List.of() : List.of(items);
  }
}
