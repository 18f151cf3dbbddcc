package dev.skep.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.SandboxProvider;
import dev.skep.internal.sandbox.TableDefinition;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.table.schema.Column;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A sandbox compiles statements without running them, and opens further sessions. */
class CompilingTest {
  private final LocalSandbox sandbox =
      (LocalSandbox) SandboxProvider.of(Map.of()).lease("CompilingTest", Map.of());

  @BeforeEach
  void start() {
    sandbox.start(Map.of(), Map.of("day", "first"));
    run("CREATE TABLE t (n INT) PARTITIONED BY (day STRING)");
  }

  @AfterEach
  void close() {
    sandbox.close();
  }

  @Test
  void aCompiledQueryHasColumnsAndDoesNotRun() {
    Result result = compile("SELECT 1L AS one, assert_true(rand() > 2) IS NULL AS failing");

    assertThat(result.types()).containsExactly("bigint", "boolean");
    assertThat(result.rows()).isEmpty();
    assertThatThrownBy(() -> compile("SELECT m FROM t")).hasMessageContaining("'m'");
  }

  @Test
  void aCompiledStatementWritesNoRowsButCreatesItsTable() {
    compile("INSERT INTO t PARTITION (day = 'a') VALUES (1)");
    compile("CREATE TABLE u AS SELECT count(*) AS total FROM t");
    compile(
        "CREATE TABLE v STORED AS ORC TBLPROPERTIES ('transactional' = 'true') AS SELECT 1 AS n");
    compile("UPDATE v SET n = 2");

    assertThat(run("SHOW PARTITIONS t").rows()).isEmpty();
    assertThat(run("SELECT total FROM u").rows()).isEmpty();
    assertThat(run("SELECT n FROM v").rows()).isEmpty();
  }

  @Test
  void aNewSessionSharesTablesAndNothingElse() {
    run("SET hivevar:day=outer");

    String seen =
        sandbox.inNewSession(
            () -> {
              run("CREATE TABLE kept (n INT) STORED AS ORC TBLPROPERTIES ('transactional'='true')");
              run("CREATE TEMPORARY TABLE gone (n INT)");
              return sandbox.substitute("${day}");
            });

    assertThat(seen).isEqualTo("first");
    assertThat(sandbox.substitute("${day}")).isEqualTo("outer");
    assertThat(run("SELECT * FROM kept").rows()).isEmpty();
    assertThat(sandbox.definition("default", "gone")).isEmpty();
  }

  @Test
  void aDroppedTableCanBeCreatedAgain() {
    TableDefinition before = sandbox.definition("default", "t").orElseThrow();
    run("DROP TABLE t");

    before.createAgain();

    assertThat(before.partitionColumns()).extracting(Column::name).containsExactly("day");
    assertThat(run("SELECT n, day FROM t").types()).containsExactly("int", "string");
  }

  private Result run(String sql) {
    return sandbox.execute(sandbox.classify(sql));
  }

  private Result compile(String sql) {
    return sandbox.compile((HiveStatement.Sql) sandbox.classify(sql));
  }
}
