package dev.skep.internal.engine.metastore.memory;

import dev.skep.internal.sql.TableName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.Function;
import org.jspecify.annotations.Nullable;

/** Answers the store's calls about permanent functions, which a schema often has. */
final class FunctionCalls {
  private final Map<TableName, Function> functions = new LinkedHashMap<>();

  @Nullable Object answer(StoreCall call) {
    return switch (call.name()) {
      case "createFunction" -> {
        Function function = StoredForm.of(call.get(0, Function.class));
        TableName name =
            new TableName(
                StoredForm.name(function.getDbName()), StoredForm.name(function.getFunctionName()));
        NeedsDatabase.unless(functions.put(name, function) == null, "a function twice");
        yield null;
      }
      case "getFunction" -> {
        Function found = functions.get(new TableName(call.text(1), StoredForm.name(call.text(2))));
        yield found == null ? null : found.deepCopy();
      }
      case "getAllFunctions" ->
          new ArrayList<>(functions.values().stream().map(Function::deepCopy).toList());
      case "getFunctions", "getFunctionsRequest" -> {
        NeedsDatabase.unless(functions.isEmpty(), "a search among functions");
        yield new ArrayList<>();
      }
      default -> throw new NeedsDatabase("a change to a function");
    };
  }
}
