package dev.skep.internal.engine.session;

import dev.skep.internal.sql.SqlNode;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.Function;
import org.apache.hadoop.hive.ql.metadata.Hive;

/**
 * The permanent functions that a session's macros call. A macro keeps the function that it was
 * compiled with, so it can be created again in another session only while that function exists.
 */
final class MacroFunctions {
  private final Session session;
  private final List<Function> called = new ArrayList<>();

  MacroFunctions(Session session) {
    this.session = session;
  }

  void noteThoseOf(SqlNode macro) {
    List<String> names =
        macro.find("TOK_FUNCTION").stream()
            .map(call -> call.child(0).name().replaceAll(".*\\.|`", ""))
            .toList();
    if (!names.isEmpty()) {
      present().stream().filter(one -> names.contains(one.getFunctionName())).forEach(called::add);
    }
  }

  void requireUnchanged() {
    List<Function> present = called.isEmpty() ? List.of() : present();
    for (Function function : called) {
      if (!present.contains(function)) {
        throw new IllegalStateException(
            "Tests cannot start from a macro that calls %s.%s, as that function was dropped afterwards. In the class fixture, create the macro after the function has its final form."
                .formatted(function.getDbName(), function.getFunctionName()));
      }
    }
  }

  /** The metastore's functions. One that was created again as it was counts as the same. */
  private List<Function> present() {
    List<Function> functions = session.attached(conf -> Hive.get(conf).getAllFunctions());
    functions.forEach(function -> function.setCreateTime(0));
    return functions;
  }
}
