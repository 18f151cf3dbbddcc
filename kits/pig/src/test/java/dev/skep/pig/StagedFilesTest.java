package dev.skep.pig;

import static dev.skep.pig.Scripts.overNumbers;
import static dev.skep.pig.Scripts.rows;
import static dev.skep.pig.Scripts.script;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.RepeatedTest;

/** Each test runs twice, and the second run must find nothing of the first. */
class StagedFilesTest {
  private static final Cluster CLUSTER = PigTest.getCluster();

  @BeforeAll
  static void stageForTheClass() throws IOException {
    CLUSTER.copyFromLocalFile(rows("class"), "shared.txt");
  }

  @RepeatedTest(2)
  void aTestsFilesEndWithIt() throws Exception {
    for (String file : List.of("own.txt", "hdfs://prod/own.txt", "target/staged-by-a-test.txt")) {
      assertThat(CLUSTER.exists(new Path(file))).as(file).isFalse();
      CLUSTER.copyFromLocalFile(rows("1"), file);
    }
    script("a = LOAD 'own.txt';").assertOutput("a", rows("(1)"));
  }

  @RepeatedTest(2)
  void aTestChangesItsOwnCopyOfTheFilesOfItsClass() throws Exception {
    script("a = LOAD 'shared.txt';").assertOutput("a", rows("(class)"));
    CLUSTER.copyFromLocalFile(rows("test"), "shared.txt");

    FutureTask<List<String>> onAnotherThread =
        new FutureTask<>(() -> CLUSTER.readLines("shared.txt"));
    new Thread(onAnotherThread).start();
    assertThat(onAnotherThread.get()).containsExactly("test");
  }

  @RepeatedTest(2)
  void storedFilesEndWithTheTestToo() throws Exception {
    assertThat(CLUSTER.exists(new Path("stored"))).isFalse();
    PigTest test = overNumbers("STORE a INTO 'stored';");
    test.unoverride("STORE");
    test.runScript();
    assertThat(CLUSTER.exists(new Path("stored"))).isTrue();
  }
}
