package dev.skep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;

class RunCommandTest extends InFolder {

  @Test
  void printsResultsInEachFormat() throws IOException {
    Path script =
        write(
            "a.hql",
            """
            CREATE TABLE t (n INT);
            SELECT 'a,"b"' AS s, '' AS e, CAST(NULL AS INT) AS n, array(sqrt(4), double('NaN')) AS a;
            SELECT explode(array(${x}, ${hiveconf:y})) AS n;
            """);

    assertThat(run(script, "table"))
        .isEqualToNormalizingNewlines(
            """
            s     | e  | n    | a
            a,"b" | "" | NULL | [2.0,NaN]

            n
            1
            2
            """);
    assertThat(run(script, "csv"))
        .isEqualToNormalizingNewlines("s,e,n,a\n\"a,\"\"b\"\"\",\"\",,\"[2.0,NaN]\"\n\nn\n1\n2\n");
    assertThat(run(script, "json"))
        .isEqualToNormalizingNewlines(
            """
            [{"s":"a,\\"b\\"","e":"","n":null,"a":[2.0,"NaN"]}]

            [{"n":1},
             {"n":2}]
            """);
  }

  @Test
  void stopsAtAFailedStatement() throws IOException {
    Answer answer = skep("run", write("a.hql", "SELECT 1 AS n;\nSELECT * FROM t;\nSELECT 2;"));

    assertThat(answer.exit()).isEqualTo(1);
    assertThat(answer.out()).isEqualToNormalizingNewlines("n\n1\n");
    assertThat(answer.err()).contains("a.hql:2: Hive does not know table 't'");
    assertThat(skep("run", folder.resolve("gone.hql")).exit()).isEqualTo(2);
  }

  @Test
  void refusesABadProjectFile() throws IOException {
    write("skep.yaml", "shema: ddl");

    Answer answer = skep("run", write("a.hql", "SELECT 1;"));

    assertThat(answer.err()).contains("skep.yaml:1: unknown key 'shema'");
    assertThat(answer.exit()).isEqualTo(2);
  }

  @Test
  void printsTheErrorsThatAScriptLetsPass() throws IOException {
    Answer answer =
        skep(
            "run",
            write("a.hql", "SET hive.cli.errors.ignore=true;\nSELECT * FROM t;\nSELECT 2 AS n;"));

    assertThat(answer.exit()).isEqualTo(1);
    assertThat(answer.out()).endsWith("n\n2\n");
    assertThat(answer.err()).containsOnlyOnce("a.hql:2: Hive does not know table 't'");
  }

  @Test
  void aJarStandsInForTheClustersOwn() throws IOException {
    Path script =
        write(
            "a.hql",
            """
            CREATE TEMPORARY FUNCTION twice AS 'Twice';
            ADD JAR hdfs:///lib/udfs.jar;
            SELECT twice(21) AS n;
            """);

    Answer answer = skep("run", script, "--jar", jarOfAUdf());

    assertThat(answer.err()).isEmpty();
    assertThat(answer.out()).isEqualToNormalizingNewlines("n\n42\n");
  }

  private Path jarOfAUdf() throws IOException {
    Path source =
        write(
            "my udfs/Twice.java",
            """
            @SuppressWarnings("deprecation")
            public class Twice extends org.apache.hadoop.hive.ql.exec.UDF {
              public int evaluate(int n) { return 2 * n; }
            }
            """);
    assertThat(
            ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", "" + source))
        .isZero();
    Path jar = source.resolveSibling("udfs.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry("Twice.class"));
      Files.copy(source.resolveSibling("Twice.class"), out);
    }
    return jar;
  }

  private static String run(Path script, String format) {
    Answer answer =
        skep("run", script, "--format", format, "--hivevar", "x=1", "--hiveconf", "y=2");
    assertThat(answer.err()).isEmpty();
    return answer.out();
  }
}
