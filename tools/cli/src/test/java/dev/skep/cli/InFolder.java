package dev.skep.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine.Help;

/** Runs the command inside this JVM, on files in a folder of the test's own. */
abstract class InFolder {

  record Answer(int exit, String out, String err) {}

  @TempDir Path folder;

  Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  static Answer skep(Object... arguments) {
    return skep(Help.Ansi.OFF, arguments);
  }

  static Answer skep(Help.Ansi colours, Object[] arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exit =
        Skep.commandLine()
            .setColorScheme(Help.defaultColorScheme(colours))
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(err))
            .execute(Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
    return new Answer(exit, out.toString(), err.toString());
  }
}
