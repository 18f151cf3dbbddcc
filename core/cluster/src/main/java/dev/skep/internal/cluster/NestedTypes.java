package dev.skep.internal.cluster;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.StatementException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Learns what is inside a result's arrays, maps and structs, which HiveServer2 does not send. The
 * plan for a table made from the query has the full types, and costs no job.
 */
final class NestedTypes {
  private static final Set<String> KINDS = Set.of("array", "map", "struct", "uniontype");

  private NestedTypes() {}

  /** Fills in the nested types. One that cannot be learned stays a string, in Hive's JSON. */
  static Result complete(Result result, String query, String database, ServerSession server) {
    List<String> types = new ArrayList<>(result.types());
    List<Integer> nested =
        IntStream.range(0, types.size()).filter(i -> KINDS.contains(types.get(i))).boxed().toList();
    if (nested.isEmpty()) {
      return result;
    }
    String create = "CREATE TEMPORARY TABLE " + database + ".skep_types AS ";
    List<String> learned = columnTypes(create + query, server);
    if (learned.size() == types.size()) {
      learned = nested.stream().map(learned::get).toList();
    } else {
      // A result may have columns that a table cannot: two of one name, or a bare NULL.
      String renamed =
          "WITH skep_result (%s) AS (%s\n) SELECT %s FROM skep_result"
              .formatted(
                  IntStream.range(0, types.size()).mapToObj(i -> "c" + i).collect(joining(", ")),
                  query,
                  nested.stream().map(i -> "c" + i).collect(joining(", ")));
      learned = columnTypes(create + renamed, server);
    }
    for (int i = 0; i < nested.size(); i++) {
      types.set(nested.get(i), learned.size() == nested.size() ? learned.get(i) : "string");
    }
    return new Result(result.names(), types, result.rows());
  }

  private static List<String> columnTypes(String createTable, ServerSession server) {
    List<String> types = new ArrayList<>();
    try {
      // Only the optimizer knows a WITH that renames columns.
      Result answer =
          server.run(
              "EXPLAIN FORMATTED " + createTable,
              Map.of("hive.cbo.enable", "true"),
              Integer.MAX_VALUE,
              () -> false);
      String plan = answer.rows().stream().map(row -> String.valueOf(row[0])).collect(joining());
      for (JsonNode column :
          new ObjectMapper().readTree(plan).findPath("Create Table").path("columns:")) {
        types.add(column.asText().substring(column.asText().indexOf(' ') + 1));
      }
      return types;
    } catch (StatementException | JsonProcessingException e) {
      return List.of();
    }
  }
}
