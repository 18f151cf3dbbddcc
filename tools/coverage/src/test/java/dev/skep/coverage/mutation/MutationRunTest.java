package dev.skep.coverage.mutation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.klarna.hiverunner.HiveShell;
import dev.skep.internal.shell.StatementListener;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MutationRunTest {
  @TempDir Path folder;

  private record OneRow(String source, String name) implements RepeatableTest {
    @Override
    public Optional<String> run(StatementListener listener) {
      try (HiveShell shell = HiveShell.builder().listener(listener).start()) {
        List<String> rows = shell.executeQuery(Path.of(source));
        return rows.equals(List.of("1\t2\t3")) ? Optional.empty() : Optional.of("other rows");
      }
    }
  }

  /** Runs the first task, loses the worker of the second, and is stopped before the third. */
  private static final class StoppedWorkers implements MutationRun.Workers {
    @Override
    public <R extends Serializable> void run(
        List<MutationRun.Task<R>> tasks, ObjIntConsumer<R> results) throws InterruptedException {
      results.accept(tasks.get(0).work().get(), 0);
      if (tasks.size() > 1) {
        results.accept(tasks.get(1).ifLost().apply("The worker has ended.", false), 1);
        throw new InterruptedException();
      }
    }
  }

  @Test
  void aStoppedRunWritesAReportFromWhichTheViewerGetsTheSameScore() throws Exception {
    Path script = Files.writeString(folder.resolve("a.hql"), "SELECT 1, 2, 3");
    MutationRun run = new MutationRun(folder, new StoppedWorkers(), null);
    assertThat(run.runUnchanged(List.of(new OneRow(script.toString(), "one row")))).isEmpty();
    List<String> lines = new ArrayList<>();

    assertThatThrownBy(() -> run.tryMutants(List.of(), null, lines::add))
        .isInstanceOf(InterruptedException.class);

    assertThat(run.report(lines::add)).hasToString("1/2");
    assertThat(lines).contains("Not tried, as the run was stopped: 1");
    assertThat(
            new ObjectMapper()
                .readTree(folder.resolve("mutation.json").toFile())
                .findValuesAsText("status"))
        .containsExactly("Killed", "Survived", "Pending");
  }
}
