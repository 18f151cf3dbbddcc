package com.klarna.hiverunner;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.klarna.hiverunner.data.InsertIntoTable;
import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.shell.Job;
import dev.skep.internal.shell.JobOutcome;
import dev.skep.internal.shell.JobRunner;
import dev.skep.internal.shell.Resource;
import dev.skep.internal.shell.Variables;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import dev.skep.script.Statement;
import dev.skep.table.Table;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.hive.conf.HiveConf;
import org.jspecify.annotations.Nullable;

/** One test's shell. Calls before its start add to the plan, and later ones go to the sandbox. */
final class Shell implements HiveShell {
  /** What messages call SQL that is given as a string. */
  private static final String INLINE = "SQL";

  private final ShellBuilder plan;
  private final Lifecycle lifecycle;

  Shell(ShellBuilder plan) {
    this.plan = plan;
    this.lifecycle = new Lifecycle(plan.plan());
  }

  Lifecycle lifecycle() {
    return lifecycle;
  }

  private ShellBuilder beforeStart(String call) {
    lifecycle.requireNotStarted(call);
    return plan;
  }

  @Override
  public void setHiveConfValue(String key, String value) {
    beforeStart("setHiveConfValue").setting(key, value);
  }

  @Override
  @Deprecated
  public void setProperty(String key, String value) {
    beforeStart("setProperty").setting(key, value);
  }

  @Override
  public void setHiveVarValue(String name, String value) {
    beforeStart("setHiveVarValue").variable(name, value);
  }

  @Override
  public void setCwd(Path cwd) {
    beforeStart("setCwd").cwd(cwd);
  }

  @Override
  public void setClock(LocalDateTime now) {
    if (lifecycle.hasStarted()) {
      execute("SET " + Setting.CLOCK + "=" + now);
    } else {
      plan.clock(now);
    }
  }

  @Override
  public void addSchemaScript(Script script) {
    beforeStart("addSchemaScript").schemaScript(script);
  }

  @Override
  public void addSetupScript(String script) {
    beforeStart("addSetupScript").setupScript(script);
  }

  @Override
  public void addSetupScripts(Charset charset, Path... scripts) {
    for (Path script : scripts) {
      beforeStart("addSetupScripts").setupScript(Script.read(script, charset));
    }
  }

  @Override
  public void addResource(String target, String text) {
    beforeStart("addResource").resource(Resource.ofText(target, text).withinTestFolder());
  }

  @Override
  public void addResource(String target, Path source) {
    beforeStart("addResource").resource(Resource.ofFile(target, source).withinTestFolder());
  }

  @Override
  public OutputStream getResourceOutputStream(String target) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    beforeStart("getResourceOutputStream")
        .resource(new Resource(target, null, bytes::writeTo, false));
    return new OutputStream() {
      @Override
      public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
      }

