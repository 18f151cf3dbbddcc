package dev.skep.internal.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.hadoop.internal.JdkAccess;
import dev.skep.hadoop.internal.log.EngineLog;
import dev.skep.internal.sql.HiveStatement.Dfs;
import dev.skep.internal.sql.HiveStatement.OtherCommand;
import dev.skep.internal.sql.HiveStatement.Reset;
import dev.skep.internal.sql.HiveStatement.Resources;
import dev.skep.internal.sql.HiveStatement.SetValue;
import dev.skep.internal.sql.HiveStatement.Sql;
import dev.skep.internal.sql.HiveStatement.Unparsed;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ClassifierTest {
  private final Classifier classifier =
      new Classifier(text -> text.replace("${x}", "7"), new Configuration(false));

  @BeforeAll
  static void prepareForHivesParser() {
    JdkAccess.open();
    EngineLog.install();
  }

  @Test
  void commandsAreReadAsHiveReadsThem() {
    for (HiveStatement command :
        List.of(
            new SetValue("-- why\nSeT\thivevar:a = b=${x} ", "hivevar:a", "b=7"),
            new SetValue("SET a", "a", null),
            new SetValue("SET a=", "a", ""),
            new SetValue("SET TIME ZONE UTC", "hive.local.time.zone", "UTC"),
            new Reset("RESET", List.of(), false),
            new Reset("reset a -d b", List.of("a", "b"), true),
            new Resources("ADD JARS a\n${x}.jar", "add", "jar", List.of("a", "7.jar")),
            new Resources("delete file", "delete", "file", List.of()),
            new Dfs("DFS -ls '/${x} a'", "-ls '/7 a'"),
            new OtherCommand("reload", "RELOAD"))) {
      assertThat(classifier.classify(command.text())).isEqualTo(command);
    }
  }

  @Test
  void sqlMayBeginLikeACommand() {
    assertThat(List.of("SET ROLE admin", "DELETE FROM t"))
        .map(classifier::classify)
        .hasOnlyElementsOfType(Sql.class);
  }

  @Test
  void nodesKnowTheirPlaceInTheSubstitutedText() {
    Sql query = (Sql) classifier.classify("SELECT ${x} FROM `Db`.t WHERE (a) > 'it\\'s'");

    SqlNode database = query.root().find("TOK_TABNAME").get(0).child(0);
    SqlNode filter = query.root().find("TOK_WHERE").get(0).child(0);
    assertThat(database.name()).isEqualTo("db");
    assertThat(query.sql().substring(database.start(), database.end())).isEqualTo("`Db`");
    assertThat(query.sql().substring(filter.start(), filter.end())).isEqualTo("(a) > 'it\\'s'");
    assertThat(filter.child(1).string()).isEqualTo("it's");
  }

  @Test
  void textThatDoesNotParseKeepsHivesReason() {
    assertThat(((Unparsed) classifier.classify("SELEKT 1")).reason()).contains("SELEKT");
  }
}
