package dev.skep.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jline.UnsupportedTerminal;
import jline.console.ConsoleReader;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.hadoop.hive.cli.CliDriver;
import org.apache.hadoop.hive.ql.processors.CommandProcessorResponse;
import org.apache.hive.beeline.BeeLine;

/** Hive's own clients, with no server: each only tells what it would have sent. */
final class RealClients {
  private final List<String> sent = new ArrayList<>();
  private final Path folder;
  private final BeeLine beeline;
  private final CliDriver cli =
      new CliDriver() {
        @Override
        public CommandProcessorResponse processCmd(String command) {
          sent.add(command);
          return new CommandProcessorResponse();
        }
      };

  RealClients(Path folder) throws ReflectiveOperationException {
    this.folder = folder;
    // Otherwise Beeline makes a folder in the user's home, and asks the terminal for its size.
    String home = System.setProperty("user.home", folder.toString());
    System.setProperty("jline.terminal", "none");
    try {
      beeline = new BeeLine();
    } finally {
      System.setProperty("user.home", home);
      System.clearProperty("jline.terminal");
    }
    beeline.setOutputStream(new PrintStream(OutputStream.nullOutputStream()));
    beeline.setErrorStream(new PrintStream(OutputStream.nullOutputStream()));
    // While it has a batch, Beeline adds each statement to it.
    FieldUtils.writeField(beeline, "batch", sent, true);
  }

  List<String> hiveCli(String script) throws Exception {
    sent.clear();
    cli.processReader(new BufferedReader(new StringReader(script)));
    return List.copyOf(sent);
  }

  List<String> beeline(String script) throws Exception {
    sent.clear();
    try (ConsoleReader console =
        new ConsoleReader(
            new ByteArrayInputStream((script + "\n").getBytes(UTF_8)),
            OutputStream.nullOutputStream(),
            new UnsupportedTerminal())) {
      console.setExpandEvents(false);
      MethodUtils.invokeMethod(beeline, true, "setConsoleReader", console);
      beeline.setExit(false);
      MethodUtils.invokeMethod(beeline, true, "execute", console, true);
    }
    return List.copyOf(sent);
  }

  List<String> beelineImport(String script) throws Exception {
    return beeline("!run " + Files.writeString(folder.resolve("imported.hql"), script));
  }
}
