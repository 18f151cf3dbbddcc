package dev.skep.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class TerminalTest {

  @Test
  @Timeout(60)
  void showsProgressWhileItWaitsAndThenErasesIt() throws InterruptedException {
    CompletableFuture<String> slow = new CompletableFuture<>();
    StringWriter screen =
        new StringWriter() {
          @Override
          public void flush() {
            slow.complete("result");
          }
        };
    Terminal terminal = new Terminal(new PrintWriter(screen), false, true);

    String result = terminal.await(slow, List.of(slow, CompletableFuture.completedFuture("")));

    assertThat(result).isEqualTo("result");
    assertThat(screen.toString()).startsWith("\r\033[K1 of 2 done, ").endsWith(" s\r\033[K");
  }
}
