package dev.skep.pig;

import com.google.common.collect.HashMultiset;
import dev.skep.pig.internal.engine.ScriptServer.Relation;
import dev.skep.pig.internal.script.PigSource;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tuples as DUMP prints them. They match an alias's tuples if the texts are equal. */
record ExpectedTuples(List<String> tuples) {
  /** Any other line break is inside a field. */
  private static final Pattern BETWEEN_TUPLES = Pattern.compile("(?<=\\))\\h*+\\R\\s*+(?=\\()");

  /** An element may hold several tuples, one on each line. */
  static ExpectedTuples of(String... texts) {
    return new ExpectedTuples(split(Stream.of(texts)));
  }

  static ExpectedTuples read(File file) throws IOException {
    return of(PigSource.read(file.toPath()).text().replace("\r\n", "\n"));
  }

  void assertInOrder(Relation relation) {
    List<String> actual = texts(relation);
    if (!tuples.equals(actual)) {
      throw new TupleDifference(relation, tuples, actual).failure(true);
    }
  }

  void assertInAnyOrder(Relation relation) {
    List<String> actual = texts(relation);
    if (!HashMultiset.create(tuples).equals(HashMultiset.create(actual))) {
      throw new TupleDifference(relation, tuples, actual).failure(false);
    }
  }

  private static List<String> texts(Relation relation) {
    return split(relation.tuples().stream().map(Object::toString));
  }

  private static List<String> split(Stream<String> texts) {
    return texts
        .map(String::strip)
        .filter(text -> !text.isEmpty())
        .flatMap(BETWEEN_TUPLES::splitAsStream)
        .toList();
  }
}
