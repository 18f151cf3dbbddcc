package dev.skep.coverage.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.skep.coverage.rules.Rule;
import dev.skep.internal.sandbox.Snapshot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what the tests of one JVM find. Each test adds its lines to a file, so nothing is lost if
 * the JVM is stopped.
 */
final class CoverageRecorder {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** What an entry says of its script. */
  enum Fact {
    /** The value is the script's text. */
    TEXT,
    /** A test has run it as setup. */
    SETUP,
    /** A test has run statements of it after the setup. */
    TESTED,
    /** The value is a script or a shell job through which a test has come to it. */
    IMPORTED,
    /** The value names the Hive that a test has run on. There is no script. */
    HIVE,
    FINDING
  }

  /** One line of the file. */
  record Entry(Fact fact, String file, String value, @Nullable Finding finding) {}

  private final Path part;
  private final List<Entry> waiting = new ArrayList<>();
  private final Set<Entry> facts = new HashSet<>();
  private final Set<Rule.Id> settled = ConcurrentHashMap.newKeySet();
  private final Set<Snapshot> setUps =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  CoverageRecorder(Path part) {
    this.part = part;
  }

  /** Notes a fact, and returns whether it is new. */
  synchronized boolean add(Fact fact, String file, String value) {
    Entry entry = new Entry(fact, file, value, null);
    return facts.add(entry) && waiting.add(entry);
  }

  synchronized void add(String file, Finding finding) {
    waiting.add(new Entry(Fact.FINDING, file, "", finding));
  }

  /** The shared set-ups whose statements this recorder has seen, so that no test need run them. */
  Set<Snapshot> setUps() {
    return setUps;
  }

  /** Notes that no later test needs to measure a rule. */
  void settle(Rule.Id rule) {
    settled.add(rule);
  }

  boolean isOpen(Rule.Id rule) {
    return !settled.contains(rule);
  }

  synchronized void flush() {
    try {
      StringBuilder lines = new StringBuilder();
      for (Entry entry : waiting) {
        lines.append(JSON.writeValueAsString(entry)).append('\n');
      }
      Files.write(part, lines.toString().getBytes(UTF_8), CREATE, APPEND);
      waiting.clear();
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write " + part, e);
    }
  }

  /** Reads a recorder's file, without a last line that another JVM is still writing. */
  static List<Entry> read(Path part) throws IOException {
    String[] lines = new String(Files.readAllBytes(part), UTF_8).split("\n", -1);
    List<Entry> entries = new ArrayList<>();
    for (int i = 0; i < lines.length - 1; i++) {
      entries.add(JSON.readValue(lines[i], Entry.class));
    }
    return entries;
  }
}
