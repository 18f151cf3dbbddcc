package com.klarna.hiverunner.data;

import static java.util.stream.Collectors.joining;

import dev.skep.internal.engine.EmbeddedHive;
import dev.skep.internal.sandbox.LocalSandbox;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each fixture test a started sandbox, and short ways to fill and read it. */
abstract class OnSandbox {

  LocalSandbox sandbox;

  @BeforeEach
  void lease() {
    sandbox = (LocalSandbox) new EmbeddedHive().lease(getClass().getName(), Map.of());
    sandbox.start(Map.of(), Map.of());
  }

  @AfterEach
  void release() {
    sandbox.close();
  }

  InsertIntoTable into(String table) {
    return InsertIntoTable.on(sandbox, "default", table);
  }

  void sql(String... statements) {
    Arrays.stream(statements).forEach(this::query);
  }

  /** The rows, with | between cells. */
  List<String> query(String statement) {
    return sandbox.execute(sandbox.classify(statement)).rows().stream()
        .map(row -> Arrays.stream(row).map(OnSandbox::print).collect(joining("|")))
        .toList();
  }

  Path warehouse() {
    return sandbox.folder().resolve("warehouse");
  }

  /** Every file and folder below a table's folder. */
  List<String> contents(String table) {
    Path folder = warehouse().resolve(table);
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.skip(1).map(path -> folder.relativize(path).toString()).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String print(Object cell) {
    return cell instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(cell);
  }
}
