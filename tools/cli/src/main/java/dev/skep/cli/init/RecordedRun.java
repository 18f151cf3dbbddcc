package dev.skep.cli.init;

import dev.skep.cli.init.model.ScriptModel;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.TableName;
import dev.skep.script.Failure;
import dev.skep.script.ScriptException;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.table.Table;
import dev.skep.yaml.internal.run.RunObserver;
import dev.skep.yaml.internal.run.TestRun;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Records what one run of the script leaves in its outputs. */
final class RecordedRun implements RunObserver {
  final Map<String, Table> outputs = new LinkedHashMap<>();

  /** The first statement that failed. */
  @Nullable ScriptException failure;

  /** The names of the functions that the script calls. */
  final Set<String> functions = new HashSet<>();

  /** The sandbox's folder, which is another in each JVM. */
  String folder = "";

  private final Collection<String> wanted;
  private @Nullable Table result;

  /** Takes the names of the outputs, which it reads when the run has ended. */
  RecordedRun(Collection<String> wanted) {
    this.wanted = wanted;
  }

  @Override
  public void after(Step step, Table rows) {
    if (step.classified() instanceof HiveStatement.Sql sql) {
      sql.root().all().forEach(node -> functions.add(Expressions.function(node)));
      result = rows.columns().isEmpty() ? result : rows;
    }
  }

  /** A statement that checks its input may fail on empty tables, and still work with rows. */
  @Override
  public boolean failed(Step step, ScriptException why) {
    failure = failure == null ? why : failure;
    return why.failure().phase() == Failure.Phase.RUNNING;
  }

  @Override
  public void finished(TestRun run) {
    folder = run.session().sandbox().folder().toUri().getPath();
    for (String output : wanted) {
      if (output.equals(ScriptModel.RESULT)) {
        outputs.compute(output, (name, none) -> result);
      } else if (run.tables()
          .exists(TableName.parse(output, () -> "default"), run.test().place())) {
        outputs.put(output, run.tables().content(output, run.test().place()));
      }
    }
  }
}
