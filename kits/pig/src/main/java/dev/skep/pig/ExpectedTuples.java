package dev.skep.pig;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.skep.pig.internal.engine.ScriptServer.Relation;
import dev.skep.pig.internal.script.PigSource;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tuples as DUMP prints them. They match an alias's tuples if the texts are equal. */
record ExpectedTuples(List<String> texts) {
  /** A line break between a closing and an opening bracket. Any other is inside a field. */
  private static final Pattern BETWEEN_TUPLES = Pattern.compile("(?<=\\))\\h*+\\R\\s*+(?=\\()");

  /** An element may hold several tuples, one on each line. */
  static ExpectedTuples of(String... texts) {
    return new ExpectedTuples(
        Stream.of(texts).map(String::strip).filter(text -> !text.isEmpty()).toList());
  }

  static ExpectedTuples read(File file) throws IOException {
    String text = PigSource.read(file.toPath()).text().replace("\r\n", "\n");
    return of(BETWEEN_TUPLES.split(text, -1));
  }

  void assertInOrder(Relation relation) {
    check(relation, true);
  }

  void assertInAnyOrder(Relation relation) {
    check(relation, false);
  }

  private void check(Relation relation, boolean inOrder) {
    List<String> actual = relation.tuples().stream().map(Object::toString).toList();
    Multiset<String> counted = HashMultiset.create(actual);
    // A field may itself hold what looks like the border between two tuples.
    List<String> expected =
        texts.stream()
            .flatMap(
                text ->
                    counted.contains(text) ? Stream.of(text) : BETWEEN_TUPLES.splitAsStream(text))
            .toList();
    if (inOrder ? !expected.equals(actual) : !HashMultiset.create(expected).equals(counted)) {
      throw new TupleDifference(relation, expected, actual).failure(inOrder);
    }
  }
}
