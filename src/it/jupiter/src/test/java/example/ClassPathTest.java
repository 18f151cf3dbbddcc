package example;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import org.junit.jupiter.api.Test;

class ClassPathTest {

  @Test
  void holdsNoJUnit4() {
    assertThrows(ClassNotFoundException.class, () -> Class.forName("org.junit.Test"));
  }

  @Test
  void holdsAtMost150Jars() {
    int entries = System.getProperty("surefire.test.class.path").split(File.pathSeparator).length;
    assertTrue(entries <= 150, entries + " entries");
  }
}
