package dev.skep.cli.suite;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.cli.options.ShellOptions;
import dev.skep.yaml.internal.format.TestReader;
import dev.skep.yaml.internal.format.YamlTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AffectedTestsTest {
  private static final List<String> FILES =
      List.of(
          "ddl/t.hql",
          "ddl/part.inc",
          "etl/a.hql",
          "etl/b.hql",
          "lib/a.hql",
          "lib/c.sql",
          "lib/env.sh",
          "rows.csv",
          "README.md");

  @TempDir Path folder;

  /** Each row has a script's name and text, and the files that it is affected by. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '^',
      textBlock =
          """
          s.hql => SELECT t.*, source FROM ${db}.t WHERE a < ${n}    => none
          s.hql => source etl/a.hql;                                 => etl/a.hql lib/c.sql
          s.hql => source ${dir}/b.hql;                              => etl/b.hql
          s.hql => !run ${name}.sql                                  => lib/c.sql
          s.hql => source ${file};                                   => all
          s.hql => {% include "lib/c.sql" %}                         => lib/c.sql
          s.hql => {% include name %}                                => all
          s.hql => {% include "lib/" ~ name %}                       => all
          s.hql => LOAD DATA LOCAL INPATH 'rows.csv' INTO TABLE t    => rows.csv
          s.hql => LOAD DATA LOCAL INPATH 'lib' INTO TABLE t         => all
          s.hql => LOCATION '${system:user.dir}/lib/'                => lib/a.hql lib/c.sql lib/env.sh
          s.hql => LOCATION 'file://${root}/lib/${table}/x_${day}'   => lib/a.hql lib/c.sql lib/env.sh
          s.hql => ADD FILE ./lib                                    => lib/a.hql lib/c.sql lib/env.sh
          s.hql => LOCATION 'hdfs://cluster/lib' '/lib' '${a}/${b}'  => none
          s.sh  => [ -f $x ] && rm -f $x; $hive -f ../etl/b.hql      => etl/b.hql
          s.sh  => . /etc/profile; . "$(dirname "$0")"/lib/env.sh    => lib/env.sh
          s.sh  => hive -e "$(cat lib/c.sql)"                        => lib/c.sql
          s.sh  => for f in etl/*.hql; do hive -f $f; done           => all
          s.sh  => hive -f etl/$1.hql                                => etl/a.hql etl/b.hql lib/c.sql
          """)
  void followsWhatAScriptMayRead(String script, String text, String affecting) throws IOException {
    for (String file : FILES) {
      write(file, "");
    }
    write("skep.yaml", "schema: ddl/*.hql");
    write("ddl/t.hql", "source ddl/part.inc;");
    write("etl/a.hql", "source lib/c.sql;");
    write(script, text);
    String run = script.endsWith(".sh") ? "{shell: s.sh}" : script;
    Path file = write("t.skep.yaml", "tests: [{name: t, run: %s, expect: {t: []}}]".formatted(run));
    YamlTest test = TestReader.read(file, named -> {}).get(0);
    Predicate<String> affects =
        name -> new AffectedTests(List.of(folder.resolve(name))).affect(file, test);

    assertThat(
            List.of(
                script, "t.skep.yaml", "skep.yaml", "ddl/t.hql", "ddl/part.inc", "ddl/gone.hql"))
        .allMatch(affects);
    List<String> others = FILES.subList(2, FILES.size());
    assertThat(others.stream().filter(affects).collect(joining(" ")))
        .isEqualTo(affecting.replace("all", String.join(" ", others)).replace("none", ""));
  }

  @Test
  void followsWhatTheCommandLineGives() throws IOException {
    Path file =
        write("t.skep.yaml", "tests: [{name: t, run: {sql: 'ADD FILE ${f}'}, expect: {t: []}}]");
    YamlTest test = TestReader.read(file, named -> {}).get(0);
    ShellOptions options = new ShellOptions();
    options.jars.add(folder.resolve("udf.jar"));
    options.variables.put("f", folder + "/clean.py");
    options.variables.put("day", folder + "/rows/day=1");

    assertThat(List.of("udf.jar", "clean.py", "other.py", "rows/day=1/part", "rows/other"))
        .filteredOn(
            name ->
                new AffectedTests(List.of(folder.resolve(name)), Set.of(), options)
                    .affect(file, test))
        .containsExactly("udf.jar", "clean.py", "rows/day=1/part");
  }

  private Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
