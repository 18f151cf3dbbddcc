package dev.skep.coverage.internal.report;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what the tests of one JVM find. Each test adds its lines to a file, so nothing is lost if
 * the JVM is stopped.
 */
public final class CoverageRecorder {

  /**
   * One line of the file, about one script. With neither text nor finding, it says that the script
   * sets tests up.
   */
  record Entry(String file, @Nullable String text, @Nullable Finding finding) {}

  private final Path part;
  private final List<Entry> waiting = new ArrayList<>();
  private final Set<String> texts = new HashSet<>();
  private final Set<String> scripts = new HashSet<>();
  private final Set<String> setups = new HashSet<>();
  private final Set<List<Object>> settled = new HashSet<>();

  CoverageRecorder(Path part) {
    this.part = part;
  }

  public synchronized void addSetup(String file) {
    if (setups.add(file)) {
      waiting.add(new Entry(file, null, null));
    }
  }

  /** Notes a script under test. Its statements are asked for once. */
  public synchronized void addScript(String file, String text, Supplier<List<Finding>> statements) {
    addText(file, text);
    if (scripts.add(file)) {
      statements.get().forEach(statement -> add(file, statement));
    }
  }

  public synchronized void addText(String file, String text) {
    if (texts.add(file)) {
      waiting.add(new Entry(file, text, null));
    }
  }

  public synchronized void add(String file, Finding finding) {
    waiting.add(new Entry(file, null, finding));
  }

  /** Notes that no later test needs to measure this. */
  public synchronized void settle(String file, Finding finding) {
    settled.add(List.of(file, finding.identity()));
  }

  public synchronized boolean isSettled(String file, Finding finding) {
    return settled.contains(List.of(file, finding.identity()));
  }

  public synchronized void flush() {
    JsonLines.append(part, waiting);
    waiting.clear();
  }
}
