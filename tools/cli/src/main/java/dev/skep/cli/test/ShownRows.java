package dev.skep.cli.test;

import dev.skep.cli.report.FailureText;
import dev.skep.script.ScriptException;
import dev.skep.table.Table;
import dev.skep.yaml.internal.run.RunObserver;
import dev.skep.yaml.internal.run.TestRun;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Fetches what {@code --show} names, once the scripts have ended or stopped at an error. */
final class ShownRows implements RunObserver {

  /** The text to print for a name: its rows if it was found, and otherwise the reason. */
  record Shown(boolean isFound, String name, String text) implements Serializable {}

  private final List<String> names;
  private final List<Shown> shown = new ArrayList<>();
  private boolean isFinal;

  ShownRows(List<String> names) {
    this.names = names;
  }

  List<Shown> shown() {
    return List.copyOf(shown);
  }

  @Override
  public Set<String> wantedQueries() {
    return Set.copyOf(names);
  }

  @Override
  public void stopped(TestRun run, ScriptException failure) {
    fetch(run);
  }

  /** With --vary the test runs again, and the first run is the one to show. */
  @Override
  public void finished(TestRun run) {
    fetch(run);
    isFinal = true;
  }

  private void fetch(TestRun run) {
    if (isFinal) {
      return;
    }
    shown.clear();
    for (String name : names) {
      try {
        shown.add(new Shown(true, name, text(run.named(name))));
      } catch (IllegalArgumentException e) {
        shown.add(new Shown(false, name, "Cannot show " + name + ": " + FailureText.describe(e)));
      }
    }
  }

  private static String text(Table table) {
    int rows = table.rows().size();
    return "%s: %s %s\n%s"
        .formatted(
            table.name().orElseThrow(),
            rows,
            rows == 1 ? "row" : "rows",
            table.toString().indent(2));
  }
}
