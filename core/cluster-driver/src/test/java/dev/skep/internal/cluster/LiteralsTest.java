package dev.skep.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.hadoop.internal.JdkAccess;
import dev.skep.internal.sql.Classifier;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import dev.skep.table.internal.SqlNames;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.SystemVariables;
import org.apache.hive.common.util.HiveStringUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class LiteralsTest {
  private static final List<String> PIECES =
      List.of(
          "'",
          "\"",
          "`",
          "\\",
          "\\\\",
          "\\'",
          "\\u0041",
          "\\101",
          "\\n",
          "\\N",
          "%",
          "_",
          "\\%",
          "${x}",
          "${hiveconf:a}",
          "$",
          "{",
          "}",
          ";",
          "--",
          "/*",
          "*/",
          "#",
          "\n",
          "\r",
          "\t",
          " ",
          "\0",
          "\1",
          "u",
          "0",
          "a",
          "é",
          "€",
          "😀",
          "?",
          "'); DROP TABLE prod.sale; --");

  static String awkwardText(Random random) {
    return Stream.generate(() -> PIECES.get(random.nextInt(PIECES.size())))
        .limit(random.nextInt(8))
        .collect(Collectors.joining());
  }

  @BeforeAll
  static void letTheParserRun() {
    JdkAccess.open();
  }

  @Test
  void hiveReadsAnyStringBackAsOneLiteral() {
    Random random = new Random(1);
    for (int i = 0; i < 2_000; i++) {
      String text = awkwardText(random) + (i % 2 == 0 ? "" : (char) random.nextInt(1 << 16));
      String sql = "SELECT " + Literals.string(text) + ", 'next'";

      assertThat(SystemVariables.containsVar(sql)).isFalse();
      assertThat(HiveStringUtils.removeComments(sql + " -- note")).isEqualTo(sql);
      assertThat(leaves(sql, "StringLiteral").map(SqlNode::string)).containsExactly(text, "next");
    }
  }

  @Test
  void hiveReadsAnyNameBackAsOneIdentifier() {
    Random random = new Random(2);
    for (int i = 0; i < 2_000; i++) {
      String name = awkwardText(random) + "c";

      assertThat(leaves("SELECT " + SqlNames.quote(name) + ", b", "Identifier").map(SqlNode::token))
          .containsExactly(name, "b");
    }
  }

  private static Stream<SqlNode> leaves(String sql, String kind) {
    HiveStatement statement = new Classifier(text -> text, new Configuration(false)).classify(sql);
    return ((HiveStatement.Sql) statement).root().find(kind).stream();
  }
}
