package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;

/** The project's own JUnit still runs beside Skep's engine. */
class PlainTest {

  @Test
  void runs(TestInfo test) {
    assertEquals(PlainTest.class, test.getTestClass().orElseThrow());
  }
}
