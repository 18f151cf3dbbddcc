package dev.skep.samples.pig;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.skep.pig.PigTest;
import org.junit.jupiter.api.Test;
import org.opentest4j.AssertionFailedError;

class WordCountTest {
  private static final String SCRIPT = "src/test/pig/word_count.pig";
  private static final String[] PARAMETERS = {"input=books", "output=top_words", "n=2"};

  @Test
  void findsTheCommonestWords() throws Exception {
    PigTest test = new PigTest(SCRIPT, PARAMETERS);

    String[] lines = {"cat dog cat", "eel"};
    test.assertOutput("lines", lines, "top", new String[] {"(2,cat)", "(1,dog)"});
  }

  @Test
  void ranksEqualCountsByWord() throws Exception {
    PigTest test = new PigTest(SCRIPT, PARAMETERS);
    test.mockAlias("counts", new String[] {"7\tdog", "7\tcat"}, "(n:long, word:chararray)");
    test.override("top", "top = LIMIT ranked 1;");

    test.assertOutput(new String[] {"(7,cat)"});
  }

  @Test
  void showsWhatDiffers() throws Exception {
    PigTest test = new PigTest(SCRIPT, PARAMETERS);
    test.mockAlias("lines", new String[] {"cat dog cat"});

    AssertionError failure =
        assertThrows(
            AssertionFailedError.class,
            () -> test.assertOutput(new String[] {"(3,cat)", "(1,dog)"}));

    assertEquals(
        """
        top: 1 row differs, 1 matches
            | n              | word
          ~ | 2 (expected 3) | cat\
        """,
        failure.getMessage());
  }
}