      @Override
      public void write(byte[] buffer, int offset, int length) {
        lifecycle.requireNotStarted("Writing to a resource");
        bytes.write(buffer, offset, length);
      }
    };
  }

  @Override
  public void start() {
    lifecycle.start(plan.plan());
  }

  void ensureStarted() {
    if (!lifecycle.hasStarted()) {
      start();
    }
  }

  @Override
  public void execute(String script) {
    execute(Script.of(INLINE, script));
  }

  @Override
  public void execute(Script script) {
    lifecycle.requireStarted("execute");
    lifecycle.scripts().interpret(script, lifecycle::run);
  }

  @Override
  public void execute(Charset charset, Path script) {
    lifecycle.requireStarted("execute");
    execute(Script.read(script, charset));
  }

  @Override
  public void forEachStatement(Script script, Consumer<Statement> action) {
    lifecycle.requireStarted("forEachStatement");
    lifecycle.scripts().interpret(script, action);
  }

  @Override
  public JobOutcome runJob(Job job) {
    lifecycle.requireStarted("A shell job");
    return JobRunner.installed().run(job, lifecycle.session());
  }

  @Override
  public Table query(String statement) {
    List<Result> results = runSingle("query", statement);
    return lifecycle
        .session()
        .table(results.isEmpty() ? Result.NONE : results.get(results.size() - 1));
  }

  @Override
  public Table query(Statement statement) {
    lifecycle.requireStarted("query");
    return lifecycle.session().table(lifecycle.run(statement));
  }

  @Override
  public List<@Nullable Object[]> executeStatement(String statement) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    runSingle("executeStatement", statement).forEach(result -> rows.addAll(result.rows()));
    return rows;
  }

  @Override
  public List<String> executeQuery(String statement, String delimiter, String nullText) {
    return lines(runSingle("executeQuery", statement), delimiter, nullText);
  }

  @Override
  public List<String> executeQuery(
      Charset charset, Path script, String delimiter, String nullText) {
    lifecycle.requireStarted("executeQuery");
    Script read = Script.read(script, charset);
    return lines(
        runSingle("executeQuery", read, lifecycle.scripts().split(read)), delimiter, nullText);
  }

  private static List<String> lines(List<Result> results, String delimiter, String nullText) {
    List<String> lines = new ArrayList<>();
    StringBuilder line = new StringBuilder();
    for (Result result : results) {
      for (@Nullable Object[] row : result.rows()) {
        line.setLength(0);
        for (int i = 0; i < row.length; i++) {
          Object value = row[i] instanceof byte[] bytes ? new String(bytes, UTF_8) : row[i];
          line.append(i == 0 ? "" : delimiter).append(value == null ? nullText : value);
        }
        lines.add(line.toString());
      }
    }
    return lines;
  }

  private List<Result> runSingle(String call, String statement) {
    lifecycle.requireStarted(call);
    Script script = Script.of(INLINE, statement);
    return runSingle(
        call, script, lifecycle.plan().emulator().splitSingle(lifecycle.scripts().render(script)));
  }

  /** Runs a lone statement. There is more than one result only if it is an import. */
  private List<Result> runSingle(String call, Script script, List<Statement> statements) {
    if (statements.isEmpty()) {
      throw new IllegalArgumentException(
          "%s takes one statement, but the %s holds none."
              .formatted(call, script.file() == null ? "text" : "file " + script.name()));
    }
    if (statements.size() > 1) {
      throw new ScriptException(
          statements.get(1),
          call + " takes one statement, and a second begins here. Run a script with execute");
    }
    List<Result> results = new ArrayList<>();
    lifecycle.scripts().interpret(statements, statement -> results.add(lifecycle.run(statement)));
    return results;
  }

  @Override
  public InsertIntoTable insertInto(String database, String table) {
    Sandbox sandbox = lifecycle.requireStarted("insertInto");
    InsertIntoTable insert =
        InsertIntoTable.on(
            sandbox,
            Variables.resolve(database, "the database's name", sandbox),
            Variables.resolve(table, "the table's name", sandbox));
    lifecycle.checkAtEnd(insert::requireCommitted);
    return insert;
  }

  @Override
  public String expandVariableSubstitutes(String text) {
    return Variables.expand(text, lifecycle.requireStarted("expandVariableSubstitutes"));
  }

  @Override
  public HiveConf getHiveConf() {
    return local("getHiveConf", "Read and change settings with SET").conf();
  }

  @Override
  public Connection connection() {
    return lifecycle.requireStarted("connection").connection();
  }

  @Override
  public String jdbcUrl() {
    return local("jdbcUrl", "Use connection(), which keeps to the test's own databases").jdbcUrl();
  }

  @Override
  public String metastoreUri() {
    return local("metastoreUri", "Use connection().getMetaData()").metastoreUri();
  }

  private LocalSandbox local(String call, String advice) {
    return LocalSandbox.require(lifecycle.requireStarted(call), call, advice);
  }

  @Override
  public Path getBaseDir() {
    return lifecycle.folder();
  }

  @Override
  public Path getCwd() {
    return plan.plan().cwd();
  }

  @Override
  public void close() {
    lifecycle.end(null);
  }
}
