package dev.skep.pig;

import static dev.skep.pig.Scripts.jarWithConstant;
import static dev.skep.pig.Scripts.overNumbers;
import static dev.skep.pig.Scripts.rows;
import static dev.skep.pig.Scripts.tuples;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.impl.util.UDFContext;
import org.joda.time.DateTimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

public class IsolationTest {
  private static final CountDownLatch HANGING = new CountDownLatch(1);
  private static final CountDownLatch RELEASED = new CountDownLatch(1);

  @TempDir Path folder;

  /** Returns what its front end, or that of an earlier script, has left for it. */
  public static class Remember extends EvalFunc<String> {
    private final String note;

    public Remember(String note) {
      this.note = note;
    }

    @Override
    public Schema outputSchema(Schema input) {
      notes().putIfAbsent("note", note);
      return super.outputSchema(input);
    }

    @Override
    public String exec(Tuple input) {
      return notes().get("note") + " " + UDFContext.getUDFContext().getJobConf().get("colour");
    }

    private static Properties notes() {
      return UDFContext.getUDFContext().getUDFProperties(Remember.class);
    }
  }

  public static class Hang extends EvalFunc<Integer> {
    @Override
    public Integer exec(Tuple input) {
      HANGING.countDown();
      Uninterruptibles.awaitUninterruptibly(RELEASED);
      return 0;
    }
  }

  private static List<String> firstOf(String before, String expression) throws Exception {
    return tuples(
        overNumbers(
            before + "\nc = FILTER a BY n == 1; b = FOREACH c GENERATE " + expression + ";"),
        "b");
  }

  @Test
  void forgetsUdfContextSettingsAndDefinitions() throws Exception {
    String define = "DEFINE f dev.skep.pig.IsolationTest\\$Remember";
    assertThat(firstOf("SET colour red;" + define + "('one');", "f(n)"))
        .containsExactly("(one red)");
    assertThat(firstOf(define + "('two');", "f(n)")).containsExactly("(two null)");
    assertThatThrownBy(() -> firstOf("", "f(n)")).hasMessageContaining("Could not resolve f");
    assertThat(UDFContext.getUDFContext().isUDFConfEmpty()).isTrue();
  }

  @Test
  void forgetsRegisteredJars() throws Exception {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    for (String version : List.of("one", "two")) {
      Path jar = jarWithConstant(folder.resolve(version), version);
      assertThat(firstOf("REGISTER '" + jar + "';", "jarred.Constant()"))
          .containsExactly("(" + version + ")");
    }
    assertThatThrownBy(() -> firstOf("", "jarred.Constant()"))
        .hasMessageContaining("Could not resolve");
    assertThat(Thread.currentThread().getContextClassLoader()).isSameAs(loader);
  }

  @Test
  void forgetsWhereAMacroFileWas() throws Exception {
    for (String version : List.of("1", "2")) {
      Path macros = Files.createDirectory(folder.resolve(version));
      Files.writeString(
          macros.resolve("m.pig"),
          "DEFINE m(r) RETURNS o { $o = FILTER $r BY n == " + version + "; };");
      overNumbers("SET pig.import.search.path '" + macros + "';\nIMPORT 'm.pig'; b = m(a);")
          .assertOutput("b", rows("(" + version + ")"));
    }
  }

  @Test
  void restoresTheTimeZone() throws Exception {
    DateTimeZone zone = DateTimeZone.getDefault();
    assertThat(firstOf("SET pig.datetime.default.tz 'Asia/Kathmandu';", "ToDate(1700000000000L)"))
        .singleElement()
        .asString()
        .endsWith("+05:45)");
    assertThat(DateTimeZone.getDefault()).isEqualTo(zone);
  }

  @Test
  void leavesNoThreadsOrFiles() throws Exception {
    firstOf("", "n");
    List<Path> project = entries(Path.of(""));
    int threads = Thread.getAllStackTraces().size();
    for (int i = 0; i < 5; i++) {
      overNumbers("b = DISTINCT a;").assertOutput("b", rows("(1)", "(2)", "(3)"));
      assertThatThrownBy(() -> overNumbers("ASSERT a BY n < 0;").getAlias("a"))
          .isInstanceOf(FrontendException.class);
    }
    assertThat(Thread.getAllStackTraces().size()).isLessThan(threads + 5);
    assertThat(entries(Path.of(""))).containsExactlyInAnyOrderElementsOf(project);
  }

  private static List<Path> entries(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.toList();
    }
  }

  @Test
  void goesOnAfterATimeoutInAHangingUdf() throws Exception {
    FutureTask<List<String>> hanging =
        new FutureTask<>(() -> firstOf("", "dev.skep.pig.IsolationTest\\$Hang(n)"));
    Thread test = new Thread(hanging);
    test.start();
    try {
      HANGING.await();
      test.interrupt();
      assertThatThrownBy(hanging::get).hasCauseInstanceOf(InterruptedIOException.class);
      assertThat(firstOf("", "n")).containsExactly("(1)");
    } finally {
      RELEASED.countDown();
    }
  }

  @Test
  void parallelTestsStoreToOnePath() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(3);
    try {
      List<Future<List<String>>> stored = new ArrayList<>();
      for (int n = 1; n <= 3; n++) {
        String text = "b = FILTER a BY n == " + n + "; STORE b INTO 'out';";
        stored.add(
            threads.submit(
                () -> {
                  PigTest test = overNumbers(text);
                  test.unoverride("STORE");
                  test.runScript();
                  return PigTest.getCluster().readLines("out");
                }));
      }
      for (int n = 1; n <= 3; n++) {
        assertThat(stored.get(n - 1).get()).containsExactly("" + n);
      }
    } finally {
      threads.shutdown();
    }
  }
}
