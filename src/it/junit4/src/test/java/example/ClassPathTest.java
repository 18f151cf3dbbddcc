package example;

import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.File;
import org.junit.Test;

public class ClassPathTest {

  @Test
  public void holdsNoJupiter() {
    assertThrows(ClassNotFoundException.class, () -> Class.forName("org.junit.jupiter.api.Test"));
  }

  @Test
  public void holdsAtMost150Jars() {
    int entries = System.getProperty("surefire.test.class.path").split(File.pathSeparator).length;
    assertTrue(entries + " entries", entries <= 150);
  }
}
